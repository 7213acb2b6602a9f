//! An order's fields, and the values that they take.

use serde_json::{Value, json};

const MAX_LABEL: usize = 12;
const MAX_TEXT: usize = 100;

/// One field of an order. None may be called `id` or `orders`, which belong to the call.
#[derive(Debug)]
pub struct Field {
    pub(crate) name: &'static str,
    pub(crate) kind: FieldKind,
    pub(crate) about: &'static str,
    pub(crate) required: bool,
}

/// The values that a field takes.
#[derive(Debug)]
pub enum FieldKind {
    /// A number within these bounds.
    Number {
        /// The least value.
        min: f64,
        /// The greatest value.
        max: f64,
    },
    /// One of these lower-case words.
    Choice(&'static [&'static str]),
    /// The id of something in the view, such as `p7`. The game gets it in lower case.
    Label,
    /// One short line of the player's own words.
    Text,
}

impl Field {
    /// A field that the order must have.
    pub const fn required(name: &'static str, kind: FieldKind, about: &'static str) -> Self {
        Self { name, kind, about, required: true }
    }

    /// A field that may be left out; `about` gives its default.
    pub const fn optional(name: &'static str, kind: FieldKind, about: &'static str) -> Self {
        Self { name, kind, about, required: false }
    }

    pub(crate) fn describe(&self) -> String {
        let need = if self.required { "" } else { ", optional" };
        format!("{} ({}{need}): {}", self.name, self.kind.describe(), self.about)
    }
}

impl FieldKind {
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Number { min, max } => format!("a number from {min} to {max}"),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Label => "an id from the view".into(),
            Self::Text => format!("one line of up to {MAX_TEXT} bytes"),
        }
    }

    /// The value in its one written form, if it is of this kind.
    pub(super) fn read(&self, value: &Value) -> Option<Value> {
        let word = || value.as_str().map(|text| text.trim().to_ascii_lowercase());
        match self {
            Self::Number { min, max } => {
                let number = value.as_number().cloned().or_else(|| word()?.parse().ok())?;
                (*min..=*max).contains(&number.as_f64()?).then_some(Value::Number(number))
            }
            Self::Choice(words) => word().filter(|word| words.contains(&word.as_str())).map(Value::String),
            // Measured as it will be sent, so that escapes cannot swell a state.
            Self::Text => value
                .as_str()
                .filter(|text| value.to_string().len() <= MAX_TEXT + 2 && !text.contains(char::is_control))
                .map(Value::from),
            Self::Label => word()
                .filter(|id| (1..=MAX_LABEL).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric()))
                .map(Value::String),
        }
    }

    pub(super) fn schema(&self) -> Value {
        match self {
            Self::Number { min, max } => json!({"type": "number", "minimum": min, "maximum": max}),
            Self::Choice(words) => json!({"type": "string", "enum": words}),
            Self::Text => json!({"type": "string", "maxLength": MAX_TEXT}),
            Self::Label => json!({"type": "string", "pattern": format!("^[A-Za-z0-9]{{1,{MAX_LABEL}}}$")}),
        }
    }
}
