//! Finding the boards in a transcript, however they are drawn.
//!
//! No drawing is known beforehand. Each way to cut lines into cells, to pick a board's rows out of
//! its padding and to tell marks from filling is tried, and the one under which the boards look
//! most like a game is kept.

mod banner;
mod fit;
mod layout;
mod legend;
mod overrun;
mod shape;
mod words;

use std::ops::Range;

use super::exit;
use crate::game::Board;
pub use banner::is_lettering;
use fit::Fit;
use layout::{Layout, Run};
pub use legend::Legend;
pub use overrun::words_start;
pub use shape::BARS;
use shape::Shape;

/// A program may draw its last board, or a debugging copy, in another way than the rest.
const MAX_DRAWINGS: usize = 3;

/// One way in which a program draws its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    shape: Shape,
    layout: Layout,
    pub legend: Legend,
}

/// A board as it was found.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// The rows of the screen that it covers.
    pub rows: Range<usize>,
    /// How many bytes of the first of them are a prompt that ran into the board.
    pub lead: usize,
    /// `None` for rows with marks that do not make up a whole board.
    pub board: Option<Board>,
    pub filling: Filling,
}

/// What stands in the empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    /// The same sign in each, or too few are empty to tell.
    Plain,
    /// A label of its own in each.
    Labels,
    Mixed,
}

/// The boards in order, and the drawing of most of them. A drawing that is `known` is not sought,
/// and a row that is `None` is part of no board.
pub fn find(lines: Vec<Option<&str>>, known: Option<Drawing>) -> (Vec<Drawn>, Option<Drawing>) {
    let redrawn = words::as_marks(&lines);
    let mut free =
        redrawn.as_ref().map_or(lines, |lines| lines.iter().map(Option::as_deref).collect());
    banner::remove(&mut free);
    exit::remove_quoted_code(&mut free);
    let mut boards = Vec::new();
    let mut main = known;
    for pass in 0..MAX_DRAWINGS {
        let legend = main.map(|drawing| drawing.legend);
        let drawing = known.filter(|_| pass == 0).or_else(|| best(&free, &boards, legend));
        let Some(drawing) = drawing else { break };
        main.get_or_insert(drawing);
        let runs = layout::runs(&free, drawing.shape);
        let found = drawing.boards(&runs, &boards);
        found.iter().for_each(|drawn| free[drawn.rows.clone()].fill(None));
        // Part of a tall board must not pass for a whole one in another drawing.
        if let (_, Some(cut_off)) = layout::whole(&runs) {
            free[cut_off..].fill(None);
        }
        boards.extend(found);
        boards.sort_by_key(|drawn| drawn.rows.start);
    }
    if known.is_none() && fit::is_nonsense(&boards) {
        boards.clear();
    }
    (boards, main)
}

/// The drawing that adds most to the boards found so far, if any adds something.
fn best(lines: &[Option<&str>], so_far: &[Drawn], legend: Option<Legend>) -> Option<Drawing> {
    let legend = legend.or_else(|| Legend::evident(lines.iter().flatten().copied()));
    let mut top = Fit::of(so_far, &[], 0);
    let mut best = None;
    for shape in Shape::candidates(lines) {
        let runs = layout::runs(lines, shape);
        let (runs, _) = layout::whole(&runs);
        let cells = || runs.iter().flat_map(Run::cells);
        let misfit = layout::misfit(runs);
        for legend in legend.map_or_else(|| Legend::candidates(cells()), |legend| vec![legend]) {
            for layout in Layout::candidates(runs, legend) {
                let drawing = Drawing { shape, layout, legend };
                let found = drawing.boards(runs, so_far);
                let fit = Fit::of(so_far, &found, misfit);
                if fit > top && !found.is_empty() {
                    (top, best) = (fit, Some(drawing));
                }
            }
        }
    }
    best
}

impl Drawing {
    /// The boards in these runs. Only the main drawing's failures are smudges.
    fn boards(self, runs: &[Run], so_far: &[Drawn]) -> Vec<Drawn> {
        let mut boards = self.layout.boards(runs, self.legend);
        boards.retain(|drawn| so_far.is_empty() || drawn.board.is_some());
        boards
    }
}
