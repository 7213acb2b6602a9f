//! How many bytes a series of frames may take. A busy scene gets fewer frames, and the viewer interpolates further.

use std::time::Duration;

/// The time between live frames. A send costs the same however little it carries, so frames are few.
pub const FRAME_EVERY: Duration = Duration::from_millis(250);

/// Bytes that are earned as time passes, up to a limit, and spent on messages.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    per_second: f64,
    most: f64,
    left: f64,
}

impl Allowance {
    /// For a live feed. It leaves room under 5 KB/s for what a page asks for besides.
    pub const LIVE: Self = Self::new(4000.0, 4000.0);
    /// For a recording, by the match's clock. Gzipped, a whole match then leaves room under 150 KB for its page.
    pub const RECORDED: Self = Self::new(1100.0, 80_000.0);

    const fn new(per_second: f64, most: f64) -> Self {
        Self { per_second, most, left: most }
    }

    /// Lets `elapsed` pass and, unless overdrawn, pays for the message that `make` gives.
    pub fn spend(&mut self, elapsed: Duration, make: impl FnOnce() -> Option<String>) -> Option<String> {
        self.left = self.most.min(self.left + self.per_second * elapsed.as_secs_f64());
        (self.left > 0.0).then(make)?.inspect(|message| self.left -= message.len() as f64)
    }
}
