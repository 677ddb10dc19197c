//! The files that one command may reach.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

/// Each path is a file, or a folder with all below it. The scratch folder is always allowed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::program) struct Access {
    /// `None` for all that the user can read.
    pub(in crate::program) reads: Option<Vec<OsString>>,
    pub(in crate::program) writes: Vec<OsString>,
}
