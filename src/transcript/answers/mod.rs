//! Telling typed moves from the numbers that a program prints.
//!
//! Lines that end in something like a cell are grouped by their wording (`reading`). A group is a
//! prompt if, under one numbering, its cells are the ones that the next boards fill (`prompts`). A
//! digit in a prompt, a score or a debug print foretells nothing, and so is left alone.

mod prompts;
mod reading;

use std::collections::{BTreeMap, BTreeSet};

use super::item::{Attempt, Item, Key, Placed, Role};
use super::language::{Sense, Sentence, Vocabulary};
use super::replies::{CELL_WORDS, is_unanswered};
use super::spell::{Spell, spells};
use super::{Form, Names, Numbering};
use crate::game::Board;
use crate::notation::Notation;
use prompts::Prompts;
use reading::{Reading, Start};

/// The moves in a transcript.
pub(super) struct Found {
    pub numbering: Numbering,
    /// The line of the first answer, if the answers fit too badly to be trusted.
    pub doubt: Option<usize>,
    /// The answers, by the item that holds each.
    moves: BTreeMap<usize, Answer>,
    /// Prompts after which the board changed, though no answer to them shows.
    unanswered: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
struct Answer {
    /// The byte at which it starts in its line.
    at: usize,
    role: Role,
}

/// Finds the typed moves, unless no reading explains a fair share of the boards.
pub(super) fn find(items: &[Placed], names: &[Names], expected: Option<Notation>) -> Option<Found> {
    let (spells, spell_of) = spells(items);
    let readings = reading::all(items, &spell_of);
    let prompts = Prompts::best(&readings, &spells, names, expected)?;
    let moves = answers(&readings, &prompts, &spells);
    let doubt = moves.keys().next().filter(|_| prompts.is_shaky()).map(|&first| items[first].line);
    let mut found =
        Found { numbering: prompts.numbering, doubt, moves, unanswered: BTreeSet::new() };
    found.unanswered = found.lost_answers(items, &spells, &spell_of);
    Some(found)
}

/// What each answer to one of these prompts is. A complaint that asks again is a prompt too.
fn answers(readings: &[Reading], prompts: &Prompts, spells: &[Spell]) -> BTreeMap<usize, Answer> {
    let form = prompts.form;
    let mut answers: BTreeMap<usize, Answer> = BTreeMap::new();
    let mut last: Option<&Reading> = None;
    let mut first_half: Option<&Reading> = None;
    let mut last_halves = (false, false);
    for reading in readings {
        let (mut is_first, mut is_second) = prompts.halves(reading);
        let is_whole = form.read(reading.answer).is_some();
        let is_typed = if is_first || is_second {
            is_whole || !is_message(reading, last, form)
        } else {
            (is_whole || (form.is_split() && form.is_half(reading.answer)))
                && last.is_some_and(|last| {
                    let board = &spells[last.spell].before;
                    reading
                        .retries(last, is_illegal(last, answers[&last.item].role, prompts, board))
                })
        };
        if !is_typed || answers.contains_key(&reading.item) {
            continue;
        }
        // Another try is for the half that was refused.
        if !is_first && !is_second {
            (is_first, is_second) = last_halves;
        }
        last_halves = (is_first, is_second);
        let awaits_second = last.is_some_and(|last| answers[&last.item].role == Role::Half);
        let role = match first_half.filter(|_| is_second && (awaits_second || !is_first)) {
            _ if !form.is_split() => as_move(form, reading.answer),
            Some(first) => as_move(form, &first.joined(reading)),
            None if form.is_half(reading.answer) => {
                first_half = Some(reading);
                Role::Half
            }
            None => Role::Move(Attempt::Text),
        };
        answers.insert(reading.item, Answer { at: reading.at, role });
        last = Some(reading);
    }
    answers
}

/// Whether an answer names no free cell or, as half a move, no row or column.
fn is_illegal(reading: &Reading, role: Role, prompts: &Prompts, board: &Board) -> bool {
    let cell = |written| prompts.numbering.cell(written);
    match role {
        Role::Move(Attempt::Written(written)) => {
            cell(written).is_none_or(|cell| board.get(cell).is_some())
        }
        // Every numbering has a row and a column 1.
        Role::Half => prompts
            .form
            .read(&format!("{} 1", reading.answer))
            .is_some_and(|written| cell(written).is_none()),
        _ => false,
    }
}

/// Whether a short line that is no move was printed, and not typed at the prompt above it.
fn is_message(reading: &Reading, last_answer: Option<&Reading>, form: Form) -> bool {
    let follows_an_answer = last_answer.is_some_and(|last| last.item + 1 == reading.item);
    reading.start == Start::Below
        && (!reading.is_prompted || (follows_an_answer && !form.is_half(reading.answer)))
}

fn as_move(form: Form, answer: &str) -> Role {
    Role::Move(form.read(answer).map_or(Attempt::Text, Attempt::Written))
}

impl Found {
    /// The prompts that stand last in a spell whose change no answer explains.
    fn lost_answers(
        &self,
        items: &[Placed],
        spells: &[Spell],
        spell_of: &[usize],
    ) -> BTreeSet<usize> {
        let wording = |(&item, answer): (&usize, &Answer)| {
            Some(items[item].text()?.pattern_before(answer.at))
        };
        let wordings: BTreeSet<String> = self.moves.iter().filter_map(wording).collect();
        let mut last_prompts = BTreeMap::new();
        let mut explained = BTreeSet::new();
        for (item, (placed, &spell)) in items.iter().zip(spell_of).enumerate() {
            if let Some(answer) = self.moves.get(&item) {
                last_prompts.remove(&spell);
                explained.extend(self.explains(answer, &spells[spell]).then_some(spell));
            } else if placed.text().is_some_and(|line| is_for_a_move(line, &wordings)) {
                last_prompts.insert(spell, item);
            }
        }
        last_prompts
            .retain(|spell, _| !explained.contains(spell) && !spells[*spell].changed.is_empty());
        last_prompts.into_values().collect()
    }

    fn explains(&self, answer: &Answer, spell: &Spell) -> bool {
        let Role::Move(Attempt::Written(written)) = answer.role else { return false };
        self.numbering.cell(written).is_some_and(|cell| spell.changed.contains(&cell))
    }

    /// The items, with each move parted from its prompt.
    pub fn apply(self, items: Vec<Placed>, vocabulary: &Vocabulary) -> Vec<Placed> {
        let mut parted = Vec::with_capacity(items.len() + self.moves.len());
        let count = items.len();
        for (index, placed) in items.into_iter().enumerate() {
            let line = placed.line;
            let is_cut_off = index + 1 == count
                && placed.text().is_some_and(|last| is_unanswered(last, &parted));
            match self.moves.get(&index).filter(|_| !is_cut_off) {
                Some(answer) => parted.extend(placed.answered(answer.at, answer.role, vocabulary)),
                None => parted.push(placed),
            }
            if self.unanswered.contains(&index) {
                parted.push(Placed { line, item: Item::Key(Key::missing()) });
            }
        }
        parted
    }
}

/// Whether a line asks for a move, in one of the known `wordings` or in words that leave no doubt.
/// Any other question may be all that stands before the computer's first move.
fn is_for_a_move(line: &Sentence, wordings: &BTreeSet<String>) -> bool {
    let Some(at) = line.after_prompt() else { return false };
    let names_a_cell = line.has_any(&CELL_WORDS) && !line.has_any(&[Sense::Again, Sense::Start]);
    line.has(Sense::Ask)
        && !line.has(Sense::Computer)
        && (names_a_cell || wordings.contains(&line.pattern_before(at)))
}
