//! Putting a program whose dialogue is known through all its games.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::bench::Bench;
use super::dossier::Dossier;
use super::explore::{Explorer, Lesson, Progress};
use super::pace::SLEEPY;
use super::play::{Played, play};
use super::probe::Dialogue;
use super::run::{Appetite, Halt};
use super::scenario::{Goal, Opening, Scenario, other_openings, scenarios};
use super::session::{clock, locked};
use crate::assignment::Opponent;
use crate::assignment::marking::Check;
use crate::game::Outcome;
use crate::process::confined::{Limits, Pause};
use crate::process::jobs;
use crate::strategy::{Builtin, Seed};
use crate::text::listed;
use crate::transcript::language::Topic;

/// A program that sleeps between moves is run many times at once: once for each such span that it
/// slept in a game.
const SLEEP_PER_RUN: Duration = Duration::from_millis(100);
const MAX_RUNS_AT_ONCE: usize = 48;
/// The memory that those runs share. A run's libraries count again in each, so less is really used.
const SHARED_BYTES: u64 = 1 << 30;

/// Games against a computer that are played at once learn nothing from each other.
const MAX_EXPLORED_AT_ONCE: usize = 12;

const CLEARED_RESULT: &str = "The program clears the screen straight after it announces a result, \
    so a player may never see it. Play one game to check.";

pub(super) struct Table<'a> {
    bench: &'a Bench<'a>,
    dialogue: &'a Dialogue,
    explorer: Mutex<Explorer>,
    /// The checks in whose scenarios it has hung. Seeing that again would only take time.
    spun: Mutex<BTreeSet<Check>>,
    /// Held by the one run that has outgrown its share of the memory.
    headroom: Mutex<()>,
}

impl<'a> Table<'a> {
    pub fn new(bench: &'a Bench<'a>, dialogue: &'a Dialogue, seed: Seed) -> Table<'a> {
        let tests_rules = bench.assignment().game.opponent == Opponent::Computer(Builtin::FiveRule);
        Table {
            bench,
            dialogue,
            explorer: Mutex::new(Explorer::new(seed, tests_rules)),
            spun: Mutex::default(),
            headroom: Mutex::default(),
        }
    }

    pub fn play(&self, dossier: &mut Dossier) -> Result<(), Halt> {
        let assignment = self.bench.assignment();
        let had_a_choice = self.dialogue.opening.iter().any(|step| step.topic == Topic::Opponent);
        if had_a_choice && !self.dialogue.has_computer {
            dossier.sheet.note("Only the game for two people was played.".to_owned());
        }
        // Advice comes last, so that a program that hangs on it takes no time from the points.
        let text_counts = assignment.rubric.counts(Check::Text);
        let (main, advice): (Vec<_>, Vec<_>) = scenarios(assignment, self.dialogue)
            .into_iter()
            .partition(|scenario| scenario.check != Check::Text || text_counts);
        self.play_each(&main, dossier)?;
        self.explore(dossier)?;
        let unreached = locked(&self.explorer).unreached();
        if self.dialogue.has_computer && !unreached.is_empty() {
            let reason =
                format!("No game came to a position that calls for {}.", listed(unreached, "or"));
            dossier.sheet.leave_unseen(Check::Computer, reason);
        }
        match self.play_each(&advice, dossier) {
            Ok(_) | Err(Halt::OutOfTime(_)) => Ok(()),
            Err(halt) => Err(halt),
        }
    }

    fn runs_at_once(&self) -> NonZeroUsize {
        let Appetite { idle, resident_bytes } = self.dialogue.appetite;
        let spans = (idle.as_millis() / SLEEP_PER_RUN.as_millis()) as usize;
        // A whole game may take a quarter more than the short one did.
        let fitting = (SHARED_BYTES / (resident_bytes + resident_bytes / 4).max(1)) as usize;
        let runs = if idle < SLEEPY { 1 } else { spans.min(fitting) };
        NonZeroUsize::new(runs.min(MAX_RUNS_AT_ONCE)).unwrap_or(NonZeroUsize::MIN)
    }

    /// Plays within a share of the memory and, if that is too little, again with the usual limit.
    fn play_one(&self, scenario: &Scenario) -> Result<Played, Halt> {
        let within = |resident_bytes| {
            let limits = Limits { resident_bytes, ..Limits::PROGRAM };
            let play = |limits| play(self.bench, self.dialogue, scenario, &self.explorer, limits);
            self.bench.pace.run(limits, play)
        };
        let usual = Limits::PROGRAM.resident_bytes;
        let share = usual.min(SHARED_BYTES / self.runs_at_once().get() as u64);
        match within(share)? {
            played if played.run.pause == Pause::OutOfMemory && share < usual => {
                let _alone = locked(&self.headroom);
                within(usual)
            }
            played => Ok(played),
        }
    }

    fn has_spun(&self, check: Check) -> bool {
        locked(&self.spun).contains(&check)
    }

    fn play_each(
        &self,
        scenarios: &[Scenario],
        dossier: &mut Dossier,
    ) -> Result<Vec<Lesson>, Halt> {
        let work = |index: usize| {
            let scenario =
                Some(&scenarios[index]).filter(|scenario| !self.has_spun(scenario.check))?;
            Some((scenario, self.play_one(scenario)))
        };
        let mut lessons = Vec::new();
        let take = |result| {
            match result {
                Some((scenario, Ok(played))) => {
                    lessons.extend(self.take(scenario, played, dossier))
                }
                Some((_, Err(halt))) => return ControlFlow::Break(halt),
                None => {}
            }
            ControlFlow::Continue(())
        };
        let end = jobs::in_order(scenarios.len(), self.runs_at_once(), || &work, take);
        end.break_value().map_or(Ok(lessons), Err)
    }

    fn take(&self, scenario: &Scenario, played: Played, dossier: &mut Dossier) -> Option<Lesson> {
        if played.run.pause == Pause::Spinning {
            locked(&self.spun).insert(scenario.check);
        }
        if let Some(advice) = played.advice {
            dossier.sheet.note(advice);
        }
        if !self.bench.may_pause && played.run.clears_a_result() {
            dossier.sheet.refer(CLEARED_RESULT.to_owned());
        }
        dossier.add(&scenario.name, played.run);
        let (game, computer) = played.game?;
        let is_new = computer.is_some_and(|computer| locked(&self.explorer).learn(&game, computer));
        let is_draw = game.outcome() == Outcome::Draw;
        Some(Lesson { computer_began: Some(game.first()) == computer, is_new, is_draw })
    }

    /// Plays on while a computer shows something new, or a random start has not shown both sides.
    fn explore(&self, dossier: &mut Dossier) -> Result<(), Halt> {
        let mut progress = Progress::default();
        let others = other_openings(self.bench.assignment(), self.dialogue);
        let mut openings =
            [Opening::Usual].into_iter().chain(others.iter().map(|&(_, opening)| opening)).cycle();
        // The rest of the time is for the last game, and for advice.
        let soon = self.bench.deadline - self.bench.deadline.duration_since(Instant::now()) / 4;
        loop {
            let can_explore = self.dialogue.has_computer && !self.has_spun(Check::Computer);
            if !dossier.sheet.wants_more_openings() {
                if !can_explore || !progress.wants_more() {
                    return Ok(());
                }
                if progress.will_do() && Instant::now() >= soon {
                    dossier.sheet.note(format!(
                        "There was time to explore the computer for only {} games. A longer \
                        --time-limit might show a rare fault.",
                        progress.games()
                    ));
                    return Ok(());
                }
            }
            // A program that seeds its dice from the clock does the same all through one second.
            if progress.is_one_sided() && !(can_explore && progress.wants_the_same_side()) {
                let into_the_second = Duration::from_nanos(clock().subsec_nanos().into());
                thread::sleep(Duration::from_secs(1) - into_the_second);
            }
            let scenario = |opening| match can_explore {
                true => {
                    Scenario { opening, ..Scenario::new("explore", Check::Computer, Goal::Explore) }
                }
                false => Scenario::glance(),
            };
            let size = self.runs_at_once().get().min(MAX_EXPLORED_AT_ONCE);
            let batch: Vec<Scenario> = openings.by_ref().take(size).map(scenario).collect();
            let lessons = self.play_each(&batch, dossier)?;
            if lessons.is_empty() {
                return Ok(());
            }
            lessons.into_iter().for_each(|lesson| progress.add(lesson));
        }
    }
}
