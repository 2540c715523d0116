//! Finding what was typed, however a program asks for a move.

use crate::graded::grade;
use crate::samples::{X_WINS, blank, game, redrawn};

/// The text with each typed spot spelled in another way.
fn retyped(text: &str, spell: impl Fn(usize) -> String) -> String {
    (0..9).fold(text.to_owned(), |text, spot| {
        text.replace(&format!("spot: {spot}\n"), &format!("spot: {}\n", spell(spot)))
    })
}

/// Asserts that the typed moves are understood: x's win passes, and fails if one was not obeyed.
#[track_caller]
fn is_typed(opening: &str, spell: impl Fn(usize) -> String) {
    let sound =
        redrawn(&game(X_WINS), |cells| cells.iter().map(|cell| blank(cell) + "|").collect());
    let graded = |text: &str| grade(format!("{opening}{}x wins\n", retyped(text, &spell)));
    assert_eq!(graded(&sound).brief(), "pass");
    assert_eq!(graded(&sound.replace("spot: 4", "spot: 8")).failed(), ["board"]);
}

#[test]
fn cells_may_have_any_names_that_the_opening_lists() {
    let names = ["ul", "um", "ur", "ml", "mm", "mr", "dl", "dm", "dr"];
    is_typed(&format!("Moves: {}\n", names.join(", ")), |spot| names[spot].to_owned());
}

#[test]
fn squares_may_count_from_zero() {
    is_typed("", |spot| format!("{}{}", ["a", "b", "c"][spot / 3], spot % 3));
}

#[test]
fn cells_may_be_described_in_words() {
    let (rows, columns) = (["top", "middle", "bottom"], ["left", "centre", "right"]);
    is_typed("", |spot| format!("{} {}", rows[spot / 3], columns[spot % 3]));
    is_typed("", |spot| format!("{}\nColumn: {}", rows[spot / 3], columns[spot % 3]));
}

/// Asserts that the move is found after this prompt, so that a taken cell is seen to be refused.
#[track_caller]
fn is_asked_with(prompt: &str, complaint: &str) {
    let text = game(X_WINS).replace("spot: 3\n", &format!("spot: 0\n{complaint}3\n"));
    let graded = grade(text.replace("pick a spot: ", prompt) + "x wins\n");
    assert_eq!(graded.brief(), "pass", "{prompt}");
    assert_eq!(graded.check("occupied")["status"], "pass", "{prompt}");
}

#[test]
fn a_prompt_may_end_in_anything() {
    for prompt in ["pick from 0-8", "pick a spot (such as 4)", "give me a spot: "] {
        is_asked_with(prompt, &format!("Taken!\nPlayer o, {prompt}"));
    }
}

#[test]
fn another_try_may_be_asked_for_in_other_words() {
    for complaint in ["Taken!\nAnother spot: ", "Enter a different position\n", "Think harder.\n"] {
        is_asked_with("pick a spot: ", complaint);
    }
}

#[test]
fn a_column_is_not_taken_for_a_whole_move() {
    let ask = |column, row| format!("Enter the column: {column}\nEnter the row: {row}\n");
    let text =
        [ask(0, 0), "x . .\n. . .\n. . .\n".into(), ask(1, 0), "x o .\n. . .\n. . .\n".into()];
    let crash = ask(1, 3) + "Traceback (most recent call last):\nIndexError\n";
    assert_eq!(grade(text.concat() + &crash).failed(), ["range"]);
}

#[test]
fn pythons_none_may_be_the_prompt() {
    is_typed("", |spot| format!("\nNone{} {}", spot / 3, spot % 3));
}

#[test]
fn either_half_of_a_move_may_be_tried_again_on_a_line_of_its_own() {
    let halves = |spot| format!("\nRow: {}\nColumn: {}", spot / 3 + 1, spot % 3 + 1);
    let sound = retyped(&game(X_WINS), halves) + "x wins\n";
    for half in ["Row: ", "Column: "] {
        let retried =
            sound.replacen(&format!("{half}2"), &format!("{half}4\nWrong, try again:\n2"), 1);
        let graded = grade(retried);
        assert_eq!((graded.verdict(), graded.outcomes()), ("pass", vec!["x"]), "{graded:?}");
    }
}

#[test]
fn the_choices_in_a_prompt_are_no_row_of_the_board() {
    let halves = |spot: usize| format!("{}\nWhich column?(0,1,2)= {}", spot / 3, spot % 3);
    let text = retyped(&game(X_WINS), halves).replace("pick a spot:", "which row?(0,1,2)=");
    assert_eq!(grade(text + "x wins\n").brief(), "pass");
}

#[test]
fn a_refusal_is_not_taken_for_the_computers_move() {
    let text = "Move: 2 2\n. . o\n. x .\n. . .\nMove: 1 3\nTaken!\nMove: 1 1\nx . o\n. x .\no . .\n\
        Move: 3 3\nx . o\n. x .\no . x\nYou win\n";
    let graded = grade(text);
    assert_eq!(graded.brief(), "pass");
    assert_eq!(graded.check("occupied")["status"], "pass");
}

#[test]
fn a_countdown_was_not_typed() {
    let text = game("031485").replace("Player o, pick a spot: 3", "Computer\n3\r2\r1");
    let text = text.replace("Player o, pick a spot: ", "Computer\n3\r2\r1\nI take ");
    assert_eq!(grade(text + "I win\n").brief(), "pass");
}

#[test]
fn the_choices_in_a_last_prompt_are_no_answer() {
    let text = game(X_WINS) + "Player o, pick a spot: ";
    assert_eq!(grade(text.replace("spot:", "spot (0, 1 or more)")).failed(), ["win"]);
    assert_eq!(
        grade(text.replace("Player o, pick a spot:", "Pick a spot for o")).failed(),
        ["win"]
    );
}

#[test]
fn a_pair_may_touch_its_prompt_or_have_none() {
    let framed = redrawn(&game(X_WINS), |cells| format!("| {} |", blank(&cells.join(" "))));
    let text = retyped(&framed, |spot| format!("{} {}", spot / 3, spot % 3));
    for prompt in ["Your move", ""] {
        let taken = format!("{prompt}0 0\nTaken!\n{prompt}1 0");
        let text = text.replace("Player o, pick a spot: 1 0", &taken);
        let text =
            text.replace("Player o,", "Player x,").replace("Player x, pick a spot: ", prompt);
        let graded = grade(text + "x wins\n");
        assert_eq!(graded.brief(), "pass", "{prompt}");
        assert_eq!(graded.check("occupied")["status"], "pass", "{prompt}");
    }
}

#[test]
fn two_turns_lost_in_a_row_show_in_the_prompts() {
    let asked = |second: &str| {
        let refused =
            format!("spot: 0\nNo!\nPlayer {second}, pick a spot: 9\nNo!\nPlayer o, pick a spot: 3");
        grade(game(X_WINS).replace("spot: 3", &refused) + "x wins\n")
    };
    assert_eq!(asked("o").brief(), "pass");
    assert_eq!(asked("x").failed(), ["turns"]);
}
