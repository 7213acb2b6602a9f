//! Reading orders as agents write them.

use crate::trumps::Trumps;
use engine::{Game, GameInfo, MAX_ORDERS_PER_CALL};
use serde_json::{Value, json};

const INFO: &GameInfo = <Trumps>::INFO;

fn fault(order: Value) -> String {
    INFO.read_orders(&[order]).unwrap_err().0
}

#[test]
fn letter_case_and_quoted_numbers_give_the_clean_order() {
    let sloppy = [json!({"do": " PLAY", "card": "7"}), json!({"do": "Signal", "hand": "WEAK"})];
    assert_eq!(
        INFO.read_orders(&sloppy).unwrap(),
        [json!({"do": "play", "card": 7}), json!({"do": "signal", "hand": "weak"})]
    );
}

#[test]
fn an_unclear_order_names_the_field_at_fault_and_shows_a_valid_one() {
    for (order, cause) in [
        (json!({"do": "play"}), r#"play needs "card", a number from 1 to 20"#),
        (json!({"do": "play", "card": 21}), r#""card" must be a number from 1 to 20, not 21"#),
        (json!({"do": "play", "card": "1,5"}), r#""card" must be a number from 1 to 20, not "1,5""#),
        (json!({"do": "play", "card": 7, "crad": 8}), r#"play has no field "crad" (its fields: card)"#),
        (
            json!({"do": "plya", "card": 7}),
            r#"There is no order "plya"; "do" is one of play, signal, say, wait, resign"#,
        ),
        (json!({"card": 7}), r#"The order has no "do" field"#),
        (json!("play 7"), r#"An order is a JSON object, not "play 7""#),
    ] {
        let message = fault(order);
        assert!(
            message.starts_with(cause) && message.ends_with(r#"A valid order: {"do":"play","card":7}"#),
            "{message}"
        );
    }
}

#[test]
fn a_fault_in_a_list_says_which_order() {
    let orders = [json!({"do": "play", "card": 7}), json!({"do": "wait", "seconds": -1})];
    assert!(INFO.read_orders(&orders).unwrap_err().0.starts_with("In orders[1]: \"seconds\" must be"));
}

#[test]
fn calls_and_texts_have_stated_limits() {
    let many = vec![json!({"do": "resign"}); MAX_ORDERS_PER_CALL + 1];
    assert!(INFO.read_orders(&many[1..]).is_ok());
    assert!(INFO.read_orders(&many).unwrap_err().0.contains("at most 64"));
    assert!(fault(json!({"do": "say", "text": "é".repeat(51)})).contains("up to 100 bytes"));
    assert!(fault(json!({"do": "é".repeat(100_000)})).len() < 300);
}

#[test]
fn the_schema_lists_every_order_with_its_ranges() {
    let schema = INFO.order_schema();
    assert_eq!(schema["oneOf"].as_array().unwrap().len(), 5);
    assert_eq!(schema["oneOf"][0]["required"], json!(["do", "card"]));
    assert_eq!(schema["oneOf"][0]["properties"]["card"]["maximum"], 20.0);
}
