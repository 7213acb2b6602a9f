//! Orders as data. One description gives the check, the JSON Schema and the rulebook's entry, so they cannot disagree.

mod field;
mod standard;

pub use field::{Field, FieldKind};
pub use standard::{is_free_text, is_resignation, is_wait, waiting_time};

use crate::GameInfo;
use serde_json::{Map, Value, json};
use standard::{RESIGN, SAY, WAIT};

/// The most orders in one call.
pub const MAX_ORDERS_PER_CALL: usize = 64;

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

/// Why a call is refused whole: the field at fault, and a valid example.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub String);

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
