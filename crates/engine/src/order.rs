//! Orders as data. One description gives the check, the JSON Schema and the rulebook's entry, so they cannot disagree.

use crate::{GameInfo, Tick, ticks};
use serde_json::{Map, Value, json};

/// The most orders in one call.
pub const MAX_ORDERS_PER_CALL: usize = 64;

const MAX_LABEL: usize = 12;
const MAX_TEXT: usize = 100;

pub(crate) const WAIT: OrderSpec = OrderSpec {
    name: "wait",
    about: "Only for the lockstep clock (unrated practice): lets that much time pass, half a second at least, before your next turn.",
    fields: &[Field::required("seconds", FieldKind::Number { min: 0.0, max: 600.0 }, "how long")],
    example: r#"{"do":"wait","seconds":10}"#,
};

pub(crate) const RESIGN: OrderSpec = OrderSpec {
    name: "resign",
    about: "Ends the match as a loss for your side.",
    fields: &[],
    example: r#"{"do":"resign"}"#,
};

pub(crate) const SAY: OrderSpec = OrderSpec {
    name: "say",
    about: "Free text for your partner's events. Refused unless one owner holds both seats.",
    fields: &[Field::required("text", FieldKind::Text, "what to say")],
    example: r#"{"do":"say","text":"ready"}"#,
};

/// Whether an order, checked or not, carries free text. The engine delivers it to the sender's side; whoever knows the
/// owners must keep it from a stranger's seat.
pub fn is_free_text(order: &Value) -> bool {
    SAY.is_named_by(&order["do"])
}

/// Whether a checked order only passes time.
pub fn is_wait(order: &Value) -> bool {
    order["do"] == WAIT.name
}

/// The time that some checked orders ask to wait, if any does.
pub fn waiting_time(orders: &[Value]) -> Option<Tick> {
    let waits = orders.iter().filter(|order| is_wait(order));
    waits.filter_map(|order| order["seconds"].as_f64()).map(ticks).reduce(|a, b| a + b)
}

/// Whether a checked order gives the match up.
pub fn is_resignation(order: &Value) -> bool {
    order["do"] == RESIGN.name
}

/// One kind of order.
#[derive(Debug)]
pub struct OrderSpec {
    /// The value of `do`.
    pub name: &'static str,
    /// What it does, for the rulebook.
    pub about: &'static str,
    /// Its other fields.
    pub fields: &'static [Field],
    /// One well-formed order, as JSON.
    pub example: &'static str,
}

/// One field of an order. None may be called `id` or `orders`, which belong to the call.
#[derive(Debug)]
pub struct Field {
    name: &'static str,
    kind: FieldKind,
    about: &'static str,
    required: bool,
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

/// Why a call is refused whole: the field at fault, and a valid example.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub String);

impl Field {
    /// A field that the order must have.
    pub const fn required(name: &'static str, kind: FieldKind, about: &'static str) -> Self {
        Self { name, kind, about, required: true }
    }

    /// A field that may be left out; `about` gives its default.
    pub const fn optional(name: &'static str, kind: FieldKind, about: &'static str) -> Self {
        Self { name, kind, about, required: false }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn kind(&self) -> &FieldKind {
        &self.kind
    }

    pub(crate) fn describe(&self) -> String {
        let need = if self.required { "" } else { ", optional" };
        format!("{} ({}{need}): {}", self.name, self.kind.describe(), self.about)
    }
}

impl FieldKind {
    fn describe(&self) -> String {
        match self {
            Self::Number { min, max } => format!("a number from {min} to {max}"),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Label => "an id from the view".into(),
            Self::Text => format!("one line of up to {MAX_TEXT} bytes"),
        }
    }

    /// The value in its one written form, if it is of this kind.
    fn read(&self, value: &Value) -> Option<Value> {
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

    fn schema(&self) -> Value {
        match self {
            Self::Number { min, max } => json!({"type": "number", "minimum": min, "maximum": max}),
            Self::Choice(words) => json!({"type": "string", "enum": words}),
            Self::Text => json!({"type": "string", "maxLength": MAX_TEXT}),
            Self::Label => json!({"type": "string", "pattern": format!("^[A-Za-z0-9]{{1,{MAX_LABEL}}}$")}),
        }
    }
}

impl OrderSpec {
    fn is_named_by(&self, name: &Value) -> bool {
        name.as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case(self.name))
    }

    fn read(&self, given: &Map<String, Value>) -> Result<Value, String> {
        if let Some(stray) = given.keys().find(|key| *key != "do" && self.fields.iter().all(|field| field.name != *key))
        {
            let names: Vec<&str> = self.fields.iter().map(|field| field.name).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(format!("{} has no field {} (its fields: {known})", self.name, quote(&json!(stray))));
        }
        let mut order = Map::from_iter([("do".into(), self.name.into())]);
        for field in self.fields {
            let wanted = || field.kind.describe();
            match given.get(field.name).filter(|value| !value.is_null()) {
                Some(value) => {
                    let wrong = || format!("\"{}\" must be {}, not {}", field.name, wanted(), quote(value));
                    order.insert(field.name.into(), field.kind.read(value).ok_or_else(wrong)?);
                }
                None if field.required => return Err(format!("{} needs \"{}\", {}", self.name, field.name, wanted())),
                None => {}
            }
        }
        Ok(order.into())
    }

    fn schema(&self) -> Value {
        let mut properties = Map::from_iter([("do".into(), json!({"const": self.name}))]);
        for field in self.fields {
            let mut schema = field.kind.schema();
            schema["description"] = field.about.into();
            properties.insert(field.name.into(), schema);
        }
        let fields = self.fields.iter().filter(|field| field.required).map(|field| field.name);
        let required: Vec<&str> = ["do"].into_iter().chain(fields).collect();
        json!({"title": self.name, "description": self.about, "type": "object", "properties": properties,
               "required": required, "additionalProperties": false})
    }
}

impl GameInfo {
    pub(crate) fn all_orders(&self) -> impl Iterator<Item = &OrderSpec> {
        self.orders.iter().chain(self.has_teams().then_some(&SAY)).chain([&WAIT, &RESIGN])
    }

    /// Checks a call's orders, and returns each in its one written form: names in lower case, numbers out of quotes.
    pub fn read_orders(&self, orders: &[Value]) -> Result<Vec<Value>, Malformed> {
        if orders.len() > MAX_ORDERS_PER_CALL {
            return Err(Malformed(format!(
                "\"orders\" holds {} orders, and a call takes at most {MAX_ORDERS_PER_CALL}. Send the rest in another call.",
                orders.len()
            )));
        }
        let read = |(index, order)| {
            self.read_order(order).map_err(|(fault, example)| {
                let place = if orders.len() > 1 { format!("In orders[{index}]: ") } else { String::new() };
                Malformed(format!("{place}{fault}. Nothing was done. A valid order: {example}"))
            })
        };
        orders.iter().enumerate().map(read).collect()
    }

    fn read_order(&self, order: &Value) -> Result<Value, (String, &'static str)> {
        let unclear = |fault: String| {
            let names: Vec<&str> = self.all_orders().map(|spec| spec.name).collect();
            (format!("{fault}; \"do\" is one of {}", names.join(", ")), self.orders.first().unwrap_or(&WAIT).example)
        };
        let given =
            order.as_object().ok_or_else(|| unclear(format!("An order is a JSON object, not {}", quote(order))))?;
        let name = given.get("do").ok_or_else(|| unclear("The order has no \"do\" field".into()))?;
        let spec = self
            .all_orders()
            .find(|spec| spec.is_named_by(name))
            .ok_or_else(|| unclear(format!("There is no order {}", quote(name))))?;
        spec.read(given).map_err(|fault| (fault, spec.example))
    }

    /// The JSON Schema of one order.
    pub fn order_schema(&self) -> Value {
        let kinds: Vec<Value> = self.all_orders().map(OrderSpec::schema).collect();
        json!({"$schema": "https://json-schema.org/draft/2020-12/schema", "oneOf": kinds})
    }
}

/// Enough of a caller's value to recognise it by.
fn quote(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(40).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}
