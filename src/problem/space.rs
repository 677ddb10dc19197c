//! What a search can do with a problem's inputs, beyond drawing them from its shapes.

use super::{Case, Gen};

pub(crate) trait InputSpace: Send + Sync {
    /// Every input that the format accepts, unless there are more than `most`, or it cannot tell.
    fn all_inputs(&self, most: usize) -> Option<Vec<String>>;

    /// A small input with a few changes; from medium size on, that input grown to the size of `g`.
    fn mutated(&self, input: &str, g: &mut Gen) -> Option<Case>;
}
