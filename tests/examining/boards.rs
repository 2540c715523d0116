//! Reading a program's own drawing of the board.

use crate::{marked, passes};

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
