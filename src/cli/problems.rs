//! From a name on the command line to a problem: a built-in id, a `.twin` file, or a package.

use std::path::Path;
use std::time::Duration;

use super::terminal;
use crate::load::{self, Described, Loaded, Notes, Parts, Request};
use crate::package::{self, Package};
use crate::problem::{Handle, Stop, position_of};

/// With compiling and the last cases, a search of a user's problem then takes about half a minute.
const DEFAULT_BUDGET: Duration = Duration::from_secs(25);

#[derive(Clone, Copy)]
pub(super) struct Problems<'a> {
    pub(super) built_in: &'a [Handle],
    /// What loading, and all that it loads, has to tell.
    pub(super) notes: &'a Notes,
}

impl Problems<'_> {
    pub(super) fn request(self, flags: &load::Settings) -> Request {
        Request { flags: flags.clone(), notes: self.notes.clone(), ..Request::default() }
    }

    pub(super) fn is_built_in(self, name: &Path) -> bool {
        self.built_in.iter().any(|it| name.as_os_str() == it.id())
    }

    pub(super) fn is_problem(self, name: &Path) -> bool {
        self.is_built_in(name) || load::is_description(name) || package::is_package(name)
    }

    pub(super) fn load(self, name: &Path, request: &Request) -> Result<Loaded, Stop> {
        self.load_with_package(name, request).map(|(loaded, _)| loaded)
    }

    pub(super) fn load_with_package(
        self,
        name: &Path,
        request: &Request,
    ) -> Result<(Loaded, Option<Package>), Stop> {
        let ids = self.built_in.iter().map(|problem| problem.id());
        let loaded = match position_of("problem", &name.to_string_lossy(), ids) {
            Ok(position) => Loaded::built_in(self.built_in[position], request)?,
            Err(_) if load::is_description(name) && !name.is_dir() => {
                let (described, settings) = Described::of_file(name, &request.flags)?;
                let settings = request.completed(settings, true)?;
                let parts = Parts::of(&settings, request)?;
                Loaded::described(&name.to_string_lossy(), described, parts, settings, request)?
            }
            Err(_) if package::is_package(name) => {
                return package::read(name, request).map(|(loaded, it)| (loaded, Some(it)));
            }
            Err(unknown) => {
                return Err(Stop::Broken(format!(
                    "{unknown}, or a .twin file that describes the input, or a folder with a problem.yaml:\n  \
                     twincheck stress problem.twin sol.cpp --reference brute.py"
                )));
            }
        };
        Ok((loaded, None))
    }

    pub(super) fn tell_notes(self) {
        self.notes.take().iter().for_each(|note| terminal::note(&format!("note: {note}")));
    }
}

/// The bound on a search's time where the user has given no count of cases. A built-in problem's
/// twins are fast, so it has none.
pub(super) fn default_budget(loaded: &Loaded, cases: Option<usize>) -> Option<Duration> {
    (!loaded.is_built_in && cases.is_none()).then_some(DEFAULT_BUDGET)
}
