//! A line of a program's text, as words.

use std::ops::Range;

use super::{Sense, Senses};
use crate::game::Mark;

/// A run of letters, or of digits, in lower case and without accents.
#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    /// Where it stands in its line, in bytes.
    pub span: Range<usize>,
    pub senses: Senses,
}

impl Token {
    pub fn is(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    pub fn number(&self) -> Option<u32> {
        self.text.parse().ok()
    }

    pub fn mark(&self) -> Option<Mark> {
        match self.text.as_str() {
            _ if self.is(Sense::Article) => None,
            "x" | "xs" => Some(Mark::X),
            "o" => Some(Mark::O),
            _ if self.is(Sense::X) => Some(Mark::X),
            _ => self.is(Sense::O).then_some(Mark::O),
        }
    }

    /// The parts of a word of plain letters: before one of them, that one, and after it.
    pub(super) fn around(&self, at: usize) -> [Token; 3] {
        let parts = [&self.text[..at], &self.text[at..=at], &self.text[at + 1..]];
        parts.map(|text| Token { text: text.into(), span: self.span.clone(), senses: self.senses })
    }
}

/// A line of text and its words.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
    senses: Senses,
}

impl Sentence {
    pub(super) fn new(text: String, tokens: Vec<Token>) -> Sentence {
        Sentence { senses: Senses::of(&tokens), text, tokens }
    }

    pub fn senses(&self) -> Senses {
        self.senses
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    pub fn has_any(&self, senses: &[Sense]) -> bool {
        self.senses.has_any(senses)
    }

    /// The one mark that the line names, if it names just one.
    pub fn sole_mark(&self) -> Option<Mark> {
        let mut marks = self.tokens.iter().filter_map(Token::mark);
        marks.next().filter(|&first| marks.all(|mark| mark == first))
    }

    /// [`Sense::Row`] or [`Sense::Column`], if the line speaks of one and not of the other.
    pub fn half(&self) -> Option<Sense> {
        match (self.has(Sense::Row), self.has(Sense::Column)) {
            (true, false) => Some(Sense::Row),
            (false, true) => Some(Sense::Column),
            _ => None,
        }
    }

    /// Whether it names the highest cell before this byte, as in `1-9`.
    pub fn gives_a_range_before(&self, end: usize) -> bool {
        self.tokens
            .iter()
            .any(|token| token.span.end <= end && matches!(token.number(), Some(8 | 9)))
    }

    pub fn gives_a_range(&self) -> bool {
        self.gives_a_range_before(self.text.len())
    }

    /// Whether it has no words but numbers and marks, like `>>` and `X:`.
    pub fn is_bare(&self) -> bool {
        !self.pattern().contains(char::is_alphabetic)
    }

    /// The wording without what changes from turn to turn: numbers, marks and punctuation. Of a
    /// line without words it is the signs that end a prompt.
    pub fn pattern(&self) -> String {
        self.pattern_before(self.text.len())
    }

    /// As [`Sentence::pattern`], for the part before this byte.
    pub fn pattern_before(&self, end: usize) -> String {
        let fixed = |token: &&Token| {
            token.span.end <= end
                && token.mark().is_none()
                && !token.text.starts_with(char::is_numeric)
        };
        let words: String =
            self.tokens.iter().filter(fixed).map(|token| token.text.as_str()).collect();
        if words.is_empty() { self.text[..end].matches(PROMPT_ENDS).collect() } else { words }
    }

    /// Whether the line ends as prompts do.
    pub fn ends_like_a_prompt(&self) -> bool {
        self.text.trim_end().ends_with(MAY_END_A_PROMPT)
    }

    /// Where the answer would start: after the last of the signs that end a prompt.
    pub fn after_prompt(&self) -> Option<usize> {
        let signed = self.text.rmatch_indices(MAY_END_A_PROMPT).next();
        let none = || self.text.starts_with(NONE).then_some(NONE.len());
        signed.map(|(at, end)| at + end.len()).or_else(none)
    }

    /// The text between a token and the one before it, or the start of the line.
    pub(super) fn gap_before(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.tokens[before].span.end);
        let end = self.tokens.get(index).map_or(self.text.len(), |token| token.span.start);
        self.text.get(start..end).unwrap_or("")
    }
}

/// The words of a line that are read. No message is longer.
const MAX_WORDS: usize = 400;

/// What Python prints for nothing: in an empty cell, or as the prompt of `input(print(..))`.
pub const NONE: &str = "None";

/// The signs that surely end a prompt.
pub const PROMPT_ENDS: [char; 3] = [':', '?', '>'];
/// Those and the signs that may, but also stand in rules and in other scripts' sentences.
const MAY_END_A_PROMPT: [char; 7] = [':', '?', '>', '=', '：', '？', '»'];

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    /// A character of a script that is written without spaces, or a drawn mark: a word in itself.
    Alone,
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open = None;
    for (at, c) in text.char_indices() {
        if tokens.len() > MAX_WORDS {
            break;
        }
        let drawn = drawn_mark(c).filter(|_| !c.is_alphabetic());
        let class = match c {
            '\u{300}'..='\u{36f}' => continue,
            _ if drawn.is_some() || (c >= '\u{2e80}' && c.is_alphabetic()) => Some(Class::Alone),
            _ if c.is_alphabetic() => Some(Class::Letter),
            _ => c.is_ascii_digit().then_some(Class::Digit),
        };
        // A capital after a small letter starts a word: `playerOne`.
        let is_a_hump = c.is_uppercase() && text[..at].ends_with(char::is_lowercase);
        if class.is_some() && (class != open || is_a_hump || class == Some(Class::Alone)) {
            tokens.push(Token { text: String::new(), span: at..at, senses: Senses::default() });
        }
        if let (Some(_), Some(token)) = (class, tokens.last_mut()) {
            token.text.extend(drawn.map_or(c, Mark::letter).to_lowercase().map(unaccented));
            token.span.end = at + c.len_utf8();
        }
        open = class;
    }
    tokens
}

/// The mark that a character pictures.
pub fn drawn_mark(c: char) -> Option<Mark> {
    match c {
        'х' | 'Х' | 'Ｘ' | '×' | '✕' | '✖' | '✗' | '✘' | '❌' | '❎' | '╳' => {
            Some(Mark::X)
        }
        'о' | 'О' | 'Ｏ' | '○' | '◯' | '〇' | '⭕' | '🅾' => Some(Mark::O),
        _ => Mark::from_letter(c),
    }
}

/// The mark that an answer is.
pub fn mark_in(answer: &str) -> Option<Mark> {
    answer.parse().ok().and_then(drawn_mark)
}

/// Whether two letters stand together that are not both marks.
pub fn has_words(text: &str) -> bool {
    let is_a_word = |run: &str| {
        run.chars().nth(1).is_some() && run != NONE && run.chars().any(|c| drawn_mark(c).is_none())
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_a_word)
}

fn unaccented(c: char) -> char {
    match c {
        'à'..='å' | 'ą' => 'a',
        'ç' | 'ć' => 'c',
        'è'..='ë' | 'ę' => 'e',
        'ì'..='ï' | 'ı' => 'i',
        'ñ' | 'ń' => 'n',
        'ò'..='ö' | 'ø' => 'o',
        'ù'..='ü' => 'u',
        'ё' => 'е',
        _ => c,
    }
}
