//! How a program's players name its cells.

use std::cmp::Reverse;
use std::fmt;

use super::item::{Attempt, Placed};
use super::names::Names;
use super::place::place;
use super::spell::spells;
use crate::game::{Cell, Rules};
use crate::notation::{Notation, Written};

/// How a move is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form<'a> {
    Number,
    /// Two numbers on one line.
    Pair,
    /// Two digits with nothing between them.
    Glued,
    /// Two answers to two prompts.
    Split,
    /// A letter and a number.
    Square,
    Names(&'a Names),
    /// Words such as `top left`, on one line or in two answers.
    Place,
    SplitPlace,
}

impl Form<'_> {
    pub const PLAIN: [Form<'static>; 5] =
        [Form::Number, Form::Pair, Form::Square, Form::Split, Form::Glued];

    /// The cell in an answer of this form. The halves of a split move come joined by a space.
    pub(super) fn read(self, answer: &str) -> Option<Written> {
        let numbered = |index: usize| Written::Number(index as i64);
        match self {
            Form::Names(names) => names.index_of(answer).map(numbered),
            Form::Place | Form::SplitPlace => place(answer).map(Cell::index).map(numbered),
            _ => self.read_plain(answer),
        }
    }

    pub(super) fn is_split(self) -> bool {
        matches!(self, Form::Split | Form::SplitPlace)
    }

    /// Whether an answer could be a row or a column, in a form that is split.
    pub(super) fn is_half(self, answer: &str) -> bool {
        let is_a_letter = answer.len() == 1 && answer.starts_with(char::is_alphabetic);
        match self {
            Form::SplitPlace => place(answer).is_some(),
            _ => is_a_letter || Form::Number.read(answer).is_some(),
        }
    }

    fn read_plain(self, answer: &str) -> Option<Written> {
        let written =
            Written::answer(answer).or_else(|| Written::answer(&answer.replace([' ', ','], "")));
        match (self, written?) {
            (Form::Number, number @ Written::Number(_)) => Some(number),
            (Form::Glued, Written::Number(number)) if answer.trim().len() == 2 => {
                Some(Written::Pair(number / 10, number % 10))
            }
            (Form::Pair | Form::Split, pair @ Written::Pair(..)) => Some(pair),
            (Form::Square | Form::Split, square @ Written::Square { .. }) => Some(square),
            _ => None,
        }
    }
}

/// One of the notations, perhaps mirrored: learners put the column first, or row 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbering {
    notation: Notation,
    transposed: bool,
    upside_down: bool,
    /// What a square's number lacks: 1 where `a0` is the first.
    shift: i64,
}

impl Numbering {
    /// Every numbering: the one that is expected, then the plain ones, then the mirrored.
    pub(super) fn all(expected: Option<Notation>) -> impl Iterator<Item = Numbering> {
        let mirrors = [(false, false), (true, false), (false, true), (true, true)];
        let mirrored = |(transposed, upside_down)| {
            let notations = Notation::ALL.into_iter().map(|notation| (notation, 0));
            let notations = notations.chain([(Notation::Algebraic, 1)]);
            notations.map(move |(notation, shift)| Numbering {
                notation,
                transposed,
                upside_down,
                shift,
            })
        };
        expected.map(Numbering::from).into_iter().chain(mirrors.into_iter().flat_map(mirrored))
    }

    /// The numbering under which most of the typed moves show on the next board, if any does.
    pub(super) fn fit(items: &[Placed], expected: Option<Notation>) -> Option<Numbering> {
        let (spells, spell_of) = spells(items);
        let hits = |numbering: Numbering| {
            let shows = |&(placed, &spell): &(&Placed, &usize)| match placed.attempt() {
                Some(Attempt::Written(written)) => numbering
                    .cell(written)
                    .is_some_and(|cell| spells[spell].changed.contains(&cell)),
                _ => false,
            };
            items.iter().zip(&spell_of).filter(shows).count()
        };
        Numbering::all(expected)
            .filter(|&numbering| hits(numbering) > 0)
            .min_by_key(|&numbering| Reverse(hits(numbering)))
    }

    pub fn cell(self, written: Written) -> Option<Cell> {
        let rules = Rules::CLASSIC;
        if matches!(written, Written::Square { .. }) && self.notation != Notation::Algebraic {
            return None;
        }
        let (row, column) =
            rules.row_column(self.notation.cell(rules, shifted(written, self.shift))?);
        let (row, column) = if self.transposed { (column, row) } else { (row, column) };
        rules.cell_at(if self.upside_down { rules.height() - 1 - row } else { row }, column)
    }

    /// What to type for a cell.
    pub fn written(self, cell: Cell) -> Written {
        let rules = Rules::CLASSIC;
        let plain =
            rules.cells().filter_map(|plain| Written::answer(&self.notation.label(rules, plain)));
        let mut all = plain.map(|written| shifted(written, -self.shift));
        all.find(|&written| self.cell(written) == Some(cell)).expect("a numbering names every cell")
    }
}

fn shifted(written: Written, by: i64) -> Written {
    match written {
        Written::Square { letter, number } => {
            Written::Square { letter, number: number.saturating_add(by) }
        }
        _ => written,
    }
}

impl From<Notation> for Numbering {
    fn from(notation: Notation) -> Numbering {
        Numbering { notation, transposed: false, upside_down: false, shift: 0 }
    }
}

/// Names it by its corners: `1 at the top left and 3 at the top right`.
impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |index| match self.written(Cell::new(index)) {
            Written::Number(number) => number.to_string(),
            Written::Pair(first, second) => format!("\"{first} {second}\""),
            Written::Square { letter, number } => format!("{}{number}", char::from(b'a' + letter)),
        };
        write!(f, "{} at the top left and {} at the top right", label(0), label(2))
    }
}
