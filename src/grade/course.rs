//! The engine following one round: the typed moves against the boards that were shown.

use std::collections::BTreeSet;

use super::fault::Fault;
use super::finding::Finding;
use super::reckoning::{Reckoning, Typed};
use super::{blame, prompts};
use crate::assignment::marking::{Check, Rubric};
use crate::game::{Board, Cell, Game, Mark, Rules};
use crate::transcript::change::{added, mark_count, retains};
use crate::transcript::{End, Entry, Event, Kind, Round};

/// How far ahead a later board is looked for.
const LOOK_AHEAD: usize = 100;

/// How a round went.
#[derive(Debug)]
pub struct Course<'a> {
    /// Up to the last board, and with what has been typed since.
    pub(super) shown: Reckoning<'a>,
    pub(super) now: Reckoning<'a>,
    pub(super) pending: Vec<Typed<'a>>,
    pub(super) findings: Vec<Finding>,
    /// The first refusal that was handled as it should be.
    pub(super) refused: Option<Check>,
    /// The moves that were made after a refusal, by their number from 0.
    pub(super) retried: BTreeSet<usize>,
    /// Whether the last board disagreed with the engine, so that nothing more can be judged.
    pub(super) is_lost: bool,
    /// The line at which play went on after the game was over.
    pub(super) played_on: Option<usize>,
    /// The event after which the last move was made, so that an announcement is about it.
    pub(super) last_step: usize,
    last_change: usize,
    shows_starter: bool,
    /// Whether what went wrong was one drawing, so that the game is still the engine's.
    may_recover: bool,
    pub(super) is_recorded: bool,
}

impl<'a> Course<'a> {
    pub fn follow(round: &'a Round, is_recorded: bool, rubric: &Rubric) -> Course<'a> {
        let first = starter(round);
        let mut course = Course {
            shown: Reckoning::new(first.unwrap_or(Mark::X)),
            now: Reckoning::new(first.unwrap_or(Mark::X)),
            shows_starter: first.is_some(),
            pending: Vec::new(),
            findings: Vec::new(),
            refused: None,
            retried: BTreeSet::new(),
            is_lost: false,
            played_on: None,
            last_step: 0,
            last_change: 0,
            may_recover: true,
            is_recorded,
        };
        for (at, event) in round.events.iter().enumerate() {
            match &event.kind {
                _ if course.played_on.is_some() => break,
                Kind::Move(typed) => course.hear(Typed { line: event.line, typed }, at),
                Kind::Board(seen) => course.see(seen, at, &round.events, rubric),
                Kind::Smudge if course.has_begun() => {
                    course.lose(Some(Fault::Smudged.clouds(Check::Board, event.line)));
                }
                _ => {}
            }
        }
        // A board that the text stops in may be only part of one.
        let last_board = round
            .events
            .iter()
            .rfind(|event| event.kind != Kind::Remark)
            .filter(|event| event.as_board().is_some());
        if let Some(last) = last_board.filter(|_| round.end == End::Cut && !is_recorded) {
            course
                .findings
                .iter_mut()
                .filter(|finding| finding.line == last.line)
                .for_each(Finding::doubt);
        }
        course
    }

    /// The game so far, with the moves typed since the last board.
    pub fn game(&self) -> &Game {
        &self.now.game
    }

    pub fn computer(&self) -> Option<Mark> {
        self.now.computer()
    }

    /// Whether the program has parted from the rules, so that playing on would show nothing more.
    pub fn has_gone_wrong(&self) -> bool {
        self.is_lost || self.played_on.is_some()
    }

    /// Whether nothing shows who began, and so who the computer is.
    pub(super) fn is_guesswork(&self) -> bool {
        !self.shows_starter && !self.shown.sources.is_empty() && self.shown.is_unechoed()
    }

    /// Whether an entry still waits for the board that shows the computer's move before it.
    pub(super) fn has_unplayed_entry(&self) -> bool {
        let entered = self.now.sources.len() - self.shown.sources.len()
            + self.now.refusals.len().saturating_sub(self.shown.refusals.len());
        self.pending.len() > entered
    }

    /// A legal move that drew a complaint, in a game that stops before any board shows what came of it.
    pub(super) fn disputed_move(&self) -> Option<Finding> {
        let moves = self.now.game.moves().iter().zip(&self.now.sources);
        let mut unshown = moves.skip(self.shown.sources.len()).filter(|_| !self.is_recorded);
        let (cell, entry) = unshown.find_map(|(&cell, source)| {
            Some((cell, source.ok().filter(|entry| entry.typed.objected)?))
        })?;
        Some(Fault::WronglyRefused(&entry.typed.keys, cell).clouds(Check::Board, entry.line))
    }

    fn has_begun(&self) -> bool {
        !self.pending.is_empty()
            || !self.shown.sources.is_empty()
            || !self.shown.refusals.is_empty()
    }

    fn hear(&mut self, entry: Typed<'a>, at: usize) {
        if !self.now.game.outcome().is_over() {
            self.pending.push(entry);
            self.last_step = at;
            // A computer's move that has not been shown yet leaves the rest to the next board.
            if self.now.game.next() != self.now.computer() {
                self.now.enter(entry, None);
            }
        } else if !entry.typed.keys.is_empty() && !self.is_lost {
            self.played_on = Some(entry.line);
        }
    }

    fn see(&mut self, seen: &Board, at: usize, events: &[Event], rubric: &Rubric) {
        let line = events[at].line;
        let ahead = || events[at + 1..].iter().take(LOOK_AHEAD);
        let later = ahead()
            .filter_map(Event::as_board)
            .find(|&later| later != seen && mark_count(later) > 0);
        let is_redrawn = ahead()
            .take_while(|event| event.as_move().is_none())
            .any(|event| event.as_board().is_some());
        let is_stale = seen == self.shown.game.board() || mark_count(seen) == 0;
        let is_example = !self.has_begun()
            && later.map_or(mark_count(seen) > 2, |later| !retains(seen, later))
            && !(self.is_recorded && mark_count(seen) == 1);
        if is_example || (is_stale && (is_redrawn || self.pending.is_empty())) {
            return;
        }
        let mut reckonings = self.reckonings(&self.pending, seen, line, later);
        match reckonings.iter().position(|reckoning| reckoning.game.board() == seen) {
            Some(right) => self.agree(reckonings.swap_remove(right), at),
            None if self.joins_late(seen, line, &events[..at]) => {}
            None => {
                let differences = |reckoning: &Reckoning| {
                    Rules::CLASSIC
                        .cells()
                        .filter(|&cell| reckoning.game.board().get(cell) != seen.get(cell))
                        .count()
                };
                let nearest = reckonings
                    .into_iter()
                    .min_by_key(differences)
                    .unwrap_or_else(|| self.now.clone());
                self.disagree(nearest, seen, line, later, rubric);
            }
        }
    }

    /// What the game could be at this board, whoever began and whoever the computer is.
    fn reckonings(
        &self,
        entries: &[Typed<'a>],
        seen: &Board,
        line: usize,
        later: Option<&Board>,
    ) -> Vec<Reckoning<'a>> {
        let mut starts = vec![self.shown.clone()];
        if self.shown.sources.is_empty() {
            starts.push(Reckoning {
                game: Game::new(Rules::CLASSIC, self.shown.game.first().other()),
                ..self.shown.clone()
            });
        }
        let mut reckonings = Vec::new();
        for start in starts {
            // A computer may have answered the first move without showing its own.
            let has_moved = |entry: &Typed| matches!(entry.typed.entry, Entry::Cell(cell) if start.game.check(cell).is_ok());
            let may_be_hidden = start.sources.len() == 1
                && start.computer().is_none()
                && entries.iter().all(has_moved);
            let unproven = start.game.next().filter(|_| may_be_hidden);
            for computer in [start.computer()].into_iter().chain(unproven.map(Some)) {
                let mut reckoning = start.clone();
                for &entry in entries {
                    if computer.is_some() && reckoning.game.next() == computer {
                        reckoning.adopt(seen, Err(line));
                    }
                    reckoning.enter(entry, Some(seen));
                }
                while self.may_be_untyped(&reckoning, seen, later)
                    && reckoning.adopt(seen, Err(line))
                {}
                reckonings.push(reckoning);
            }
        }
        reckonings
    }

    /// A free cell that was typed before other entries, if the board is right without it.
    fn passed_over(&self, seen: &Board, line: usize) -> Option<(Cell, Typed<'a>)> {
        let cell_of = |entry: &Typed| match entry.typed.entry {
            Entry::Cell(cell) => Some(cell),
            _ => None,
        };
        let (cell, entry) = self.pending.iter().find_map(|entry| {
            cell_of(entry).filter(|&cell| seen.get(cell).is_none()).zip(Some(*entry))
        })?;
        let mut others = self.pending.clone();
        others.retain(|other| cell_of(other) != Some(cell));
        let is_right = |reckoning: &Reckoning| reckoning.game.board() == seen;
        let has_others = others.iter().any(|other| other.line > entry.line);
        (has_others && self.reckonings(&others, seen, line, None).iter().any(is_right))
            .then_some((cell, entry))
    }

    /// Whether the next move may have been made with nothing typed for it that shows.
    fn may_be_untyped(&self, reckoning: &Reckoning, seen: &Board, later: Option<&Board>) -> bool {
        let Some(mark) = reckoning.game.next().filter(|_| reckoning.open_refusal().is_none())
        else {
            return false;
        };
        let untyped = reckoning.sources[self.shown.sources.len()..]
            .iter()
            .filter(|source| source.is_err())
            .count();
        let stays = later.is_none_or(|later| {
            added(reckoning.game.board(), seen).all(|(cell, _)| later.get(cell).is_some())
        });
        let may_be_lost = !self.is_recorded
            && self.pending.iter().all(|entry| entry.typed.entry == Entry::Missing);
        let is_computer = reckoning.computer() == Some(mark);
        // Some programs fill the last cell themselves.
        let is_forced = reckoning.game.legal_moves().count() == 1;
        is_forced
            || (untyped < 2
                && (is_computer || (stays && (may_be_lost || !reckoning.has_typed(mark)))))
    }

    fn agree(&mut self, mut reckoning: Reckoning<'a>, at: usize) {
        let plies = reckoning.sources.len();
        if plies > self.shown.sources.len() {
            self.last_step = self.last_step.max(self.last_change);
            self.last_change = at;
            self.findings.extend([Check::Runs, Check::Board].map(Finding::pass));
            self.findings.extend((plies > 1).then(|| Finding::pass(Check::Turns)));
        }
        self.findings.extend(prompts::lost_twice(&reckoning).filter(|_| !self.is_lost));
        for refusal in reckoning.refusals.extract_if(.., |refusal| refusal.ply < plies) {
            self.refused.get_or_insert(refusal.check);
            self.retried.insert(refusal.ply);
            self.findings.extend((!self.is_lost).then(|| Finding::pass(refusal.check)));
        }
        self.settle(reckoning);
        self.is_lost &= !self.may_recover;
    }

    /// Takes up a game whose beginning is not in the transcript.
    fn joins_late(&mut self, seen: &Board, line: usize, earlier: &[Event]) -> bool {
        let is_first = !self.is_recorded
            && mark_count(seen) > 2
            && earlier.iter().all(|event| event.as_board().is_none());
        let Some(game) = Mark::BOTH
            .into_iter()
            .filter(|_| is_first)
            .find_map(|first| Game::from_board(seen, first).ok())
        else {
            return false;
        };
        self.shows_starter = false;
        self.findings.push(Fault::JoinedLate.clouds(Check::Board, line).seeing(seen));
        self.settle(Reckoning {
            sources: vec![Err(line); game.moves().len()],
            game,
            refusals: Vec::new(),
        });
        true
    }

    fn disagree(
        &mut self,
        mut nearest: Reckoning<'a>,
        seen: &Board,
        line: usize,
        later: Option<&Board>,
        rubric: &Rubric,
    ) {
        let is_untyped = nearest.computer().is_some() || nearest.is_unechoed();
        if nearest.game.outcome().is_over()
            && is_untyped
            && retains(nearest.game.board(), seen)
            && !self.is_lost
        {
            self.played_on = Some(line);
        } else {
            let (before, passed_over) = (&self.shown, self.passed_over(seen, line));
            let mismatch =
                blame::Mismatch { before, expected: &nearest, seen, later, line, passed_over };
            let (finding, lasts) = (mismatch.finding(rubric), mismatch.lasts());
            self.may_recover &= self.is_lost || !lasts;
            self.lose(finding);
        }
        nearest.refusals.clear();
        self.settle(nearest);
    }

    fn lose(&mut self, finding: Option<Finding>) {
        self.findings.extend(finding.filter(|_| !self.is_lost));
        self.is_lost = true;
    }

    fn settle(&mut self, reckoning: Reckoning<'a>) {
        self.now = reckoning.clone();
        self.shown = reckoning;
        self.pending.clear();
    }
}

/// Who began, by the first board that only one of the players can have begun.
fn starter(round: &Round) -> Option<Mark> {
    round.events.iter().filter_map(Event::as_board).find_map(|board| {
        let mut possible =
            Mark::BOTH.into_iter().filter(|&first| Game::from_board(board, first).is_ok());
        possible.next().filter(|_| possible.next().is_none())
    })
}
