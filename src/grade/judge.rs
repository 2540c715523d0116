//! Everything that one transcript shows.

use super::contrast::Closings;
use super::ending::Ending;
use super::fault::Fault;
use super::finding::Finding;
use super::opening::{self, Tosses};
use super::prompts::{self, Address};
use super::wording::Occasions;
use super::{Course, PlayedGame, again, computer};
use crate::assignment::Assignment;
use crate::assignment::marking::Check;
use crate::game::Outcome;
use crate::transcript::{End, Entry, Round, Transcript};

#[derive(Default)]
pub(super) struct Judgement {
    pub findings: Vec<Finding>,
    pub games: Vec<PlayedGame>,
    pub has_finished_game: bool,
    occasions: Occasions,
    addresses: Vec<Address>,
    /// The check of what the grader typed to be refused in the latest game.
    refusal: Option<Check>,
}

/// Judges a transcript. `second` is when its run began, if it was recorded.
pub(super) fn judge(
    transcript: &Transcript,
    assignment: &Assignment,
    tosses: &mut Tosses,
    closings: &mut Closings,
    second: Option<u64>,
) -> Judgement {
    let rubric = &assignment.rubric;
    let mut judgement = Judgement::default();
    let mut previous: Option<&Round> = None;
    for round in &transcript.rounds {
        let before = previous.replace(round);
        if let Some(before) = before
            && let End::Again(again) = before.end
        {
            let answered = again::answered(again, before, round, transcript);
            judgement.findings.extend(judgement.after_the_game(answered));
            if again::is_spoiled(before, round) {
                continue;
            }
        }
        let course = Course::follow(round, transcript.is_recorded, rubric);
        let is_a_sequel = before.is_some() && transcript.is_recorded;
        let earlier = judgement.findings.len();
        judgement.add(round, &course, assignment, is_a_sequel, closings);
        if transcript.strange_move.is_some() || (transcript.is_fragment && round.is_open()) {
            judgement.findings[earlier..].iter_mut().for_each(Finding::doubt);
        }
        // Later games of a run may take turns to begin, which is not chance.
        if !is_a_sequel {
            tosses.add(round, &course, second);
        }
    }
    judgement.findings.extend(prompts::misaddressed(&judgement.addresses));
    judgement.findings.extend(numbering(transcript, assignment));
    if rubric.counts(Check::Wording) || rubric.require.contains(&Check::Wording) {
        judgement.findings.extend(judgement.occasions.findings(assignment, transcript));
    }
    judgement
}

impl Judgement {
    /// A refused entry may lie unread until the question about another game.
    fn after_the_game(&self, mut finding: Option<Finding>) -> Option<Finding> {
        if let (Some(finding), Some(check)) = (&mut finding, self.refusal) {
            finding.charge_to(check);
        }
        finding
    }

    fn add(
        &mut self,
        round: &Round,
        course: &Course,
        assignment: &Assignment,
        is_a_sequel: bool,
        closings: &mut Closings,
    ) {
        let (setup, is_recorded) = (&assignment.game, course.is_recorded);
        let ending = Ending::of(round, course, &assignment.rubric);
        let mut findings = [course.findings.clone(), ending.findings()].concat();
        // The grader provoked whatever goes wrong after a refusal or in a second game, unless it
        // goes wrong in plain games too.
        let refusal = course.refused.or(course.now.refusals.first().map(|refusal| refusal.check));
        let has_text = round.moves().any(|typed| typed.entry == Entry::Text);
        self.refusal = has_text.then_some(Check::Text).or(refusal).filter(|_| is_recorded);
        if let Some(check) =
            refusal.or(is_a_sequel.then_some(Check::Replay)).filter(|_| is_recorded)
        {
            findings.iter_mut().for_each(|finding| finding.charge_to(check));
        }
        findings.extend(computer::finding(course, setup.opponent, is_recorded));
        if course.is_guesswork() {
            findings.iter_mut().for_each(Finding::doubt);
        }
        findings.extend(opening::findings(round, course, setup, is_recorded && !is_a_sequel));
        let (moves, outcome) = (ending.game.moves(), ending.game.outcome());
        if ending.is_finished() && !course.has_gone_wrong() {
            findings.extend(self.after_the_game(again::unasked(
                round,
                setup.another_round,
                is_recorded,
            )));
            closings.add(round, outcome);
            let computer_won = course.computer().map(Outcome::Win) == Some(outcome);
            self.occasions.add(round, outcome, computer_won, course.refused.is_some());
        }
        self.findings.extend(findings);
        self.addresses.extend(prompts::addresses(course));
        self.has_finished_game |= ending.is_finished();
        self.games.extend((!moves.is_empty()).then(|| PlayedGame { moves: moves.into(), outcome }));
    }
}

/// Whether the cells are numbered as assigned.
fn numbering(transcript: &Transcript, assignment: &Assignment) -> Option<Finding> {
    if let Some(line) = transcript.strange_move {
        return Some(Fault::StrangeMoves.clouds(Check::Board, line));
    }
    let assigned = assignment.game.notation.filter(|_| !assignment.rubric.any_notation)?.into();
    let used = transcript.conventions.numbering.filter(|&used| used != assigned)?;
    let mut events = transcript.rounds.iter().flat_map(|round| &round.events);
    let line = events.find(|event| event.as_move().is_some())?.line;
    Some(Fault::Misnumbered { used, assigned }.fails(Check::Board, line))
}
