//! A seat's state on its way out.

use bytes::Bytes;
use protocol::State;

/// A live view is most of a state. So it comes from its match as text, and is put in its place without being read.
pub struct Told {
    pub state: State,
    /// JSON, to stand for the state's `view`. Empty if that is complete.
    pub view: Bytes,
}

impl Told {
    pub fn to_json(&self) -> Vec<u8> {
        // No text can hold this, since its quotes would be escaped.
        const GAP: &[u8] = br#","view":null"#;
        let mut json = Vec::with_capacity(1024 + self.view.len());
        serde_json::to_writer(&mut json, &self.state).expect("a state has a JSON form");
        if !self.view.is_empty() {
            let end = GAP.len() + json.windows(GAP.len()).position(|text| text == GAP).expect("it has no view yet");
            let rest = json.split_off(end);
            json.truncate(end - "null".len());
            json.extend_from_slice(&self.view);
            json.extend(rest);
        }
        json
    }
}
