//! Getting through a program's opening questions with no set-up.

use crate::{fails, marked, passes, with_status};

#[test]
fn menus_names_and_words_that_are_not_listed() {
    passes(
        r#"
print("1) Watch a demonstration\n2) Play\n3) Quit")
if input("> ") != "2":
    exit()
input("First player's name: "), input("Second player's name: ")
while input("Plain or fancy? ") not in ("plain", "fancy"):
    print("Invalid choice.")
input("Press Enter to begin")
play()
"#,
    );
}

#[test]
fn a_program_that_never_asks_for_a_move_scores_nothing() {
    for main in ["", "play(", "play(ask=lambda mark: input('Move: ') + undefined)"] {
        if let Some(submission) = marked(main) {
            assert_eq!(with_status(&submission, "fail"), ["runs"], "{main}");
            assert_eq!(submission["score"], 0);
        }
    }
}

#[test]
fn too_many_questions_go_to_review_with_the_limit() {
    let main = "for pet in 'cdefghjklmpq':\n    input(f'Name of pet {pet * 3}: ')\nplay()";
    if let Some(submission) = marked(main) {
        assert_eq!(submission["verdict"], "review");
        assert!(submission["notes"].to_string().contains("11 questions"), "{submission}");
    }
}

#[test]
fn players_who_are_asked_for_in_unknown_words_get_names() {
    passes(
        r#"
names = {"X": input("Pelaaja 1: "), "O": input("Pelaaja 2: ")}
plain = print
def print(*words):
    plain(*([names[words[0]], "wins"] if words[-1] == "wins" else words))
play(ask=lambda mark: by_number(names[mark]))
"#,
    );
}

#[test]
fn the_advice_names_the_furthest_prompt_that_was_reached() {
    let main = "if input('Ready? (y/n) ') == 'y':\n    exit()\nplay(ask=lambda mark: -len(input('Your move: ')) - 1)";
    if let Some(submission) = marked(main) {
        assert!(submission["notes"].to_string().contains("Your move:=TEXT"), "{submission}");
    }
}

#[test]
fn a_menu_that_speaks_of_a_turn() {
    passes(
        r#"
while input("Your turn to choose\nEnter 1 for X\nEnter 2 for O\nEnter 3 to Quit\n") != "3":
    play()
"#,
    );
}

#[test]
fn a_menu_and_a_move_with_different_bare_prompts() {
    passes(
        r#"
print("[1] Play\n[2] Credits")
if input(">>> ") == "1":
    play(ask=lambda mark: int(text) - 1 if (text := input(mark + ": ")).isdigit() else -1)
"#,
    );
}

#[test]
fn a_command_that_only_the_source_explains() {
    passes(
        r#"
while (words := input("Command: ").split()) != ["exit"]:
    play() if words == ["start", "user", "user"] else print("Bad parameters")
"#,
    );
}

#[test]
fn a_fault_that_only_the_other_opening_shows() {
    for (question, other) in [("Player 1, X or O? ", "O"), ("Do you want to go first? (y/n) ", "n")]
    {
        let main = format!("if input('{question}') == '{other}':\n    LINES.pop(0)\nplay()");
        fails(&main, &["win"]);
    }
}

#[test]
fn a_menu_before_a_game_against_the_computer_is_no_first_move() {
    passes(
        r#"
input("Level (1/2): ")
print("1 2 3\n4 5 6\n7 8 9")
free = list(range(9))
def with_computer(mark):
    cell = by_number(mark) if mark == "X" else free[-1]
    free[:] = [other for other in free if other != cell]
    return cell
play(ask=with_computer)
"#,
    );
}

#[test]
fn a_menu_whose_letters_could_be_a_yes_or_a_no() {
    for (key, menu) in [("S", "[S] Start a game  [E] Exit"), ("N", "(N)ew game or (E)xit?")] {
        passes(&format!(
            r#"
while (choice := input("{menu} ")) != "E":
    if choice == "{key}":
        play()
"#
        ));
    }
}

#[test]
fn a_loose_grid_of_numbers_is_no_menu() {
    passes(
        r#"
plain = print
def print(*signs):
    plain("| " + "    ".join(signs) + "|" if len(signs) == 3 else " ".join(signs))
for row in ("123", "456", "789"):
    print(*row)
titles = {"X": "First player (X):", "O": "Second player (O):"}
play(ask=lambda mark: int(text) - 1 if (text := input(titles[mark] + "\n")).isdigit() else -1)
"#,
    );
}

#[test]
fn one_prompt_serves_two_menus_and_the_moves() {
    passes(
        r#"
def choose(question):
    print(question)
    return input("Input: ")
if choose("Select a mode\n1. Two players\n2. Computer") == "1":
    if choose("Select a board size\n1. 3x3\n2. 4x4\n3. 5x5") != "1":
        LINES.clear()
    play(ask=lambda mark: int(text) - 1 if (text := choose("Make a move, " + mark)).isdigit() else -1)
"#,
    );
}

#[test]
fn a_size_in_two_numbers_and_the_length_of_a_line() {
    passes(
        r#"
rows, columns = input("Board size: ").split()
if (rows, columns, input("Number of cells to win: ")) == ("3", "3", "3"):
    play()
"#,
    );
}

#[test]
fn a_size_asked_as_lines_and_columns_is_no_move() {
    passes("if input('Number of lines and columns: ') == '3':\n    play()");
}

#[test]
fn a_question_that_names_a_player_picked_by_chance() {
    passes(
        r#"
import random
names = [input("First name: "), input("Second name: ")]
int(input(random.choice(names) + ', choose 1 for "X" or 2 for "O": '))
play()
"#,
    );
}
