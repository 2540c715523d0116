//! Sound programs with odd habits, and the faults that such habits must not hide.

use crate::graded::grade;
use crate::samples::{DRAW, X_WINS, blank, game, redrawn};

/// Asserts that x's win passes, and that it fails `win` if it is credited to the other player.
#[track_caller]
fn is_read(game: &str, right: &str, wrong: &str) {
    assert_eq!(grade(format!("{game}{right}\n")).brief(), "pass", "{game}");
    assert_eq!(grade(format!("{game}{wrong}\n")).failed(), ["win"], "{game}");
}

#[test]
fn any_sign_may_part_the_cells() {
    for bar in ["⏐", "█", "/", " I "] {
        let row = |cells: &[&str]| cells.iter().map(|cell| blank(cell) + bar).collect();
        is_read(&redrawn(&game(X_WINS), row), "x wins", "o wins");
    }
    is_read(&redrawn(&game(X_WINS), |cells| cells.join("-")), "x wins", "o wins");
}

#[test]
fn a_mark_may_be_any_letter_or_go_by_its_shape() {
    let with_y = redrawn(&game(X_WINS), |cells| cells.join("|").replace('o', "Y"));
    is_read(&with_y.replace("Player o", "Player Y"), "Player x wins", "Player Y wins");
    is_read(&game(X_WINS), "Crosses win", "Noughts win");
}

#[test]
fn words_may_run_on_from_the_last_row() {
    for gap in [" ", " | ", "\t"] {
        let text = redrawn(&game(X_WINS), |cells| cells.join(gap) + " ");
        let text = text.replace(" \nPlayer", " Player");
        is_read(text.trim_end_matches('\n'), "Player x wins", "Player o wins");
    }
}

#[test]
fn a_mark_in_every_prompt_names_neither_player() {
    let prompts = game(X_WINS).replace("Player x,", "Player 1,").replace("Player o,", "Player 2,");
    is_read(&prompts.replace("a spot", "a spot such as X"), "Player 1 wins", "Player 2 wins");
}

#[test]
fn a_count_of_wins_is_no_result() {
    let score = "Player x has 1 wins\nPlayer o has 0 wins";
    assert_eq!(grade(format!("{}A tie\n{score}\n", game(DRAW))).brief(), "pass");
    is_read(&game(X_WINS), &format!("x won\n{score}"), &format!("o won\n{score}"));
}

#[test]
fn a_question_that_follows_a_no_fails_replay() {
    let round = format!("Choose your mark, x or o: x\n{}x wins\nAgain? (y/n) n\n", game(X_WINS));
    assert_eq!(grade(&round).brief(), "pass");
    assert_eq!(grade(format!("{round}Choose your mark, x or o: ")).failed(), ["replay"]);
    assert_eq!(grade(format!("{round}$ ./game\nChoose your mark, x or o: ")).verdict(), "review");
}

#[test]
fn a_refusal_that_ends_the_game_fails() {
    let given_up = game("03") + "Player x, pick a spot: 3\nTaken!\nPlay again? (y/n) y\n";
    assert_eq!(grade(given_up + &game(X_WINS) + "x wins\n").failed(), ["occupied"]);
}

#[test]
fn a_crash_is_called_by_its_name() {
    let crash = "Player x, pick a spot: 9\nTraceback (most recent call last):\nKeyError: 9\n";
    let graded = grade(game("03") + crash);
    assert!(graded.check("range")["message"].as_str().unwrap().contains("KeyError"), "{graded:?}");
}

#[test]
fn a_result_that_a_loop_repeats_is_still_a_result() {
    is_read(&game(X_WINS), &"x wins\n".repeat(9), &"o wins\n".repeat(9));
}

#[test]
fn a_bare_prompt_for_a_tenth_move_is_told_from_a_shells() {
    let full = game(DRAW).replace("spot: ", "spot\n>>> ");
    assert_eq!(grade(format!("{full}Player o, pick a spot\n>>> ")).failed(), ["draw"]);
    assert_eq!(grade(format!("{full}A draw\n>>> ")).brief(), "pass");
}

#[test]
fn a_draw_that_is_called_in_passing_goes_to_review() {
    let text = game(DRAW).replace("Player o, pick a spot: 4", "A draw\nPlayer o, pick a spot: 4");
    assert_eq!(grade(text + "A draw\n").brief(), "review: draw unclear at 16");
}

#[test]
fn another_try_may_follow_a_complaints_full_stop() {
    let text = game(X_WINS).replace("spot: 3\n", "spot: 0\nThat is taken. 3\n");
    let graded = grade(text + "x wins\n");
    assert_eq!((graded.verdict(), &graded.check("occupied")["status"]), ("pass", &"pass".into()));
}

#[test]
fn another_try_may_have_a_prompt_of_its_own_below_the_complaint() {
    let retried = "spot: 0\nThat is taken.\nChoose another box: -1\n";
    let text = game(X_WINS).replace("spot: 3\n", retried) + "x wins\n";
    assert_eq!(grade(text).failed(), ["range"]);
}

#[test]
fn an_empty_row_may_be_a_line_of_spaces() {
    let row = |cells: &[&str]| cells.iter().map(|cell| blank(cell) + "  ").collect();
    is_read(&redrawn(&game(X_WINS), row), "x wins", "o wins");
}

#[test]
fn a_board_that_is_shown_off_before_the_game_is_no_game() {
    let rules =
        "0 o 2\n3 4 5\n6 7 8\nFor that spot, type 1\n0 1 2\n3 4 x\n6 7 8\nFor that, type 5\n";
    is_read(&format!("{rules}{}", game(X_WINS)), "x wins", "o wins");
    is_read(&format!("For example:\nx o x\no x o\n6 7 x\n{}", game(X_WINS)), "x wins", "o wins");
}

#[test]
fn a_full_board_is_a_draw_unless_a_winner_is_named() {
    assert_eq!(grade(game(DRAW) + "The board is full\n").brief(), "pass");
    is_read(&(game("012365874") + "No more spaces\n"), "x wins", "o wins");
}

#[test]
fn free_cells_may_stand_between_bars_of_their_own() {
    let cell = |cell: &&str| match blank(cell).trim() {
        "" => format!("|{cell}|  "),
        mark => format!(" {mark}   "),
    };
    is_read(&redrawn(&game(X_WINS), |cells| cells.iter().map(cell).collect()), "x wins", "o wins");
}

#[test]
fn a_board_of_the_free_cells_is_no_new_game() {
    let text = redrawn(&game(X_WINS), |cells| blank(&cells.join(" | ")));
    let listed = text.replace("Player o", "Free:\n  | 1 | 2\n  | 4 | 5\n6 | 7 | 8\nPlayer o");
    is_read(&listed, "x wins", "o wins");
}

#[test]
fn a_zero_may_be_both_o_and_the_first_cells_label() {
    for spots in ["31405", "30415", "03142"] {
        let text = redrawn(&game(spots), |cells| cells.join(" | ").replace('o', "0"));
        is_read(&text, "x wins", "0 wins");
    }
}

#[test]
fn a_name_says_more_than_the_word_player() {
    let text = game(X_WINS).replace("Player x", "Ann").replace("Player o", "Bo");
    let names = "First name: Ann\nSecond name: Bo\n".to_owned();
    is_read(&(names + &text), "Player won: Ann", "Player won: Bo");
}

#[test]
fn a_computer_may_have_a_name() {
    let mut text = game("031485");
    for spot in ["3", "4", "5"] {
        text = text.replace(&format!("Player o, pick a spot: {spot}"), "Hal thinks");
    }
    assert_eq!(grade(format!("{text}Hal wins\n")).brief(), "pass");
    assert_eq!(grade(format!("{text}Ann wins\n")).verdict(), "review");
    assert_eq!(grade(format!("Your name: Ann\n{text}Ann wins\n")).failed(), ["win"]);
}

#[test]
fn a_heading_shows_a_column_that_stays_empty() {
    let spaced = redrawn(&game("02356"), |cells| format!("- {}", blank(&cells.join("  "))));
    let mut rows = ["  a  b  c\n1", "2", "3"].into_iter().cycle();
    let label = |part: &str| match part.strip_suffix('-') {
        Some(before) => format!("{before}{}", rows.next().unwrap()),
        None => part.to_owned(),
    };
    is_read(&spaced.split_inclusive('-').map(label).collect::<String>(), "x wins", "o wins");
}

#[test]
fn a_player_called_x_may_draw_o() {
    let text = game("031485").replace("Player x, pick", "Player y is up\nPick");
    let text = text.replace("Player o, pick", "Player x is up\nPick");
    assert_eq!(grade(text + "Player x wins\n").verdict(), "review");
}

#[test]
fn the_marks_may_be_words() {
    let text = game(X_WINS).replace("Player x", "Ann").replace("Player o", "Bo");
    let row = |cells: &[&str]| cells.join(" | ").replace('o', "Bo").replace('x', "Ann");
    let text = redrawn(&text, row);
    assert_eq!(grade(format!("{text}Ann wins\n")).brief(), "pass");
    assert_eq!(grade(format!("{text}A draw\n")).failed(), ["win"]);
}

#[test]
fn the_edge_of_a_frame_does_not_make_two_columns_three() {
    let row = |cells: &[&str]| format!("1 | {} |\n  ---------", blank(&cells.join(" ")));
    is_read(&redrawn(&game("01346"), row), "x wins", "o wins");
}
