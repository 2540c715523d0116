//! Playing one scenario from the program's start to its end.

use std::sync::Mutex;

use super::afterwards::{self, Sequel};
use super::bench::Bench;
use super::explore::Explorer;
use super::player::Player;
use super::probe::Dialogue;
use super::run::{Halt, Run};
use super::scenario::{Goal, Opening, Scenario};
use super::session::{Session, locked};
use super::steer::toward_line;
use crate::game::{Cell, Game, Mark};
use crate::process::confined::Limits;
use crate::transcript::End;
use crate::transcript::language::{Sense, Topic};

/// A game has at most nine turns, and each may have to be typed twice.
const MAX_TURNS: usize = 18;

/// A scenario's run, and what playing it brought to light.
pub(super) struct Played {
    pub run: Run,
    /// The first game, and the computer's mark in it.
    pub game: Option<(Game, Option<Mark>)>,
    /// What to do about a question that could not be answered.
    pub advice: Option<String>,
}

impl AsRef<Run> for Played {
    fn as_ref(&self) -> &Run {
        &self.run
    }
}

/// One try at a scenario.
struct Take<'a> {
    player: Player<'a>,
    scenario: &'a Scenario,
    explorer: &'a Mutex<Explorer>,
}

pub(super) fn play(
    bench: &Bench,
    dialogue: &Dialogue,
    scenario: &Scenario,
    explorer: &Mutex<Explorer>,
    limits: Limits,
) -> Result<Played, Halt> {
    let mut spelling = 0;
    loop {
        let session = Session::start(bench, dialogue.conventions, limits)?;
        let (played, may_be_misspelt) = Take {
            player: Player { session, dialogue, opening: scenario.opening },
            scenario,
            explorer,
        }
        .play(spelling)?;
        spelling += 1;
        if !may_be_misspelt || spelling == afterwards::SPELLINGS {
            return Ok(played);
        }
    }
}

impl Take<'_> {
    /// Also says whether the answer about another game may have been misspelt.
    fn play(mut self, spelling: usize) -> Result<(Played, bool), Halt> {
        let mut first_game = None;
        let mut sequel =
            if self.player.open()? { Sequel::NewGame } else { Sequel::Over(End::Stuck) };
        let mut goals = self.scenario.goals.iter().peekable();
        while let (Sequel::NewGame, Some(goal)) = (&sequel, goals.next()) {
            let has_ended = self.play_game(goal)?;
            let course = self.player.session.course(true);
            first_game.get_or_insert((course.game().clone(), course.computer()));
            sequel = match has_ended {
                true => afterwards::go_on(&mut self.player, goals.peek().is_some(), spelling)?,
                false if self.player.is_at_a_move() => Sequel::Over(End::AwaitingMove),
                false => Sequel::Over(End::Cut),
            };
        }
        let end = match sequel {
            Sequel::NewGame => End::AwaitingMove,
            Sequel::Over(End::Stuck) if self.scenario.opening == Opening::Declined => End::Cut,
            Sequel::Over(ref end) => end.clone(),
            Sequel::Misspelt => End::Stuck,
        };
        let advice = (end == End::Stuck && self.player.session.is_waiting())
            .then(|| self.player.session.advice());
        Ok((
            Played { run: self.player.session.finish(end), game: first_game, advice },
            sequel == Sequel::Misspelt,
        ))
    }

    /// Plays toward a goal, and says whether the game came to an end, rightly or not.
    fn play_game(&mut self, goal: &Goal) -> Result<bool, Halt> {
        let rounds = self.player.session.transcript.rounds.len();
        let mut turn = 0;
        let mut slips = self.scenario.slips.iter().peekable();
        for _ in 0..MAX_TURNS + self.scenario.slips.len() {
            self.player.session.go_to_the_next_move()?;
            let has_moved_on = self.player.session.transcript.rounds.len() > rounds;
            let question = self.player.session.question(true);
            let asks_again = question.topic == Topic::Again && question.offers(Sense::Yes);
            let is_done = self.player.session.has_announced() || asks_again;
            let course = self.player.session.course(has_moved_on);
            if course.has_gone_wrong() {
                return Ok(false);
            }
            let game = course.game().clone();
            if has_moved_on
                || !self.player.session.is_waiting()
                || game.outcome().is_over()
                || (turn > 0 && is_done && !self.player.is_at_a_move())
            {
                return Ok(true);
            }
            let Some(cell) = self
                .choose(goal, &game)
                .filter(|_| self.scenario.turns.is_none_or(|turns| turn < turns))
            else {
                break;
            };
            match slips.next_if(|&&(at, _)| at <= turn) {
                Some(&(_, slip)) => {
                    let following = slips.peek().filter(|&&&(at, _)| at <= turn);
                    let next = following.and_then(|(_, slip)| slip.cell(&game));
                    self.player.slip(slip, &game, next.unwrap_or(cell))?
                }
                None => turn += usize::from(self.player.make(cell)?),
            }
        }
        Ok(false)
    }

    fn choose(&self, goal: &Goal, game: &Game) -> Option<Cell> {
        let planned = match goal {
            Goal::Moves(cells) => cells.iter().copied().find(|&cell| game.check(cell).is_ok()),
            Goal::Line(winner, line) => toward_line(game, *winner, line),
            Goal::Explore => locked(self.explorer).choose(game),
        };
        planned.or_else(|| game.legal_moves().next())
    }
}
