//! What a check's result means for the student.

use crate::assignment::marking::{Check, Points};
use crate::grade::{CheckResult, Evidence, Graded, Status, Verdict};

/// A check's status, with a failure that counts told apart from one that is only advice. The
/// gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Fail,
    Unclear,
    Advice,
    Unseen,
    Pass,
}

impl Standing {
    pub fn of(check: &CheckResult) -> Standing {
        match check.status {
            Status::Pass => Standing::Pass,
            Status::Fail if counts(check) => Standing::Fail,
            Status::Fail => Standing::Advice,
            Status::Unseen => Standing::Unseen,
            Status::Unclear => Standing::Unclear,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Standing::Fail => "fail",
            Standing::Unclear => "unclear",
            Standing::Advice => "advice",
            Standing::Unseen => "unseen",
            Standing::Pass => "pass",
        }
    }
}

/// Whether a check bears on the verdict.
pub fn counts(check: &CheckResult) -> bool {
    has_points(check) || check.id == Check::Runs
}

pub fn has_points(check: &CheckResult) -> bool {
    check.max_points > Points::ZERO
}

/// A check's points, unless it has none or they wait on a person's review.
pub fn settled_points(graded: &Graded, check: &CheckResult) -> Option<Points> {
    let is_open = matches!(check.status, Status::Unclear | Status::Unseen);
    let waits = graded.verdict == Verdict::Review && is_open;
    (has_points(check) && !waits).then_some(check.points)
}

/// Whether a person must look: at a review, or at a failure whose score may yet rise.
pub fn needs_a_person(graded: &Graded) -> bool {
    let is_unread = |check: &CheckResult| check.status == Status::Unclear && has_points(check);
    graded.verdict == Verdict::Review || graded.checks.iter().any(is_unread)
}

/// The checks that have something to show, the gravest first.
pub fn findings(graded: &Graded) -> Vec<(&CheckResult, &Evidence)> {
    let checks = graded.checks.iter();
    let mut found: Vec<_> =
        checks.filter_map(|check| Some((check, check.evidence.as_ref()?))).collect();
    found.sort_by_key(|(check, _)| Standing::of(check));
    found
}
