//! Results, and the question about another game.

use crate::{fails, marked, passes, with_status};

#[test]
fn a_question_about_quitting_and_an_answer_that_must_be_guessed() {
    passes(
        r#"
play()
while input("Do you want to quit? ") == "no":
    play()
"#,
    );
}

#[test]
fn a_no_that_is_ignored_fails_replay_alone() {
    let main = r#"
while True:
    play()
    input("Play again? (y/n) ")
"#;
    fails(main, &["replay"]);
}

#[test]
fn a_question_about_another_game_in_unknown_words_is_tried_both_ways() {
    passes("play()\nwhile input('Vielä? (y/n) ') == 'y':\n    play()");
}

#[test]
fn the_choice_of_an_opponent_is_not_the_question_about_another_game() {
    passes(
        r#"
while True:
    input("Type 1 to play the computer, or 2 to play another user: ")
    play()
    if input("Play again? (y/n) ") != "y":
        break
"#,
    );
}

#[test]
fn unknown_words_are_a_draw_only_if_no_win_ends_with_them() {
    let own_words = "plain = print\ndef print(*words):\n    plain(*(['Tasapeli'] if words == ('A draw',) else words))\n";
    passes(&format!("{own_words}play()"));
    let always = own_words.replace("'Tasapeli'", "") + "play()\nprint('Tasapeli')";
    if let Some(submission) = marked(&always) {
        assert_eq!(with_status(&submission, "unclear"), ["draw"]);
    }
}

#[test]
fn an_empty_row_that_hides_a_later_one_fails_win() {
    let main = r#"
class Hiding(list):
    def __iter__(self):
        board = sys._getframe(1).f_locals["board"]
        return iter(self[:2] if board[:3] == ["."] * 3 else self[:])
import sys
LINES = Hiding(LINES)
play()
"#;
    fails(main, &["win"]);
}

#[test]
fn a_diagonal_that_is_missed_when_the_centre_comes_last_fails_win() {
    let main = r#"
def watched(mark):
    cell = by_number(mark)
    LINES[7] = LINES[0] if cell == 4 else (2, 4, 6)
    return cell
play(ask=watched)
"#;
    fails(main, &["win"]);
}

#[test]
fn a_labelled_key_is_typed_and_not_its_label() {
    passes(
        r#"
play()
while (answer := input("Again? Yes(y)/No(n) ")) != "n":
    play() if answer == "y" else print("Wrong input")
"#,
    );
}

#[test]
fn a_crash_on_a_guessed_answer_is_not_held_against_the_program() {
    passes("play()\nwhile int(input('Play again? ')):\n    play()");
}

#[test]
fn a_draw_called_with_two_cells_free_is_found_against_a_computer() {
    let main = r#"
import random
play_against(
    lambda board, free: random.Random("".join(board)).choice(free),
    is_drawn=lambda board, mark: mark == "X" and "." not in board[:3] + board[4:6] + board[7:],
)
"#;
    fails(main, &["draw"]);
}

#[test]
fn a_result_that_is_cleared_at_once_goes_to_a_person() {
    for clear in [r"\x1b[H\x1b[2J", r"\x1bc"] {
        let Some(submission) = marked(&format!("play()\nprint('{clear}Goodbye')")) else { return };
        assert_eq!(submission["verdict"], "review");
        assert!(submission["notes"].to_string().contains("clears the screen"), "{submission:#}");
    }
}

#[test]
fn a_result_may_be_cleared_after_a_sleep_or_a_key() {
    passes(r"import time; play(); time.sleep(1); print('\x1b[2JGoodbye')");
    passes(r"play(); input('Press Enter to exit'); print('\x1b[2JGoodbye')");
}
