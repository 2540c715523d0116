//! Whether the prompts name the player whose turn it is.

use super::fault::Fault;
use super::finding::Finding;
use super::reckoning::{Reckoning, Typed};
use super::{Course, Status};
use crate::assignment::marking::Check;
use crate::game::Mark;

/// A prompt that named a mark, for a move that then showed.
pub(super) struct Address {
    line: usize,
    mover: Mark,
    is_right: bool,
    is_retry: bool,
}

pub(super) fn addresses(course: &Course) -> Vec<Address> {
    let reckoning = &course.shown;
    let typed = reckoning
        .sources
        .iter()
        .enumerate()
        .filter(|_| course.findings.iter().all(|finding| finding.status == Status::Pass));
    let address = |(ply, source): (usize, &Result<Typed, usize>)| {
        let (entry, mover) = (source.ok()?, reckoning.mover(ply));
        Some(Address {
            line: entry.line,
            mover,
            is_right: entry.typed.addressed? == mover,
            is_retry: course.retried.contains(&ply),
        })
    };
    typed.filter_map(address).collect()
}

/// Two turns that are lost in a row leave the boards right, and show only in the prompt between them.
pub(super) fn lost_twice(reckoning: &Reckoning) -> Option<Finding> {
    let asked = |entry: Typed| entry.typed.addressed.filter(|_| entry.typed.is_usual);
    reckoning.refusals.array_windows().find_map(|[first, second]| {
        let mover = reckoning.mover(first.ply);
        let made = reckoning.sources.get(first.ply)?.ok()?;
        let turns = [first.entry, second.entry, made].map(asked);
        (first.ply == second.ply && turns == [mover, mover.other(), mover].map(Some)).then(|| {
            Fault::TurnLost(first.described(), mover).fails(Check::Turns, second.entry.line)
        })
    })
}

/// Some programs name the wrong player throughout, which is only wording. One prompt that is wrong
/// where the others are right tells the players that the turn is somebody else's.
pub(super) fn misaddressed(addresses: &[Address]) -> Option<Finding> {
    let mut wrong = addresses.iter().filter(|address| !address.is_right);
    let lone = wrong.next().filter(|_| wrong.next().is_none())?;
    let is_usually_right = |mover| {
        addresses.iter().any(|address| {
            address.is_right && address.mover == mover && (address.is_retry || !lone.is_retry)
        })
    };
    let is_a_slip = is_usually_right(lone.mover)
        && addresses.iter().any(|address| address.is_right && address.mover != lone.mover);
    is_a_slip.then(|| Fault::WrongPlayerAsked(lone.mover).fails(Check::Turns, lone.line))
}
