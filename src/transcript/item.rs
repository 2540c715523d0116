//! A transcript as a sequence of boards, lines of text and things typed.

use super::boards::{with_lines_unstruck, without_key_boards};
use super::change::mark_count;
use super::drawing::{self, Drawing, Filling};
use super::language::{Sentence, Vocabulary, drawn_mark};
use crate::game::Board;
use crate::notation::Written;

#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub line: usize,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Board(Board, Filling),
    Smudge,
    Text(Sentence),
    Key(Key),
}

/// A line that was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub text: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The answer to a question other than a move.
    Reply,
    /// The first half of a move that is asked for in two.
    Half,
    Move(Attempt),
}

/// A move before any numbering gives it a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Written(Written),
    Text,
    Missing,
}

impl Key {
    /// Stands for a move that was typed and does not show.
    pub(super) fn missing() -> Key {
        Key { text: String::new(), role: Role::Move(Attempt::Missing) }
    }
}

impl Placed {
    pub fn board(&self) -> Option<&Board> {
        match &self.item {
            Item::Board(board, _) => Some(board),
            _ => None,
        }
    }

    pub fn marked_board(&self) -> Option<&Board> {
        self.board().filter(|board| mark_count(board) > 0)
    }

    pub fn text(&self) -> Option<&Sentence> {
        match &self.item {
            Item::Text(sentence) => Some(sentence),
            _ => None,
        }
    }

    pub fn key(&self) -> Option<&Key> {
        match &self.item {
            Item::Key(key) => Some(key),
            _ => None,
        }
    }

    pub fn attempt(&self) -> Option<Attempt> {
        match self.key()?.role {
            Role::Move(attempt) => Some(attempt),
            _ => None,
        }
    }

    /// The prompt and the answer in a line of text, cut at this byte.
    pub fn answered(
        &self,
        at: usize,
        role: Role,
        vocabulary: &Vocabulary,
    ) -> impl Iterator<Item = Placed> + use<> {
        let (prompt, answer) = self.text().map_or(("", ""), |sentence| sentence.text.split_at(at));
        let prompt = (!prompt.trim().is_empty()).then(|| Item::Text(vocabulary.read(prompt)));
        let key = Item::Key(Key { text: answer.trim().to_owned(), role });
        let line = self.line;
        prompt.into_iter().chain([key]).map(move |item| Placed { line, item })
    }
}

/// A line number, and the row printed there or else the key typed.
pub(super) type Source<'a> = (usize, Result<&'a str, &'a Key>);

/// The items on a screen, without key boards and ruled lines, and the drawing of its boards.
pub(super) fn items(
    sources: &[Source],
    known: Option<Drawing>,
    vocabulary: &Vocabulary,
) -> (Vec<Placed>, Option<Drawing>) {
    let sources = with_last_rows_ended(&without_idle_blanks(sources));
    let (boards, drawing) = drawing::find(printed(&sources), known);
    let mut boards = boards.into_iter().peekable();
    let mut items = Vec::new();
    let mut covered = 0;
    for (at, &(line, source)) in sources.iter().enumerate() {
        let mut push = |item| items.push(Placed { line, item });
        let drawn = boards.next_if(|drawn| drawn.rows.start <= at);
        match source {
            Err(key) => push(Item::Key(key.clone())),
            Ok(row) => {
                let text = match &drawn {
                    Some(drawn) => &row[..drawn.lead.min(row.len())],
                    None if at < covered => "",
                    None => row,
                };
                if is_said(text) {
                    push(Item::Text(vocabulary.read(text)));
                }
            }
        }
        if let Some(drawn) = drawn {
            covered = drawn.rows.end;
            push(drawn.board.map_or(Item::Smudge, |board| Item::Board(board, drawn.filling)));
        }
    }
    (with_lines_unstruck(without_key_boards(items)), drawing)
}

fn printed<'a>(sources: &[Source<'a>]) -> Vec<Option<&'a str>> {
    sources.iter().map(|(_, source)| source.ok()).collect()
}

/// A line of spaces is an empty row only where other rows are nothing but marks and spaces.
fn without_idle_blanks<'a>(sources: &[Source<'a>]) -> Vec<Source<'a>> {
    let is_blank = |(_, source): &Source| source.is_ok_and(|row| row.trim().is_empty());
    let is_sparse = |(_, source): &Source| {
        source.is_ok_and(|row| {
            row.contains("  ") && row.chars().all(|c| c == ' ' || drawn_mark(c).is_some())
        })
    };
    let has_blank_rows = sources
        .windows(2)
        .any(|pair| pair.iter().all(is_sparse) && is_blank(&pair[0]) != is_blank(&pair[1]));
    sources.iter().filter(|source| has_blank_rows || !is_blank(source)).copied().collect()
}

/// Parts the last row of each board from any words that run on from it.
fn with_last_rows_ended<'a>(sources: &[Source<'a>]) -> Vec<Source<'a>> {
    let lines = printed(sources);
    let mut parted = Vec::with_capacity(sources.len());
    for (at, &(line, source)) in sources.iter().enumerate() {
        match source.ok().zip(drawing::words_start(&lines, at)) {
            Some((text, end)) => {
                parted.extend([(line, Ok(&text[..end])), (line, Ok(&text[end..]))])
            }
            None => parted.push((line, source)),
        }
    }
    parted
}

/// Whether the text has words, is a bare prompt such as `>>`, or is part of a banner of large letters.
fn is_said(text: &str) -> bool {
    let text = text.trim();
    text.contains(char::is_alphanumeric)
        || text.contains(['❌', '⭕'])
        || drawing::is_lettering(text)
        || (text.len() <= 4 && text.ends_with(['>', ':', '?']))
}
