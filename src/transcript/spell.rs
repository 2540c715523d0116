//! The stretches of a transcript in which the board stays the same.

use super::change::{added, disturbed, is_fresh};
use super::item::Placed;
use super::language::Sense;
use crate::game::{Board, Cell, Rules};

/// The stretch between two changes of the board.
#[derive(Debug)]
pub(super) struct Spell {
    /// The board on which moves typed in it are made.
    pub before: Board,
    /// The cells in which the next board has a new mark. Empty if no board with new marks follows.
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
        let overwritten = disturbed(&spell.before, board).filter(|&cell| board.get(cell).is_some());
        spell.changed = filled.chain(overwritten).collect();
        spells.push(Spell::on(board.clone()));
    }
    (spells, spell_of)
}
