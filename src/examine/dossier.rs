//! What has been gathered about one submission.

use std::time::Duration;

use super::run::Run;
use crate::grade::Sheet;
use crate::text::{clipped, screen};
use crate::transcript::End;

/// How much of its output is quoted for a program that ends at once.
const QUOTED_LINES: usize = 5;
const QUOTED_CHARS: usize = 160;

pub(super) struct Dossier<'a> {
    pub sheet: Sheet<'a>,
    /// Each run's file name and text.
    pub transcripts: Vec<(String, String)>,
}

impl Dossier<'_> {
    pub fn keep(&mut self, scenario: &str, text: String) -> String {
        let name = format!("{:03}-{scenario}.txt", self.transcripts.len() + 1);
        self.transcripts.push((name.clone(), text));
        name
    }

    pub fn add(&mut self, scenario: &str, run: Run) {
        let name = self.keep(scenario, run.text);
        self.sheet.add(&name, &run.transcript, Some(run.second));
    }

    /// The transcript of the run in which the time ran out. It is kept, and not judged.
    pub fn add_cut_short(&mut self, run: Option<String>, limit: Duration) {
        let limit = humantime::format_duration(limit);
        let mut reason = format!("The time limit of {limit} ran out before every game was played.");
        if let Some(text) = run {
            if let Some(last) = screen::rows(&text).last() {
                let last = clipped(last.text.trim(), QUOTED_CHARS);
                reason += &format!(" The last run had come to \"{last}\".");
            }
            self.keep("out-of-time", text);
        }
        self.sheet.refer(reason + " If the program is only slow, give a longer --time-limit.");
    }

    /// A run that never came to a game.
    pub fn add_broken(&mut self, run: Run) {
        if run.transcript.rounds.last().is_some_and(|round| round.end == End::Exited) {
            let rows = &run.transcript.rows;
            let last = rows[rows.len().saturating_sub(QUOTED_LINES)..]
                .iter()
                .map(|row| format!("\n{}", clipped(&row.text, QUOTED_CHARS)));
            let said = if rows.is_empty() {
                "It printed nothing.".to_owned()
            } else {
                format!("It printed last:{}", last.collect::<String>())
            };
            self.sheet.does_not_run(format!("The program ended without asking for a move. {said}"));
        }
        self.add("opening", run);
    }
}
