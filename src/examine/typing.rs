//! The ways in which a program may want a move typed.

use super::bench::Bench;
use crate::notation::{Notation, Written};
use crate::transcript::language::Sense;
use crate::transcript::{Names, Transcript};

/// A move's spelling. In a pattern, `1` and `2` are its first and second number, `a` and `A` its
/// letter, and a line break parts two answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Typing {
    Number,
    Pair(&'static str),
    Square(&'static str),
    Names(Names),
}

const PAIRS: [&str; 8] = ["1 2", "1\n2", "1,2", "12", "1, 2", "(1,2)", "[1,2]", "1-2"];
const SQUARES: [&str; 9] = ["a1", "A1", "1a", "1A", "a 1", "A 1", "A\n1", "a\n1", "1\nA"];

impl Typing {
    /// Every typing, the likeliest for what a program has printed first.
    pub fn ranked(transcript: &Transcript, bench: &Bench) -> Vec<Typing> {
        let assigned = bench.assignment().game.notation;
        let prompt = transcript.last_words.iter().rfind(|line| !line.tokens.is_empty());
        let has = |sense| prompt.is_some_and(|prompt| prompt.has(sense));
        let text = prompt.map_or("", |prompt| &prompt.text);
        let shows = |example: &str| text.contains(example);
        let wants_both = has(Sense::Row) && has(Sense::Column)
            || shows("x,y")
            || shows("X,Y")
            || assigned.is_some_and(Notation::is_pair);
        let wants_one = prompt.is_some_and(|prompt| prompt.half().is_some());
        let own: Vec<Names> = Names::listed(&transcript.rows)
            .into_iter()
            .chain(bench.described.iter().cloned())
            .collect();
        let mut typings: Vec<Typing> = [Typing::Number]
            .into_iter()
            .chain(PAIRS.map(Typing::Pair))
            .chain(SQUARES.map(Typing::Square))
            .chain(own.iter().cloned().chain(Names::customary()).map(Typing::Names))
            .collect();
        typings.sort_by_key(|typing| match typing {
            Typing::Pair("1\n2") if wants_one => 0,
            Typing::Square("a1") if shows("a1") || shows("b2") => 0,
            Typing::Square("A1") if shows("A1") || shows("B2") => 0,
            Typing::Pair("1,2")
                if wants_both
                    && text
                        .split(',')
                        .skip(1)
                        .any(|rest| !rest.starts_with(' ') || rest.starts_with(" col")) =>
            {
                1
            }
            Typing::Pair(_) if wants_both => 2,
            Typing::Number => 3,
            Typing::Names(names) if own.contains(names) => 3,
            Typing::Pair("1 2" | "1\n2" | "1,2") | Typing::Square("a1" | "A1") => 4,
            _ => 5,
        });
        typings
    }

    /// Moves that lie on the board however it is numbered.
    pub fn safe_moves(&self) -> Vec<Written> {
        match self {
            Typing::Number | Typing::Names(_) => [2, 4, 6, 8, 3, 7].map(Written::Number).into(),
            Typing::Pair(_) => [(1, 2), (2, 1), (1, 1), (2, 2)]
                .map(|(first, second)| Written::Pair(first, second))
                .into(),
            Typing::Square(_) => [(0, 2), (2, 1), (1, 1), (2, 2)]
                .map(|(letter, number)| Written::Square { letter, number })
                .into(),
        }
    }

    /// Whether it is so rare that a move which seems to work may be a coincidence.
    pub fn is_unusual(&self) -> bool {
        matches!(self, Typing::Square(_) | Typing::Names(_))
    }

    /// Whether a move can be told from others. Numbers that touch have room for one digit each.
    pub fn can_spell(&self, written: Written) -> bool {
        let Typing::Pair(pattern) = self else { return true };
        pattern.len() > 2 || self.keys(written)[0].len() == 2
    }

    /// The answers for a move off the board. Its good half is that of the `next` move, because a
    /// program may keep that half and ask only for the other again.
    pub fn keys_near(&self, off_board: Written, next: Written) -> Vec<String> {
        let mut keys = self.keys(off_board);
        if let (Typing::Names(_), [first, _]) = (self, &mut keys[..]) {
            *first = self.keys(next).remove(0);
        }
        keys
    }

    /// The answers that make up a move: one, or two if it is asked for in halves.
    pub fn keys(&self, written: Written) -> Vec<String> {
        let (pattern, first, second, letter) = match (self, written) {
            (Typing::Names(names), Written::Number(index)) => {
                return names.at(index).lines().map(str::to_owned).collect();
            }
            (&Typing::Pair(pattern), Written::Pair(first, second)) => (pattern, first, second, 0),
            (&Typing::Square(pattern), Written::Square { letter, number }) => {
                (pattern, number, 0, letter)
            }
            (
                _,
                Written::Number(first)
                | Written::Pair(first, _)
                | Written::Square { number: first, .. },
            ) => ("1", first, 0, 0),
        };
        let spell = |c: char| match c {
            '1' => first.to_string(),
            '2' => second.to_string(),
            'a' | 'A' => char::from(c as u8 + letter).to_string(),
            _ => c.to_string(),
        };
        pattern.lines().map(|half| half.chars().map(spell).collect()).collect()
    }
}
