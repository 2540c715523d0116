//! Playing against a computer, whose games cannot be written down beforehand.
//!
//! The `explorer` steers each game toward a `sight` that is still unseen, by the computer's
//! `habits`, and `progress` says when to stop.

mod explorer;
mod habits;
mod progress;
mod sight;
#[cfg(test)]
mod tests;

pub(super) use explorer::Explorer;
pub(super) use progress::{Lesson, Progress};
