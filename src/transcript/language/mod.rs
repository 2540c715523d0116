//! What a program's words mean, as far as a game needs: results, questions and their answers.
//!
//! The words themselves are data, in `words.toml` and in an assignment's `[words]` table.

mod choices;
mod claim;
mod commands;
mod question;
mod score;
mod sentence;
mod vocabulary;

pub use choices::Choice;
pub use claim::{Phrase, Subject};
pub use question::{Aside, Question, Topic};
pub use sentence::{NONE, PROMPT_ENDS, Sentence, Token, drawn_mark, has_words, mark_in};
pub use vocabulary::{Sense, Senses, Vocabulary};
