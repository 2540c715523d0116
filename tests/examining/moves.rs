//! Finding how a move is typed, and answering what is asked between moves.

use crate::passes;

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
fn a_question_on_every_turn_is_answered_for_the_computer_too() {
    passes(
        r#"
def offer_undo():
    if input("Undo the last one? (y/n) ") != "n":
        exit()
play_against(lambda board, free: free[len(free) // 2], before_turn=offer_undo)
"#,
    );
}
