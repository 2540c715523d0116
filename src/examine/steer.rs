//! Choosing the moves of both players so that a game is won on a given line.

use crate::game::{Cell, Game, Mark};

/// A move on the way to `winner` winning on just this line, taken in its order. The first is made
/// off the line, because who makes it shows only afterwards.
pub(super) fn toward_line(game: &Game, winner: Mark, line: &[Cell]) -> Option<Cell> {
    let firsts = if game.moves().is_empty() { &Mark::BOTH[..] } else { &[game.first()] };
    let leads_there = |&cell: &Cell| {
        firsts.iter().all(|&first| {
            let mut game =
                if game.moves().is_empty() { Game::new(game.rules(), first) } else { game.clone() };
            game.play(cell).is_ok()
                && (game.outcome().is_over() || toward_line(&game, winner, line).is_some())
                && is_on_course(&game, winner, line)
        })
    };
    let is_winners = game.next() == Some(winner) && !game.moves().is_empty();
    let due = line.iter().copied().find(|&cell| game.check(cell).is_ok());
    let is_fit = |cell: &Cell| if is_winners { Some(*cell) == due } else { !line.contains(cell) };
    game.legal_moves().filter(is_fit).find(leads_there)
}

fn is_on_course(game: &Game, winner: Mark, line: &[Cell]) -> bool {
    let mut in_order = line.to_vec();
    in_order.sort_unstable();
    !game.outcome().is_over() || game.board().winning_cells(winner).eq(in_order)
}
