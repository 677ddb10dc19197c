//! From one generic scanner to a named solver for each kernel.

use crate::problem::Solver;
use crate::scan::{Dashes, Kernel, Padded, each_kernel, tidy};

/// An optimized solution that reads only tidy text.
pub(super) trait Scanner {
    const DASHES: Dashes;

    /// The answer, or `None` for text that is wrong or untidy. To be compiled with the kernel's
    /// instructions, it and all that calls the kernel must be `#[inline(always)]`.
    fn solve(kernel: impl Kernel, text: &Padded<'_>) -> Option<String>;
}

pub(super) fn solvers<S: Scanner, C>() -> Vec<Solver<C>> {
    let mut solvers = Vec::new();
    each_kernel!(|kernel| solvers.push(solver::<S, _, C>(kernel)));
    solvers
}

/// Most input is tidy already, so it is tidied only after a rejection.
fn solver<S: Scanner, K: Kernel, C>(kernel: K) -> Solver<C> {
    let solve = move |text: &[u8]| {
        kernel.run(
            #[inline(always)]
            || S::solve(kernel, &Padded::new(text)),
        )
    };
    let tidied = move |text: &[u8]| {
        kernel.run(
            #[inline(always)]
            || tidy(kernel, text, S::DASHES),
        )
    };
    Solver::from_bytes(K::NAME, move |text| solve(text).or_else(|| solve(&tidied(text))))
}
