//! A transcript as a sequence of boards, lines of text and things typed.

use super::change::{added, disturbed, is_fresh, mark_count, unstruck};
use super::drawing::{self, Drawing, Filling};
use super::language::{Sense, Sentence, Vocabulary, drawn_mark};
use crate::game::{Board, Cell, Mark, Rules};
use crate::notation::Written;

/// How many lines of text may stand between a key board and the game board that it explains.
const MAX_CAPTION_LINES: usize = 3;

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

/// A key board looks like an empty numbered board. It is none of the game's if the game's boards
/// are not numbered, or if it stands beside one of them.
fn without_key_boards(mut items: Vec<Placed>) -> Vec<Placed> {
    let is_numbered = |placed: &Placed| matches!(placed.item, Item::Board(_, Filling::Labels));
    let mut marked = items.iter().filter(|placed| placed.marked_board().is_some()).peekable();
    let game_is_numbered = marked.peek().is_none() || marked.any(is_numbered);
    let is_key = |at: usize| {
        let is_beside_a_game =
            || leads_to_marks(items[at + 1..].iter()) || leads_to_marks(items[..at].iter().rev());
        // One that lists the free cells has blanks too.
        let has_labels = matches!(items[at].item, Item::Board(_, Filling::Labels | Filling::Mixed));
        let is_all_labels = has_labels && items[at].marked_board().is_none();
        is_all_labels && (!game_is_numbered || is_beside_a_game())
    };
    let mut keys = (0..items.len()).map(is_key).collect::<Vec<_>>().into_iter();
    items.retain(|_| keys.next() == Some(false));
    items
}

/// Boards that come and go before the first move is typed are an example or a title, not a game.
pub(super) fn without_demonstration(items: Vec<Placed>) -> Vec<Placed> {
    let first = items.iter().position(|placed| placed.attempt().is_some());
    let typed = first.filter(|&at| items[at].attempt() != Some(Attempt::Missing));
    let start = typed.and_then(|at| {
        items[..at]
            .iter()
            .rposition(|placed| placed.board().is_some() && placed.marked_board().is_none())
    });
    let is_shown_off =
        |at: usize, placed: &Placed| Some(at) < start && placed.marked_board().is_some();
    let kept = items.into_iter().enumerate().filter(|(at, placed)| !is_shown_off(*at, placed));
    kept.map(|(_, placed)| placed).collect()
}

/// Some programs show a win by drawing another sign over the line.
fn with_lines_unstruck(mut items: Vec<Placed>) -> Vec<Placed> {
    let mut last: Option<Board> = None;
    for placed in &mut items {
        if let Item::Board(board, _) = &mut placed.item {
            if let Some(whole) = last.and_then(|before| unstruck(&before, board)) {
                *board = whole;
            }
            last = Some(board.clone());
        }
    }
    items
}

/// Where o is drawn as a zero and the first cell is labelled with one, only what was typed shows that
/// o has taken it.
pub(super) fn with_hidden_marks(mut items: Vec<Placed>, drawing: Option<Drawing>) -> Vec<Placed> {
    if !drawing.is_some_and(|drawing| drawing.legend.hides_first_cell()) {
        return items;
    }
    let (mut is_taken, mut marks) = (false, 0);
    for placed in &mut items {
        is_taken |= placed.attempt() == Some(Attempt::Written(Written::Number(0)));
        let Item::Board(board, _) = &mut placed.item else { continue };
        is_taken &= std::mem::replace(&mut marks, mark_count(board)) <= marks;
        let hidden = |cell: Cell| (is_taken && cell.index() == 0).then_some(Mark::O);
        *board = Board::from_fn(Rules::CLASSIC, |cell| board.get(cell).or(hidden(cell)));
    }
    items
}

/// Whether these items come to a board with marks, past nothing but a caption.
fn leads_to_marks<'a>(items: impl Iterator<Item = &'a Placed>) -> bool {
    let is_caption = |text: &Sentence| {
        let is_answered = text.text.trim_end().ends_with(|c: char| c.is_ascii_digit());
        !is_answered && !text.has(Sense::Again) && text.phrases().is_empty()
    };
    let next = items.take(MAX_CAPTION_LINES + 1).find(|next| !next.text().is_some_and(is_caption));
    next.is_some_and(|next| next.marked_board().is_some())
}

/// The stretch between two changes of the board.
#[derive(Debug)]
pub(super) struct Spell {
    /// The board on which moves typed in it are made.
    pub before: Board,
    /// The cells that the next board changes. Empty if no board with new marks follows.
    pub changed: Vec<Cell>,
    /// Whether the program complained in it, so that the change may come of a mishandled refusal.
    pub is_disputed: bool,
}

impl Spell {
    fn on(before: Board) -> Spell {
        Spell { before, changed: Vec::new(), is_disputed: false }
    }
}

/// The spells, and the one in which each item lies.
pub(super) fn spells(items: &[Placed]) -> (Vec<Spell>, Vec<usize>) {
    let empty = || Board::from_fn(Rules::CLASSIC, |_| None);
    let mut spells = vec![Spell::on(empty())];
    let mut spell_of = Vec::with_capacity(items.len());
    for placed in items {
        let last = spells.len() - 1;
        spell_of.push(last);
        let spell = &mut spells[last];
        spell.is_disputed |= placed.text().is_some_and(|line| line.has(Sense::Objection));
        let Some(board) = placed.board().filter(|&board| *board != spell.before) else { continue };
        if is_fresh(&spell.before, board) {
            spell.before = empty();
        }
        let filled = added(&spell.before, board).map(|(cell, _)| cell);
        spell.changed = filled.chain(disturbed(&spell.before, board)).collect();
        spells.push(Spell::on(board.clone()));
    }
    (spells, spell_of)
}
