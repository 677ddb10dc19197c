//! What all the checks of one audit share.

use std::time::Instant;

use crate::grading::Scoring;
use crate::load::{Loaded, Notes};
use crate::monitor::Monitor;
use crate::notation::Format;
use crate::package::Package;
use crate::problem::Stop;

pub(crate) struct Audit<'a> {
    pub(crate) loaded: &'a Loaded,
    pub(crate) package: Option<&'a Package>,
    pub(crate) seed: u64,
    pub(crate) jobs: usize,
    /// The search for holes ends by then. Every other check is complete, however long that takes.
    pub(crate) deadline: Instant,
    pub(crate) monitor: &'a dyn Monitor,
    pub(crate) notes: &'a Notes,
}

impl Audit<'_> {
    /// One more of `total` things is under way.
    pub(super) fn advance(&self, total: usize) -> Result<(), Stop> {
        self.monitor.advanced(total);
        if self.monitor.is_interrupted() { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// The format of the real inputs, written or learned.
    pub(super) fn format(&self) -> Option<&Format> {
        self.loaded
            .described
            .as_ref()
            .filter(|_| self.loaded.parts.transform.is_none())
            .map(|it| &it.format)
    }

    pub(super) fn scoring(&self) -> Scoring<'_> {
        Scoring::of(self.loaded, self.package)
    }
}
