//! Getting through a program's own questions with no set-up.

use crate::{marked, passes, with_status};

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
fn a_framed_board_with_columns_first_and_rows_from_the_bottom() {
    passes(
        r#"
plain = print
def print(*signs):
    is_a_row = len(signs) == 3
    plain("    | " + " ".join(signs).replace(".", " ") + " |" if is_a_row else " ".join(signs))
def by_coordinates(mark):
    try:
        across, up = map(int, input("Coordinates: ").split())
    except ValueError:
        return -1
    return across - 1 + 3 * (3 - up) if 1 <= across <= 3 and 1 <= up <= 3 else -1
play(ask=by_coordinates)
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
    if let Some(submission) = marked(main) {
        assert_eq!(with_status(&submission, "fail"), ["replay"]);
    }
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
fn numbers_that_touch_get_one_digit_each() {
    passes(
        r#"
def touching(mark):
    text = input("Row and column, such as 12: ")
    if text.isalpha():
        return -1
    row, column = int(text[0]) - 1, int(text[1]) - 1
    return 3 * row + column if 0 <= row < 3 and 0 <= column < 3 else -1
play(ask=touching)
"#,
    );
}

#[test]
fn a_headed_board_with_blank_cells_and_no_bars() {
    passes(
        r#"
import itertools
plain, rows = print, itertools.cycle(["  0 1 2\n0", "1", "2"])
def print(*signs):
    plain(*([next(rows), " ".join(signs).replace(".", " ")] if len(signs) == 3 else signs))
def column_first(mark):
    parts = input("Your move: ").split()
    is_sound = len(parts) == 2 and all(part in ("0", "1", "2") for part in parts)
    return int(parts[0]) + 3 * int(parts[1]) if is_sound else -1
play(ask=column_first)
"#,
    );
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
fn names_that_the_prompt_lists_and_a_customary_set_nearly_fits() {
    passes(
        r#"
NAMES = "TL TC TR CL CC CR BL BC BR".split()
def by_name(mark):
    text = input(f"Move ({', '.join(NAMES)}): ").upper()
    return NAMES.index(text) if text in NAMES else -1
play(ask=by_name)
"#,
    );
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
fn unknown_words_are_a_draw_only_if_no_win_ends_with_them() {
    let own_words = "plain = print\ndef print(*words):\n    plain(*(['Tasapeli'] if words == ('A draw',) else words))\n";
    passes(&format!("{own_words}play()"));
    let always = own_words.replace("'Tasapeli'", "") + "play()\nprint('Tasapeli')";
    if let Some(submission) = marked(&always) {
        assert_eq!(with_status(&submission, "unclear"), ["draw"]);
    }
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
fn a_crash_with_two_traces_is_one_fault() {
    let main = r#"
def strictly(mark):
    try:
        return int(input("Move: ")) - 1
    except ValueError:
        raise RuntimeError("no number")
play(ask=strictly)
"#;
    if let Some(submission) = marked(main) {
        assert_eq!(with_status(&submission, "fail"), ["text"]);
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
    if let Some(submission) = marked(main) {
        assert_eq!(with_status(&submission, "fail"), ["win"]);
    }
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
    if let Some(submission) = marked(main) {
        assert_eq!(with_status(&submission, "fail"), ["win"]);
    }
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
fn the_mark_may_be_asked_for_before_every_move() {
    passes(
        r#"
def with_mark(mark):
    while input("Enter your mark, X or O: ") != mark:
        print("Wrong mark")
    return by_number(mark)
turn = {}
play(ask=lambda mark: by_number(mark) if turn.pop("is_refused", False) else with_mark(mark),
     complain=lambda: turn.update(is_refused=True) or print("Invalid move."))
"#,
    );
}

#[test]
fn cells_that_only_the_source_describes() {
    passes(
        r#"
ROWS, COLUMNS = ["top", "middle", "bottom"], ["left", "middle", "right"]
def in_words(mark):
    row, column = input("Which row? "), input("Which column? ")
    return 3 * ROWS.index(row) + COLUMNS.index(column) if row in ROWS and column in COLUMNS else -1
play(ask=in_words)
"#,
    );
}

#[test]
fn a_crash_on_a_guessed_answer_is_not_held_against_the_program() {
    passes("play()\nwhile int(input('Play again? ')):\n    play()");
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
fn questions_between_the_moves() {
    passes(
        r#"
made = []
def with_leave(mark):
    question, harmless = [("Continue?", "y"), ("Save the game?", "n")][mark == "X"]
    if made and made[-1] != mark and input(question + " (y/n) ") != harmless:
        exit()
    made.append(mark)
    return by_number(mark)
play(ask=with_leave)
"#,
    );
}

#[test]
fn a_fault_that_only_the_other_opening_shows() {
    for (question, other) in [("Player 1, X or O? ", "O"), ("Do you want to go first? (y/n) ", "n")]
    {
        let main = format!("if input('{question}') == '{other}':\n    LINES.pop(0)\nplay()");
        if let Some(submission) = marked(&main) {
            assert_eq!(with_status(&submission, "fail"), ["win"], "{question}");
        }
    }
}

#[test]
fn half_a_move_that_half_works_is_not_the_way_to_play() {
    passes(
        r#"
def loosely(mark):
    parts = input("Move: ").split(",")
    if not all(part.isdigit() for part in parts):
        return -1
    if len(parts) == 1:
        return {"2": 1, "4": 3, "6": 5}.get(parts[0], 0)
    row, column = int(parts[0]) - 1, int(parts[1]) - 1
    return 3 * row + column if 0 <= row < 3 and 0 <= column < 3 else -1
play(ask=loosely)
"#,
    );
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
    if let Some(submission) = marked(main) {
        assert_eq!(with_status(&submission, "fail"), ["range"]);
    }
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
fn a_free_cell_that_is_always_refused_fails_range_alone() {
    for complain in ["None", "print('Invalid move.')"] {
        let main = format!(
            r#"
def up_to_eight(mark):
    return cell if (cell := by_number(mark)) < 8 else -1
play(ask=up_to_eight, complain=lambda: {complain})
"#
        );
        if let Some(submission) = marked(&main) {
            assert_eq!(with_status(&submission, "fail"), ["range"], "{complain}");
        }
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
    if let Some(submission) = marked(main) {
        assert_eq!(with_status(&submission, "fail"), ["range"]);
    }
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
fn a_larger_board_goes_to_review() {
    for (size, first, bar) in [(4, 1, " | "), (4, 1, " "), (5, 1, " | "), (5, 0, " ")] {
        let main = format!(
            r#"
import itertools
places = range({first}, {first} + {size})
board = {{f"{{row}} {{column}}": "." for row in places for column in places}}
for mark in itertools.cycle("XO"):
    while board.get(move := input("Row and column: ")) != ".":
        print("Invalid move.")
    board[move] = mark
    for row in places:
        print("{bar}".join(board[f"{{row}} {{column}}"] for column in places))
"#
        );
        if let Some(submission) = marked(&main) {
            assert_eq!(submission["verdict"], "review", "{size} from {first}: {submission}");
            assert!(submission["notes"].to_string().contains("larger than 3x3"), "{submission}");
        }
    }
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
fn an_offer_to_quit_that_lists_no_answers() {
    passes(
        r#"
made = []
def with_leave(mark):
    if made and made[-1] != mark and input("Exit? ") != "no":
        exit()
    made.append(mark)
    return by_number(mark)
play(ask=with_leave)
"#,
    );
}

#[test]
fn a_score_with_a_double_bar_is_no_row() {
    passes(
        r#"
plain, rows = print, []
def print(*signs):
    if len(signs) != 3:
        return plain(*signs)
    if len(rows) % 3 == 0 and len(rows) < 24:
        plain("Ann 0 || 0 Bo")
    rows.append(plain(" | ".join(signs)))
play()
"#,
    );
}
