//! Transcripts to start from, and ways to doctor them.

use std::fs;

use crate::common;

/// A sample of the ITP 115 handout. In the first o wins, and the second is a draw.
pub fn handout(number: u8) -> String {
    fs::read_to_string(common::fixture(&format!("handouts/itp115-sample-{number}.txt"))).unwrap()
}

/// The text with one line, counted from 1, in place of another.
pub fn with_line(text: &str, number: usize, new: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    assert_ne!(lines[number - 1], new);
    lines[number - 1] = new;
    lines.join("\n") + "\n"
}

/// A game on spots 0 to 8 in which x begins and the players take these spots, up to its last board.
pub fn game(spots: &str) -> String {
    let mut board = "0 1 2\n3 4 5\n6 7 8\n".to_owned();
    let mut text = board.clone();
    for (spot, mark) in spots.chars().zip(["x", "o"].into_iter().cycle()) {
        board = board.replace(spot, mark);
        text += &format!("Player {mark}, pick a spot: {spot}\n{board}");
    }
    text
}

/// Spots for [`game`]. After the first, the next line is 24, and after the second 40.
pub const X_WINS: &str = "03142";
pub const DRAW: &str = "018476253";

/// The text with each row of its boards drawn anew.
pub fn redrawn(text: &str, draw: impl Fn(&[&str]) -> String) -> String {
    let line = |line: &str| match line.split(' ').collect::<Vec<_>>() {
        cells if line.len() == 5 => draw(&cells) + "\n",
        _ => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

pub fn blank(cell: &str) -> String {
    cell.replace(|c: char| c.is_ascii_digit(), " ")
}
