//! What is said of a program that crashes on legal moves.

use crate::{check, fails, marked, with_status};

/// A game that runs this statement on being given its so-manieth move.
fn failing_at(moves: usize, statement: &str) -> String {
    format!(
        r#"
board = list("012345678")
for count, mark in enumerate("xoxoxoxox", 1):
    for row in (0, 3, 6):
        print(*board[row : row + 3])
    while (spot := input("Move for " + mark + ": ")) not in board or spot in "xo":
        print("Invalid move.")
    board[int(spot)] = mark
    if count == {moves}: {statement}
    if any(all(board[cell] == mark for cell in line) for line in LINES):
        print(mark, "wins")
        break
"#
    )
}

#[test]
fn a_crash_that_may_be_on_the_wrong_kind_of_move_is_named_for_review() {
    let Some(submission) = marked(&failing_at(1, "board[9]")) else { return };
    assert_eq!(submission["verdict"], "review");
    let note = submission["notes"][0].as_str().unwrap();
    assert!(note.ends_with("was typed, the program crashed with IndexError."), "{note}");
}

#[test]
fn a_traceback_is_no_part_of_the_board() {
    let Some(submission) = marked(&failing_at(2, "board[9]")) else { return };
    assert_eq!(with_status(&submission, "fail"), ["runs"]);
    assert!(!with_status(&submission, "pass").contains(&"computer"), "{submission}");
}

#[test]
fn a_check_that_another_checks_fault_spoiled_keeps_its_points_and_says_so() {
    let Some(submission) = marked(&failing_at(9, "board[9]")) else { return };
    assert_eq!(with_status(&submission, "fail"), ["win"]);
    assert_eq!(check(&submission, "draw")["points"], 10);
    let note = submission["notes"][0].as_str().unwrap();
    assert!(note.contains("under win also spoiled every test of draw"), "{note}");
}

#[test]
fn an_error_raised_at_a_guessed_answer_is_no_failure() {
    for raise in ["assert False", "raise Exception('no')", "raise RuntimeError"] {
        let main = format!("if input('Password: ') != 'swordfish':\n    {raise}\nplay()");
        let Some(submission) = marked(&main) else { return };
        assert_eq!(submission["verdict"], "review", "{raise}");
    }
}

#[test]
fn a_word_that_is_still_unread_after_the_game_is_no_fault_of_replay() {
    let main = r#"
free, unread = list(range(9)), []
def choking(mark):
    text = "" if unread else input("Move: ")
    unread.extend(filter(str.isalpha, text))
    cell = free[0] if unread else int(text) - 1
    free[:] = [other for other in free if other != cell]
    return cell
while True:
    play(ask=choking)
    free[:] = range(9)
    print("Play again? (y/n)")
    if unread or input() != "y":
        break
"#;
    fails(main, &["text"]);
}

#[test]
fn a_crash_with_two_traces_is_one_fault() {
    let main = r#"
def strictly(mark):
    try:
        return int(input("Move: ")) - 1
    except ValueError:
        raise RuntimeError("no number")
play(ask=strictly)
"#;
    fails(main, &["text"]);
}

#[test]
fn a_crash_at_a_question_that_only_the_other_opening_brings_goes_to_review() {
    let main = "if input('Player 1, X or O? ') == 'O':\n    int(input('Password: '))\nplay()";
    let Some(submission) = marked(main) else { return };
    assert_eq!(submission["verdict"], "review");
    assert!(submission["notes"].to_string().contains("Password:=TEXT"), "{submission}");
}
