//! A screen's text into boards, prompts, answers and announcements. It judges nothing.
//!
//! Reading goes in steps, each in a file or folder of its own: find the boards (`drawing`), tell
//! what was typed from what was printed (`answers`, `replies`), fit a `numbering` to the moves,
//! cut the whole into `rounds`, and say what happened in each (`narrate`, with `cast` for who is
//! who). A [`Recording`] already knows what was typed, and skips that step.

mod answers;
mod boards;
mod cast;
pub mod change;
mod drawing;
mod event;
mod exit;
mod item;
pub mod language;
mod names;
mod narrate;
mod numbering;
mod place;
mod recording;
mod replies;
mod rounds;
mod spell;

pub use event::{Again, Claim, End, Entry, Event, Kind, Move, Round, Winner, Wording};
pub use item::{Attempt, Key, Role};
pub use names::Names;
pub use numbering::Numbering;
pub use recording::Recording;

use crate::assignment::Assignment;
use crate::notation::Notation;
use crate::text::screen::{self, Row};
use crate::text::squeezed;
use drawing::Drawing;
use item::{Item, Placed};
use language::{PROMPT_ENDS, Sentence, Vocabulary, has_words};
use numbering::Form;

const MAX_LINES_BEFORE: usize = 20;
/// On fewer, a heading's digit can pass for a mark.
const BOARDS_TO_KNOW_MARKS: usize = 3;

/// What a transcript was read to say.
#[derive(Debug)]
pub struct Transcript {
    /// The screen, for quoting.
    pub rows: Vec<Row>,
    pub rounds: Vec<Round>,
    pub conventions: Conventions,
    /// The lines since the last board or answer: what a program that waits has just asked.
    pub last_words: Vec<Sentence>,
    /// Whether it comes from a [`Recording`], so that nothing typed can have been missed.
    pub is_recorded: bool,
    /// The first line with a typed move that fits no known numbering.
    pub strange_move: Option<usize>,
    /// Whether it stops inside a board, or so early that the marks had to be guessed. Its
    /// boards may then be misread.
    pub is_fragment: bool,
}

/// How a program draws and numbers its board, as far as that has shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    drawing: Option<Drawing>,
    pub numbering: Option<Numbering>,
}

impl Conventions {
    /// Whether the board's marks are x and o, and not other signs that were taken for them.
    pub fn has_plain_marks(self) -> bool {
        self.drawing.is_some_and(|drawing| drawing.legend.is_plain())
    }
}

/// Reads the transcripts of one assignment.
#[derive(Debug)]
pub struct Reader {
    pub vocabulary: Vocabulary,
    /// Preferred among numberings that fit alike.
    notation: Option<Notation>,
}

impl Reader {
    pub fn new(assignment: &Assignment) -> Reader {
        Reader {
            vocabulary: Vocabulary::new(&assignment.words),
            notation: assignment.game.notation,
        }
    }

    /// Reads text in which nothing marks what was typed.
    pub fn read(&self, text: &str) -> Transcript {
        let mut rows = exit::with_prompts_parted(screen::rows_and_blanks(text));
        let sources: Vec<_> = rows.iter().map(|row| (row.line, Ok(row.text.as_str()))).collect();
        let (items, drawing) = item::items(&sources, None, &self.vocabulary);
        rows.retain(|row| !row.is_blank());
        let names: Vec<Names> =
            Names::listed(&rows).into_iter().chain(Names::customary()).collect();
        let (items, numbering, strange_move) = match answers::find(&items, &names, self.notation) {
            Some(found) if found.doubt.is_none() => {
                let numbering = found.numbering;
                (
                    replies::typed(found.apply(items, &self.vocabulary), &self.vocabulary),
                    Some(numbering),
                    None,
                )
            }
            found => {
                let strange_move =
                    found.and_then(|found| found.doubt).or_else(|| replies::strange_move(&items));
                (replies::unechoed(items, &self.vocabulary), None, strange_move)
            }
        };
        let items = boards::as_played(items, drawing);
        let conventions = Conventions { drawing, numbering };
        let end = if replies::awaits_a_move(&items) { End::AwaitingMove } else { End::Cut };
        let rounds = narrate::rounds(&items, end, conventions, &self.vocabulary);
        let has_guessed_marks = drawing.is_some_and(|drawing| !drawing.legend.is_plain())
            && items.iter().filter_map(Placed::marked_board).count() < BOARDS_TO_KNOW_MARKS;
        Transcript {
            is_fragment: has_guessed_marks || stops_inside_a_board(&rows),
            rows,
            rounds,
            conventions,
            last_words: Vec::new(),
            is_recorded: false,
            strange_move,
        }
    }

    /// Reads a run, under the conventions that an earlier run of the same program has shown.
    pub fn read_recording(&self, recording: &Recording, known: Conventions) -> Transcript {
        let (items, drawing) = item::items(&recording.sources(), known.drawing, &self.vocabulary);
        let items = boards::as_played(items, drawing);
        let numbering = known.numbering.or_else(|| Numbering::fit(&items, self.notation));
        let conventions = Conventions { drawing, numbering };
        let rounds = narrate::rounds(&items, recording.end.clone(), conventions, &self.vocabulary);
        Transcript {
            rows: recording.rows(),
            last_words: text_before(&items, items.len()).into_iter().cloned().collect(),
            rounds,
            conventions,
            is_recorded: true,
            strange_move: None,
            is_fragment: false,
        }
    }
}

impl Transcript {
    /// Whether anything is printed between two lines.
    pub fn rows_between(&self, after: usize, before: usize) -> bool {
        let next = self.rows.partition_point(|row| row.line <= after);
        self.rows.get(next).is_some_and(|row| row.line < before)
    }

    /// Whether a line holds these stretches of text in this order, whatever its spacing.
    pub fn says(&self, stretches: &[String]) -> bool {
        self.rows.iter().any(|row| {
            let line = squeezed(&row.text);
            let rest = |rest: &'_ str, stretch: &String| {
                Some(rest.split_once(&squeezed(stretch))?.1.to_owned())
            };
            stretches.iter().try_fold(line, |line, stretch| rest(&line, stretch)).is_some()
        })
    }
}

/// Whether the text ends with drawn lines, and fewer than stand together elsewhere.
fn stops_inside_a_board(rows: &[Row]) -> bool {
    let is_dialogue = |row: &Row| {
        let is_an_answer = Form::PLAIN.iter().any(|form| form.read(&row.text).is_some());
        is_an_answer || has_words(&row.text) || row.text.contains(PROMPT_ENDS)
    };
    let mut heights = rows.split(is_dialogue).map(<[Row]>::len).rev();
    let last = heights.next().unwrap_or(0);
    let earlier: Vec<usize> = heights.collect();
    last > 0 && !earlier.contains(&last) && earlier.iter().any(|&height| height > last)
}

/// The lines of text that stand right before an item, back to the last board or answer.
fn text_before(items: &[Placed], at: usize) -> Vec<&Sentence> {
    let mut lines: Vec<&Sentence> = items[..at]
        .iter()
        .rev()
        .map_while(|placed| match &placed.item {
            Item::Text(sentence) => Some(sentence),
            _ => None,
        })
        .take(MAX_LINES_BEFORE)
        .collect();
    lines.reverse();
    lines
}
