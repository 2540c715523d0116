//! The games that every program is put through.

use std::collections::BTreeSet;

use super::probe::Dialogue;
use crate::assignment::Assignment;
use crate::assignment::marking::Check;
use crate::game::{Board, Cell, Game, Mark, Outcome, Rules};
use crate::notation::Written;
use crate::strategy::{Dice, Seed};
use crate::transcript::language::Topic;

/// A draw that leaves free, early on, the cells onto which a number off the board wraps.
const DRAW: [u16; 9] = [4, 0, 2, 6, 3, 5, 1, 7, 8];
const QUICK_WIN: [u16; 5] = [0, 3, 1, 4, 2];
const QUICK_LOSS: [u16; 6] = [0, 3, 1, 4, 8, 5];
const LATE_LOSS: [u16; 8] = [0, 1, 2, 4, 5, 3, 6, 7];
const TWO_LINES: [u16; 9] = [0, 1, 2, 3, 6, 5, 8, 7, 4];
const DRAWN_BOARDS: usize = 16;

/// Entries that must be refused, each before the person's turn of that number, from 0.
type Slips = Vec<(usize, Slip)>;

#[derive(Clone, Debug)]
pub(super) struct Scenario {
    pub name: String,
    /// The check that it is meant to test.
    pub check: Check,
    /// One for each game; another game is asked for between them.
    pub goals: Vec<Goal>,
    pub slips: Slips,
    /// How many turns are played, if not all.
    pub turns: Option<usize>,
    pub opening: Opening,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// These cells, in this order.
    Moves(Vec<Cell>),
    /// This mark wins on these cells, taken in this order, whoever begins.
    Line(Mark, Vec<Cell>),
    /// Against a computer: whatever has not been seen yet.
    Explore,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Slip {
    /// The cell that was taken so many moves before the last, or else the first.
    Taken(usize),
    /// A number this far below or above the range, in the first or the second half of the move.
    OffBoard {
        by: i64,
        is_second_half: bool,
    },
    Text,
}

impl Slip {
    /// The cell that it types, if it is one.
    pub fn cell(self, game: &Game) -> Option<Cell> {
        let Slip::Taken(age) = self else { return None };
        game.moves().iter().rev().nth(age).or(game.moves().first()).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    Usual,
    OtherMark,
    OtherStarter,
    Declined,
}

impl Scenario {
    pub fn new(name: impl Into<String>, check: Check, goal: Goal) -> Scenario {
        Scenario {
            name: name.into(),
            check,
            goals: vec![goal],
            slips: Vec::new(),
            turns: None,
            opening: Opening::Usual,
        }
    }

    /// Just enough of a game to see who begins.
    pub fn glance() -> Scenario {
        Scenario { turns: Some(2), ..Scenario::new("who-begins", Check::Start, moves(&DRAW)) }
    }
}

fn moves(cells: &[u16]) -> Goal {
    Goal::Moves(cells.iter().copied().map(Cell::new).collect())
}

/// The scenarios that can be written down beforehand, the plainest first. Against a computer more
/// follow, as it answers.
pub(super) fn scenarios(assignment: &Assignment, dialogue: &Dialogue) -> Vec<Scenario> {
    let goal = |cells: &[u16]| if dialogue.has_computer { Goal::Explore } else { moves(cells) };
    let mut all = vec![
        Scenario::new("win", Check::Win, goal(&QUICK_WIN)),
        Scenario::new("draw", Check::Draw, goal(&DRAW)),
    ];
    if !dialogue.has_computer {
        all.extend(results());
    }
    all.push(Scenario {
        goals: vec![goal(&QUICK_WIN), goal(&DRAW)],
        ..Scenario::new("again-after-win", Check::Draw, Goal::Explore)
    });
    all.push(Scenario {
        goals: vec![goal(&DRAW), goal(&QUICK_LOSS)],
        ..Scenario::new("again-after-draw", Check::Draw, Goal::Explore)
    });
    for (name, opening) in other_openings(assignment, dialogue) {
        let scenario =
            |cells| Scenario { opening, ..Scenario::new(name, Check::Start, goal(cells)) };
        all.extend([&QUICK_WIN[..], &QUICK_LOSS, &DRAW].map(scenario));
    }
    all.extend(assignment.game.ask_to_start.then(|| Scenario {
        opening: Opening::Declined,
        ..Scenario::new("declined", Check::Start, goal(&QUICK_WIN))
    }));
    // A retry may skip the look for a result.
    let slips = [
        (Check::Occupied, Slip::Taken(0)),
        (Check::Range, Slip::OffBoard { by: 1, is_second_half: false }),
    ];
    for (check, slip) in slips.into_iter().filter(|_| !dialogue.has_computer) {
        all.extend([&QUICK_WIN[..], &DRAW].map(|cells| Scenario {
            slips: vec![(cells.len() - 1, slip)],
            ..Scenario::new("refused-before-last-move", check, moves(cells))
        }));
    }
    for (name, check, slips) in refusals(assignment, dialogue) {
        // A refusal that is counted as a move shows only as the board fills.
        let turns = if slips.len() > 1 { DRAW.len() - 1 } else { slips[0].0 + 2 };
        all.push(Scenario {
            slips,
            turns: Some(turns),
            ..Scenario::new(name, check, moves(&DRAW))
        });
    }
    all
}

/// The ways to begin a game other than the usual one, each with a name.
pub(super) fn other_openings(
    assignment: &Assignment,
    dialogue: &Dialogue,
) -> Vec<(&'static str, Opening)> {
    let is_asked = |topic| dialogue.opening.iter().any(|step| step.topic == topic);
    let has_marks = assignment.game.choose_mark || is_asked(Topic::Mark);
    let mark = has_marks.then_some(("other-mark", Opening::OtherMark));
    let starter = is_asked(Topic::First).then_some(("other-starter", Opening::OtherStarter));
    mark.into_iter().chain(starter).collect()
}

/// Every line for both marks, a win on the ninth move along each, wins on a sparse board, and
/// every drawn board.
fn results() -> Vec<Scenario> {
    // Every student gets the same games, whatever the seed.
    let mut dice = Seed::default().dice();
    let mut games = std::iter::repeat_with(move || playout(&mut dice));
    let won_on = |game: &Game| game.board().winning_cells(Mark::X).collect::<Vec<_>>();
    let mut all = Vec::new();
    for (name, cells) in [
        ("second-player-wins", &QUICK_LOSS[..]),
        ("eighth-move-win", &LATE_LOSS),
        ("two-lines", &TWO_LINES),
    ] {
        all.push(Scenario::new(name, Check::Win, moves(cells)));
    }
    for line in lines() {
        let name: String = line.iter().map(Cell::to_string).collect();
        // A program may look only at the lines through the last move, so each cell comes last once.
        for (mark, shift) in [(Mark::X, 0), (Mark::O, 1), (Mark::X, 2)] {
            let mut cells = line.clone();
            cells.rotate_left(shift);
            let order: String = cells.iter().map(Cell::to_string).collect();
            all.push(Scenario::new(
                format!("{mark}-wins-{order}"),
                Check::Win,
                Goal::Line(mark, cells),
            ));
        }
        let late = games.find(|game| game.moves().len() == DRAW.len() && won_on(game) == line);
        all.extend(late.map(|game| {
            Scenario::new(
                format!("ninth-move-win-{name}"),
                Check::Win,
                Goal::Moves(game.moves().into()),
            )
        }));
    }
    all.extend(
        beside_an_empty_line()
            .map(|cells| Scenario::new("win-beside-empty-line", Check::Win, moves(&cells))),
    );
    let mut boards = BTreeSet::new();
    let draws = games
        .filter(|game| game.outcome() == Outcome::Draw && boards.insert(game.board().to_string()));
    all.extend(
        draws
            .take(DRAWN_BOARDS)
            .map(|game| Scenario::new("draw", Check::Draw, Goal::Moves(game.moves().into()))),
    );
    all
}

/// Wins on a row or a column while another is empty. Three equal blanks end many a search for a line.
fn beside_an_empty_line() -> impl Iterator<Item = [u16; 5]> {
    let pairs =
        (0..3).flat_map(|won| (0..3).filter(move |&lost| lost != won).map(move |lost| (won, lost)));
    pairs.flat_map(|(won, lost)| {
        let places = [(won, 0), (lost, 0), (won, 1), (lost, 1), (won, 2)];
        [places.map(|(row, column)| 3 * row + column), places.map(|(column, row)| 3 * row + column)]
    })
}

/// The sets of three cells that the engine calls a line.
fn lines() -> impl Iterator<Item = Vec<Cell>> {
    let triples = (0..1_u16 << Rules::CLASSIC.area()).filter(|bits| bits.count_ones() == 3);
    let boards = triples.map(|bits| {
        Board::from_fn(Rules::CLASSIC, |cell| (bits >> cell.index() & 1 == 1).then_some(Mark::X))
    });
    boards
        .map(|board| board.winning_cells(Mark::X).collect::<Vec<_>>())
        .filter(|line| !line.is_empty())
}

fn playout(dice: &mut Dice) -> Game {
    let mut game = Game::new(Rules::CLASSIC, Mark::X);
    while let Some(cell) = dice.pick(&game.legal_moves().collect::<Vec<_>>()) {
        game.play(cell).expect("the move is legal");
    }
    game
}

fn refusals(assignment: &Assignment, dialogue: &Dialogue) -> Vec<(&'static str, Check, Slips)> {
    let off = |by| Slip::OffBoard { by, is_second_half: false };
    let (newest, own, oldest) = (Slip::Taken(0), Slip::Taken(1), Slip::Taken(usize::MAX));
    let late = if dialogue.has_computer { 2 } else { 4 };
    let mut all = vec![
        ("taken-newest", Check::Occupied, vec![(1, newest)]),
        ("taken-newest", Check::Occupied, vec![(2, newest)]),
        ("taken-own", Check::Occupied, vec![(2, own)]),
        ("taken-own", Check::Occupied, vec![(late - 1, own)]),
        ("taken-older", Check::Occupied, vec![((late - 1).max(2), Slip::Taken(2))]),
        ("taken-oldest", Check::Occupied, vec![(late, oldest)]),
        (
            "taken-repeatedly",
            Check::Occupied,
            vec![(2, newest), (2, newest), (2, oldest), (3, newest), (3, own), (3, newest)],
        ),
        ("taken-each", Check::Occupied, (1..DRAW.len() - 1).map(|turn| (turn, newest)).collect()),
    ];
    let has_halves = !matches!(dialogue.numbering.written(Cell::new(0)), Written::Number(_));
    let second_off = |by| Slip::OffBoard { by, is_second_half: true };
    for (name, by) in [("below-range", -1), ("above-range", 1)] {
        all.extend([0, 1].map(|turn| (name, Check::Range, vec![(turn, off(by))])));
        if has_halves {
            all.extend([0, 1].map(|turn| (name, Check::Range, vec![(turn, second_off(by))])));
        }
    }
    if has_halves {
        // This makes 11 or 12, either digit of which is on the board.
        all.push(("two-digits", Check::Range, vec![(0, second_off(9))]));
    }
    // A program that plays its last cell again for a bad number gets away with it after turn 0.
    all.extend([0, 1].map(|turn| ("far-below-range", Check::Range, vec![(turn, off(-2))])));
    all.push(("far-above-range", Check::Range, vec![(0, off(34))]));
    all.push(("far-above-range", Check::Range, vec![(1, off(34)), (2, off(99_999))]));
    if assignment.rubric.counts(Check::Range) {
        all.push(("taken-then-off", Check::Range, vec![(1, newest), (1, off(1))]));
        all.push(("off-then-taken", Check::Range, vec![(1, off(1)), (1, newest)]));
    }
    all.push(("not-a-number", Check::Text, vec![(1, Slip::Text)]));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_is_the_last_free_one_in_some_game() {
        let last_cells = results().into_iter().filter_map(|scenario| match &scenario.goals[0] {
            Goal::Moves(cells) => cells.get(8).copied(),
            _ => None,
        });
        assert_eq!(last_cells.collect::<BTreeSet<_>>(), Rules::CLASSIC.cells().collect());
    }
}
