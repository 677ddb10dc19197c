//! A text that is read again whenever it is needed, so that many large ones take no memory.

use std::sync::Arc;

use super::{Fingerprint, Stop};

#[derive(Clone)]
pub(crate) struct StoredText {
    read: Arc<dyn Fn() -> Result<String, Stop> + Send + Sync>,
    /// These two are of the text as it was first read.
    pub(crate) bytes: usize,
    pub(crate) fingerprint: Fingerprint,
}

impl StoredText {
    /// It is read once now, so that what is wrong with it is told at once.
    pub(crate) fn new(
        read: impl Fn() -> Result<String, Stop> + Send + Sync + 'static,
    ) -> Result<Self, Stop> {
        let text = read()?;
        Ok(Self { read: Arc::new(read), bytes: text.len(), fingerprint: Fingerprint::of(&text) })
    }

    /// For one that cannot be had again.
    pub(crate) fn in_memory(text: String) -> Self {
        let (bytes, fingerprint) = (text.len(), Fingerprint::of(&text));
        Self { read: Arc::new(move || Ok(text.clone())), bytes, fingerprint }
    }

    pub(crate) fn read(&self) -> Result<String, Stop> {
        (self.read)()
    }

    /// What `change` makes of it.
    pub(crate) fn map(
        &self,
        change: impl Fn(&str) -> Result<String, Stop> + Send + Sync + 'static,
    ) -> Result<Self, Stop> {
        let original = self.clone();
        Self::new(move || change(&original.read()?))
    }
}
