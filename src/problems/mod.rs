//! The built-in problems.

mod chess_form;
mod hiring;
mod jury_bets;
mod pieces;
mod positions;
mod scanner;
#[cfg(test)]
mod tests;
mod threads;

use crate::problem::Handle;

/// The built-in problems: `hiring`, `chess-form` and `jury-bets`.
pub fn registry() -> &'static [Handle] {
    const {
        &[
            Handle::of::<hiring::Hiring>(),
            Handle::of::<chess_form::ChessForm>(),
            Handle::of::<jury_bets::JuryBets>(),
        ]
    }
}

/// The files `examples/N.in` and `examples/N.out` beside the module that calls it.
macro_rules! examples {
    ($($number:literal),+) => {
        &[$($crate::problem::Example::new(
            include_str!(concat!("examples/", $number, ".in")),
            include_str!(concat!("examples/", $number, ".out")),
        )),+]
    };
}
use examples;
