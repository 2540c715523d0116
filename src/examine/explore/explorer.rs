//! Choosing the move that is likeliest to show something new of a computer.

use std::collections::{HashMap, HashSet};

use super::habits::Habits;
use super::sight::Sight;
use crate::game::{Board, Cell, Game, Mark};
use crate::strategy::five_rule::Rule;
use crate::strategy::{Dice, Seed};

/// A move that promises this share of the best may be made too, so that runs made at once differ.
const GOOD_ENOUGH: f64 = 0.9;

/// What the games against one computer have shown so far.
#[derive(Debug)]
pub(in crate::examine) struct Explorer {
    /// Each with whether the computer began.
    seen: HashSet<(bool, Sight)>,
    habits: Habits,
    tests_rules: bool,
    dice: Dice,
}

impl Explorer {
    pub fn new(seed: Seed, tests_rules: bool) -> Explorer {
        Explorer { seen: HashSet::new(), habits: Habits::default(), tests_rules, dice: seed.dice() }
    }

    /// The person's move that, by what the computer has done so far, leads to most that is new.
    pub fn choose(&mut self, game: &Game) -> Option<Cell> {
        let computer = game.next()?.other();
        let mut outlook = Outlook { explorer: self, computer, known: HashMap::new() };
        let mut imagined = game.clone();
        let promises: Vec<(Cell, f64)> =
            game.legal_moves().map(|cell| (cell, outlook.after(&mut imagined, cell))).collect();
        let best = promises.iter().map(|&(_, promise)| promise).fold(0.0, f64::max);
        let good = promises.into_iter().filter(|&(_, promise)| promise >= best * GOOD_ENOUGH);
        self.dice.pick(&good.map(|(cell, _)| cell).collect::<Vec<_>>())
    }

    /// Takes note of a game, and says whether it showed anything new.
    pub fn learn(&mut self, game: &Game, computer: Mark) -> bool {
        let before = self.seen.len();
        let mut so_far = Game::new(game.rules(), game.first());
        self.seen.extend(self.sights(&so_far, computer));
        for &cell in game.moves() {
            if so_far.next() == Some(computer) {
                self.habits.learn(&so_far, cell);
            }
            so_far.play(cell).expect("these moves were legal before");
            self.seen.extend(self.sights(&so_far, computer));
        }
        self.seen.len() > before
    }

    /// The rules that no position has called for.
    pub fn unreached(&self) -> Vec<Rule> {
        let is_reached = |rule: Rule| {
            self.seen
                .iter()
                .any(|(_, sight)| matches!(*sight, Sight::Rule(seen, ..) if seen == rule))
        };
        Rule::ALL.into_iter().filter(|&rule| self.tests_rules && !is_reached(rule)).collect()
    }

    fn sights(&self, game: &Game, computer: Mark) -> impl Iterator<Item = (bool, Sight)> + use<> {
        let is_tested = self.tests_rules && game.next() == Some(computer);
        let decision = is_tested.then(|| Sight::of_rules(game)).flatten();
        let computer_began = game.first() == computer;
        let sights = decision.into_iter().chain(Sight::of_result(game, computer));
        sights.map(move |sight| (computer_began, sight))
    }
}

/// A search of all the ways in which one game can go on.
struct Outlook<'a> {
    explorer: &'a Explorer,
    computer: Mark,
    known: HashMap<Board, f64>,
}

impl Outlook<'_> {
    /// The worth of the new sights to be expected from this move on.
    fn after(&mut self, game: &mut Game, cell: Cell) -> f64 {
        game.play(cell).expect("the move is legal");
        let promise = self.known.get(game.board()).copied().unwrap_or_else(|| {
            let promise = self.here(game) + self.later(game);
            self.known.insert(game.board().clone(), promise);
            promise
        });
        game.undo();
        promise
    }

    fn here(&self, game: &Game) -> f64 {
        let sights = self.explorer.sights(game, self.computer);
        sights.filter(|sight| !self.explorer.seen.contains(sight)).map(|(_, new)| new.worth()).sum()
    }

    fn later(&mut self, game: &mut Game) -> f64 {
        if game.next() == Some(self.computer) {
            let replies = self.explorer.habits.foretell(game);
            replies.iter().map(|&cell| self.after(game, cell)).sum::<f64>() / replies.len() as f64
        } else {
            let moves: Vec<Cell> = game.legal_moves().collect();
            moves.into_iter().map(|cell| self.after(game, cell)).fold(0.0, f64::max)
        }
    }
}
