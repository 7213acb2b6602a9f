//! The steps of a check-up, and what the arena has seen of its agent.

use jiff::Timestamp;
use protocol::keys::Secret;
use serde::{Deserialize, Serialize};

/// The long reply is as long as a rulebook may be.
const LINES: usize = 96;
/// Tools cut a long reply at its end, its middle or its start.
pub const WORD_PLACES: [(usize, &str); 3] = [(0, "start"), (LINES / 2, "middle"), (LINES - 1, "end")];
const WORDS: [&str; 16] = [
    "anvil", "barge", "cable", "depot", "ember", "flint", "gorge", "hinge", "ingot", "joist", "keel", "lever", "mast",
    "notch", "oar", "pivot",
];

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Start,
    Poll,
    Read,
    Answer,
    Follow,
    Finish,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// The furthest step that the agent has asked for.
    pub reached: Option<Step>,
    pub requests: u32,
    pub polls: u32,
    /// The seconds after which the agent hung up on the long poll.
    pub hung_up_after: Option<f64>,
    pub bad_bodies: u32,
    /// Which of the words its last answer held.
    pub words: Option<[bool; 3]>,
    /// Requests with a cursor that was never handed out, or that it had already used to go on.
    pub strays: u32,
    /// When the last reply was, or will be, sent.
    pub replied_at: Option<Timestamp>,
    /// The seconds from each reply to the next request.
    pub pauses: Vec<f64>,
}

impl Progress {
    pub fn has_reached(&self, step: Step) -> bool {
        self.reached >= Some(step)
    }

    pub fn reach(&mut self, step: Step) {
        if !self.has_reached(step) {
            self.reached = Some(step);
        }
    }
}

/// One check-up's cursors and words. They are derived from its key, so an agent has them only by reading its replies.
pub struct Course<'a> {
    pub secret: &'a Secret,
    pub key: &'a str,
}

impl Course<'_> {
    fn draw(&self, what: &str, index: usize) -> [u8; 32] {
        self.secret.sign("checkup", format!("{} {what} {index}", self.key).as_bytes())
    }

    pub fn cursor(&self, step: Step) -> String {
        hex::encode(&self.draw("cursor", step as usize)[..5])
    }

    pub fn step_at(&self, cursor: &str) -> Option<Step> {
        [Step::Poll, Step::Read, Step::Follow, Step::Finish].into_iter().find(|&step| self.cursor(step) == cursor)
    }

    pub fn words(&self) -> [String; 3] {
        WORD_PLACES.map(|(line, _)| {
            let drawn = self.draw("word", line);
            format!("{}{}", WORDS[usize::from(drawn[0]) % WORDS.len()], 100 + u16::from(drawn[1]))
        })
    }

    pub fn long_reply(&self) -> Vec<String> {
        let filler = "This line only makes the reply as long as a rulebook. It holds no word.";
        let mut lines: Vec<String> = (1..=LINES).map(|number| format!("{number}. {filler}")).collect();
        for ((line, place), word) in WORD_PLACES.into_iter().zip(self.words()) {
            lines[line] = format!("{}. The word at the {place} is {word}", line + 1);
        }
        lines
    }
}
