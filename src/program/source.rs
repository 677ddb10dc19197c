//! A program's source files, and whose they are.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::language::Language;

/// A program's files. The first is where it starts.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) language: Language,
    pub(crate) files: Vec<PathBuf>,
    /// For C and C++: where headers are looked for that are found nowhere else.
    pub(crate) header_folders: Vec<PathBuf>,
    /// It runs in the folder of its files, and not in an empty one.
    pub(super) runs_in_own_folder: bool,
}

/// Whose a program is, which decides what it may read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// It reads what the user can, so that a personal library works.
    User,
    /// The same, but other people's files lie beside it, and must not stand in for its modules.
    UserAmongOthers,
    /// It reads only its source files, its own folder if it has one, and its toolchain.
    Other {
        folder: Option<PathBuf>,
        /// The problem's files. A toolchain's or a library's folder that holds one is closed to it.
        private: Arc<[PathBuf]>,
    },
}

impl Owner {
    /// For a package's program, which has nothing to do in the rest of it.
    pub(crate) fn of_package(package: &Path, folder: Option<&Path>) -> Self {
        Self::Other { folder: folder.map(Path::to_owned), private: [package.to_owned()].into() }
    }

    pub(super) fn is_other(&self) -> bool {
        matches!(self, Self::Other { .. })
    }
}

impl Source {
    pub(crate) fn file(path: &Path) -> Option<Self> {
        Some(Self::files(Language::of(path)?, vec![path.to_owned()]))
    }

    pub(crate) fn files(language: Language, files: Vec<PathBuf>) -> Self {
        Self { language, files, header_folders: Vec::new(), runs_in_own_folder: false }
    }

    /// With its paths taken from that folder.
    pub(crate) fn within(mut self, folder: &Path) -> Self {
        self.files.iter_mut().chain(&mut self.header_folders).for_each(|it| *it = folder.join(&it));
        self
    }
}
