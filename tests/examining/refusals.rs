//! Typing what must be refused, and following the program afterwards.

use crate::{fails, marked, passes, with_status};

#[test]
fn a_move_in_two_prompts_that_repeat_one_at_a_time() {
    passes(
        r#"
def part(name):
    while (text := input(name + "? ")) not in ("0", "1", "2"):
        print("Out of range.")
    return int(text)
play(ask=lambda mark: part("Column") + 3 * part("Row"))
"#,
    );
}

#[test]
fn a_silent_wait_after_a_complaint_is_not_taken_for_a_lost_move() {
    passes(r#"play(complain=lambda: input("Invalid move "))"#);
}

#[test]
fn a_result_that_is_missed_after_a_retry_counts_against_the_refusal() {
    let main = r#"
all_lines, is_retry = LINES[:], []
def watched(mark):
    LINES[:] = [] if is_retry and is_retry.pop() else all_lines
    cell = by_number(mark)
    is_retry.append(not 0 <= cell < 9)
    return cell
play(ask=watched)
"#;
    fails(main, &["range"]);
}

#[test]
fn a_free_cell_that_is_always_refused_fails_range_alone() {
    for complain in ["None", "print('Invalid move.')"] {
        let main = format!(
            r#"
def up_to_eight(mark):
    return cell if (cell := by_number(mark)) < 8 else -1
play(ask=up_to_eight, complain=lambda: {complain})
"#
        );
        fails(&main, &["range"]);
    }
}

#[test]
fn a_square_whose_second_digit_is_ignored_fails_range() {
    for (digits, faults) in [("1:", &[][..]), ("1:2", &["range"]), ("-1:", &["range"])] {
        let main = format!(
            r#"
SQUARES = [letter + number for letter in "ABC" for number in "123"]
def by_square(mark):
    text = input("Your square, such as B2: ")
    square = text[:1] + text[{digits}]
    return SQUARES.index(square) if square in SQUARES else -1
play(ask=by_square)
"#
        );
        if let Some(submission) = marked(&main) {
            assert_eq!(with_status(&submission, "fail"), faults, "{digits}");
            assert_ne!(submission["verdict"], "review", "{digits}");
        }
    }
}

#[test]
fn a_number_that_is_offered_as_a_command_is_not_off_the_board() {
    passes(
        r#"
print("Type 10 to throw in the towel.")
input("Your name: ")
def with_commands(mark):
    text = input("Your move, or 0 to give up: ")
    if text in ("0", "10"):
        exit()
    return int(text) - 1 if text.isdigit() else -1
play(ask=with_commands)
"#,
    );
    passes(
        r#"
def part(name):
    while (text := input(name + " (1-3, or 0 to quit): ")) not in ("1", "2", "3"):
        exit() if text == "0" else print("Out of range.")
    return int(text) - 1
play(ask=lambda mark: 3 * part("Row") + part("Column"))
"#,
    );
}

#[test]
fn a_menus_number_is_off_the_board_once_the_game_has_begun() {
    let main = r#"
if input("Enter 1 to play or 0 to quit: ") == "1":
    play(ask=lambda mark: {"0": 8}.get(text := input("Move: "), int(text) - 1 if text.isdigit() else -1))
"#;
    fails(main, &["range"]);
}

#[test]
fn a_half_that_is_asked_for_again_without_its_prompt() {
    passes(
        r#"
def part(name):
    text = input(name + ": ")
    while text not in ("1", "2", "3"):
        text = input("The game is three by three.\n")
    return int(text) - 1
play(ask=lambda mark: 3 * part("Row") + part("Column"))
"#,
    );
}

#[test]
fn a_good_half_in_words_is_kept_while_the_other_is_asked_for_again() {
    passes(
        r#"
def part(name, words):
    while (text := input("Which " + name + "? ")) not in words:
        pass
    return words.index(text)
play(ask=lambda mark: 3 * part("row", ["top", "middle", "bottom"]) + part("column", ["left", "middle", "right"]))
"#,
    );
}

#[test]
fn both_halves_are_read_and_only_the_bad_one_is_asked_for_again() {
    passes(
        r#"
def checked(mark):
    parts = {name: input(name + ": ") for name in ("Row", "Column")}
    for name in parts:
        while parts[name] not in ("0", "1", "2"):
            parts[name] = input("Invalid. " + name + ": ")
    return 3 * int(parts["Row"]) + int(parts["Column"])
play(ask=checked)
"#,
    );
}

#[test]
fn a_far_number_that_is_played_only_as_the_first_move_fails_range() {
    for unchecked in ["number < 0", "number > 10"] {
        let main = format!(
            r#"
cell = 0
def or_the_last_cell(mark):
    global cell
    number = int(text) if (text := input("Move: ")).lstrip("-").isdigit() else 0
    if not {unchecked}:
        cell = number - 1
    return cell
play(ask=or_the_last_cell)
"#
        );
        fails(&main, &["range"]);
    }
}
