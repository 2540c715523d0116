//! Games drawn in generated styles, with and without a planted fault.

mod dice;
mod fault;
mod look;
mod medium;
mod program;
mod voice;

use crate::graded::{Graded, grade_all};
use dice::Dice;
use fault::Fault;
use medium::Medium;
use program::Program;

const SEEDS: u64 = 400;

struct Case {
    seed: u64,
    fault: Option<Fault>,
    medium: Medium,
    text: String,
}

impl Case {
    fn new(seed: u64, is_faulty: bool) -> Case {
        let mut dice = Dice::new(2 * seed + u64::from(is_faulty));
        let fault = is_faulty.then(|| dice.pick(&Fault::ALL));
        let medium = match dice.pick(&Medium::ALL) {
            Medium::Piped if fault.is_some_and(Fault::needs_echo) => Medium::Terminal,
            medium => medium,
        };
        let mut program = Program::any(&mut dice);
        let first_end = program.run(fault);
        let mut steps = program.steps;
        let is_cut_off = !is_faulty && dice.one_in(5);
        if is_cut_off {
            steps.truncate(first_end + dice.below(steps.len() - first_end + 1));
        }
        Case { seed, fault, medium, text: medium.text(&steps, is_cut_off, &mut dice) }
    }
}

/// Grades a case for each seed. None may get the `wrong` verdict, and nearly all must be decided.
fn graded_cases(is_faulty: bool, wrong: &str) -> Vec<(Case, Graded)> {
    let cases: Vec<Case> = (0..SEEDS).map(|seed| Case::new(seed, is_faulty)).collect();
    let graded = grade_all(&[], cases.iter().map(|case| &case.text));
    for (Case { seed, fault, text, .. }, graded) in cases.iter().zip(&graded) {
        assert_ne!(graded.verdict(), wrong, "seed {seed}, {fault:?}, {}\n{text}", graded.brief());
    }
    assert_share("decided", 98, graded.iter().map(|graded| graded.verdict() != "review"));
    cases.into_iter().zip(graded).collect()
}

fn assert_share(what: &str, percent: usize, results: impl Iterator<Item = bool> + Clone) {
    let (good, all) = (results.clone().filter(|&is_good| is_good).count(), results.count());
    println!("{good} of {all} {what}");
    assert!(good * 100 >= all * percent, "only {good} of {all} {what}");
}

#[test]
fn no_sound_game_fails() {
    graded_cases(false, "fail");
}

#[test]
fn no_faulty_game_passes_and_the_fault_counts_against_its_own_check() {
    let cases = graded_cases(true, "pass");
    // Without what was typed, a lost turn cannot be told from a second move.
    let echoed = cases.iter().filter(|(case, _)| case.medium != Medium::Piped);
    let is_blamed =
        |(case, graded): &(Case, Graded)| graded.failed() == [case.fault.unwrap().check()];
    assert_share("fail just their own check", 96, echoed.map(is_blamed));
}
