//! `ttt grade`: what it reads in a transcript, and what it makes of it.

#[path = "../common/mod.rs"]
mod common;

mod endings;
mod generated;
mod graded;
mod handouts;
mod oddities;
mod played;
mod reading;
mod rubric;
mod samples;
mod typing;
