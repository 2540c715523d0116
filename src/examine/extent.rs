//! Telling a larger board, nine of whose cells can pass for a game of 3x3.

use super::bench::Bench;
use super::player::Player;
use super::probe::Dialogue;
use super::run::{Halt, Run};
use super::scenario::Opening;
use super::session::Session;
use crate::game::Cell;
use crate::notation::Written;
use crate::process::confined::Limits;
use crate::text::screen::Row;
use crate::transcript::End;
use crate::transcript::language::{drawn_mark, has_words};

const CENTRE: Cell = Cell::new(4);
/// Steps from the centre along a diagonal. The first two leave a board of 3x3.
const STEPS: [i8; 5] = [2, -2, 1, -1, 0];
const LONG_DIAGONAL: usize = 4;

/// A run that shows a diagonal of four marks, if one can be played.
pub(super) fn larger_board(bench: &Bench, dialogue: &Dialogue) -> Result<Option<Run>, Halt> {
    let centre = dialogue.numbering.written(CENTRE);
    let moves: Vec<Written> = STEPS
        .into_iter()
        .filter_map(|step| along_a_diagonal(centre, step))
        .filter(|&written| dialogue.typing.can_spell(written))
        .collect();
    if moves.is_empty() {
        return Ok(None);
    }
    let run = bench.pace.run(Limits::PROGRAM, |limits| {
        let session = Session::start(bench, dialogue.conventions, limits)?;
        let mut player = Player { session, dialogue, opening: Opening::Usual };
        player.open()?;
        for &written in &moves {
            player.session.go_to_the_next_move()?;
            if player.session.is_waiting() {
                player.enter(written)?;
            }
        }
        Ok(player.session.finish(End::Cut))
    })?;
    // A title may be drawn in large crosses.
    let rounds = &run.transcript.rounds;
    let first_move =
        rounds.iter().flat_map(|round| &round.events).find(|event| event.as_move().is_some());
    let rows = &run.transcript.rows;
    let start =
        first_move.map_or(rows.len(), |event| rows.partition_point(|row| row.line <= event.line));
    Ok(has_a_long_diagonal(&rows[start..]).then_some(run))
}

/// Cells with one number each need no such test: no numbering of nine fits more of them.
fn along_a_diagonal(from: Written, step: i8) -> Option<Written> {
    let by = i64::from(step);
    match from {
        Written::Pair(first, second) => Some(Written::Pair(first + by, second + by)),
        Written::Square { letter, number } => {
            Some(Written::Square { letter: letter.checked_add_signed(step)?, number: number + by })
        }
        Written::Number(_) => None,
    }
}

/// Whether marks stand at even steps on four marked rows, with no words between them.
fn has_a_long_diagonal(rows: &[Row]) -> bool {
    let is_diagonal = |rows: &[Vec<isize>]| {
        let goes_on = |start: isize, step: isize| {
            step != 0 && rows.iter().zip(0..).all(|(row, at)| row.contains(&(start + at * step)))
        };
        rows[0].iter().any(|&start| rows[1].iter().any(|&next| goes_on(start, next - start)))
    };
    rows.split(|row| has_words(&row.text)).any(|picture| {
        let marked: Vec<_> =
            picture.iter().map(mark_columns).filter(|row| !row.is_empty()).collect();
        marked.windows(LONG_DIAGONAL).any(is_diagonal)
    })
}

/// Where the marks stand. A line with more than this run makes, such as a frame of crosses, has none.
fn mark_columns(row: &Row) -> Vec<isize> {
    let marks = row.text.chars().zip(0..).filter(|&(c, _)| drawn_mark(c).is_some());
    let columns: Vec<isize> = marks.map(|(_, column)| column).collect();
    if columns.len() > STEPS.len() { Vec::new() } else { columns }
}
