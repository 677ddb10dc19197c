//! What a search can do with a problem's inputs, beyond drawing them from its shapes.

pub(crate) trait InputSpace: Send + Sync {
    /// Every input that the format accepts, unless there are more than `most`, or it cannot tell.
    fn all_inputs(&self, most: usize) -> Option<Vec<String>>;
}
