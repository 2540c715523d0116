//! What comes of running a program: a finished run, or a reason to stop.

use std::time::Duration;

use crate::process::confined::Pause;
use crate::text::screen;
use crate::transcript::{Round, Transcript};

/// A run that is over.
pub(super) struct Run {
    pub transcript: Transcript,
    pub text: String,
    /// When it began, by the clock from which programs seed their dice.
    pub second: u64,
    pub pause: Pause,
    pub appetite: Appetite,
}

impl Run {
    /// Whether a result was cleared from the screen before anything more was typed.
    pub fn clears_a_result(&self) -> bool {
        let rounds = &self.transcript.rounds;
        let typed = || rounds.iter().flat_map(|round| &round.keys).map(|&(line, _)| line);
        rounds.iter().filter_map(Round::result_line).any(|result| {
            let next_key = typed().find(|&line| line >= result).unwrap_or(usize::MAX);
            self.text.lines().take(next_key).skip(result).any(screen::clears)
        })
    }
}

impl AsRef<Run> for Run {
    fn as_ref(&self) -> &Run {
        self
    }
}

/// What a run took, which decides how many may go at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Appetite {
    /// Time in which it did not use the processor.
    pub idle: Duration,
    pub resident_bytes: u64,
}

/// Why a submission cannot be played any further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Interrupted,
    /// Holds the transcript of the run that was cut short, if one had begun.
    OutOfTime(Option<String>),
    /// Something is amiss that is not the learner's fault.
    Trouble(String),
}
