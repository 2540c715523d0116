//! Grades written out, with one writer for each format.
//!
//! Each writer is a pure function from a [`Report`] to bytes, and makes students' text safe for its
//! own format. None of them judges anything.

pub mod csv;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
mod overview;
mod phrases;
mod plain;
mod signature;
mod standing;
#[cfg(test)]
mod tests;
pub mod text;

use serde::Serialize;
pub use signature::is_report;

use crate::assignment::marking::Rubric;
use crate::grade::Graded;
use crate::strategy::Seed;
use crate::submission::Submission;

/// All that a report tells.
pub struct Report<'a> {
    /// The assignment's.
    pub title: &'a str,
    pub rubric: &'a Rubric,
    pub graded: &'a [Graded],
    /// Those that an interrupted run did not get to.
    pub unmarked: &'a [&'a Submission],
    pub run: Option<&'a RunFacts>,
}

/// How students' programs were run.
#[derive(Clone, Debug, Serialize)]
pub struct RunFacts {
    pub seed: Seed,
    pub protections: Vec<Protection>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Protection {
    pub name: String,
    pub in_force: bool,
}
