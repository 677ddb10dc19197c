//! Each problem's own tests, and its own strategy.
//!
//! Strategies write their text themselves, so they owe nothing to `render`. They draw independent
//! vectors and then truncate and clamp, which shrinks far better than `prop_flat_map`.

mod chess_form;
mod hiring;
mod jury_bets;

use std::fmt::Display;

use proptest::prelude::*;
use twincheck::Handle;

/// Ways to write a field that keep its meaning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) leading_zeros: usize,
    pub(crate) dash: &'static str,
}

impl Style {
    pub(crate) const EXACT: Self = Self { leading_zeros: 0, dash: "-" };

    fn number(self, value: impl Display) -> String {
        let text = value.to_string();
        let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
        format!("{sign}{}{digits}", "0".repeat(self.leading_zeros))
    }
}

pub(crate) trait Model: std::fmt::Debug {
    fn text(&self, style: Style) -> String;
}

/// Valid cases, dense with ties and boundaries.
pub(crate) fn cases(problem: Handle) -> BoxedStrategy<Box<dyn Model>> {
    fn erased<M: Model + 'static>(
        cases: impl Strategy<Value = M> + 'static,
    ) -> BoxedStrategy<Box<dyn Model>> {
        cases.prop_map(|case| Box::new(case) as Box<dyn Model>).boxed()
    }
    match problem.id() {
        "hiring" => erased(hiring::vacancies()),
        "chess-form" => erased(chess_form::tables()),
        "jury-bets" => erased(jury_bets::bets()),
        id => panic!("`{id}` needs a strategy of its own"),
    }
}

fn shuffled<T>(mut items: Vec<T>, seed: u64) -> Vec<T> {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    items.shuffle(&mut rand::rngs::ChaCha8Rng::seed_from_u64(seed));
    items
}

/// Keeps the first of the items that share a key.
fn distinct<T>(mut items: Vec<T>, key: impl Fn(&T) -> String) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(key(item)));
    items
}

/// The least and the greatest of each named quantity over all of a problem's shapes and sizes.
fn reach(
    problem: Handle,
    measure: impl Fn(&[Vec<&str>], &mut dyn FnMut(&'static str, usize)),
) -> Vec<(&'static str, usize, usize)> {
    let mut found = std::collections::BTreeMap::new();
    for (shape, sizes) in problem.shapes() {
        for &size in sizes {
            for seed in 0..if size <= twincheck::Size::Small { 20 } else { 1 } {
                let input = problem.generate(shape, size, seed).unwrap();
                let lines: Vec<Vec<&str>> =
                    input.lines().map(|line| line.split_whitespace().collect()).collect();
                measure(&lines, &mut |name, value| {
                    let (least, most) = found.entry(name).or_insert((value, value));
                    (*least, *most) = (value.min(*least), value.max(*most));
                });
            }
        }
    }
    found.into_iter().map(|(name, (least, most))| (name, least, most)).collect()
}
