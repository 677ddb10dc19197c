//! What a search can do with a problem's inputs, beyond drawing them from its shapes.

use std::collections::BTreeMap;

use super::{Case, Gen};

/// The few decisions that give a worst case its structure, by field and in their order. They mean the
/// same at any size.
pub(crate) type Choices = BTreeMap<(usize, usize), usize>;

pub(crate) trait InputSpace: Send + Sync {
    /// Every input that the format accepts, unless there are more than `most`, or it cannot tell.
    fn all_inputs(&self, most: usize) -> Option<Vec<String>>;

    /// A small input with a few changes; from medium size on, that input grown to the size of `g`.
    fn mutated(&self, input: &str, g: &mut Gen) -> Option<Case>;

    /// A case that is made to be slow, with its counts at this percentage of their limits. It follows
    /// `choices`, draws those that are missing, and leaves there those that it used.
    fn worst_case(&self, choices: &mut Choices, percent: u8, g: &mut Gen) -> Option<Case>;
}
