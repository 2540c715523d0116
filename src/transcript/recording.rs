//! A run written down as it happens, by whoever does the typing.

use super::item::Source;
use super::{End, Key, Role};
use crate::text::screen::{self, Row};

/// What a program printed and what was typed to it, kept apart.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// Both together, as a terminal would have received them.
    text: String,
    line_ends: usize,
    entries: Vec<(usize, Result<String, Key>)>,
    pub end: End,
}

impl Recording {
    pub fn printed(&mut self, output: &str) {
        let line_ends = output.matches('\n').count();
        let rows = screen::rows_and_blanks(output);
        let line = |row: &Row| self.line_ends + row.line.min(line_ends + 1);
        self.entries.extend(rows.iter().map(|row| (line(row), Ok(row.text.clone()))));
        self.text.push_str(output);
        self.line_ends += line_ends;
    }

    pub fn typed(&mut self, key: Key) {
        self.text.extend([&key.text, "\n"]);
        self.line_ends += 1;
        self.entries.push((self.line_ends, Err(key)));
    }

    /// Corrects what the last thing typed was for, once the program's answer has shown it.
    pub fn recast(&mut self, role: Role) {
        if let Some(key) = self.entries.iter_mut().rev().find_map(|(_, entry)| entry.as_mut().err())
        {
            key.role = role;
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        screen::rows(&self.text)
    }

    pub(super) fn sources(&self) -> Vec<Source<'_>> {
        self.entries.iter().map(|(line, entry)| (*line, entry.as_deref())).collect()
    }
}
