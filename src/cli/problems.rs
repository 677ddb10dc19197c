//! From a name on the command line to a problem: a built-in id, a `.twin` file, or a package.

use std::path::Path;
use std::sync::Mutex;

use super::{Trouble, terminal};
use crate::load::{self, Loaded, Notes, Request, Submission};
use crate::lock::lock;
use crate::problem::{Handle, Stop, all_cores, position_of};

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

    pub(super) fn is_problem(self, name: &Path) -> bool {
        self.built_in.iter().any(|it| name.as_os_str() == it.id())
            || load::is_description(name)
            || load::is_package(name)
    }

    pub(super) fn load(self, name: &Path, request: &Request) -> Result<Loaded, Trouble> {
        self.load_with_submissions(name, request).map(|(loaded, _)| loaded)
    }

    /// Only a package has submissions.
    pub(super) fn load_with_submissions(
        self,
        name: &Path,
        request: &Request,
    ) -> Result<(Loaded, Vec<Submission>), Trouble> {
        let ids = self.built_in.iter().map(|problem| problem.id());
        let loaded = match position_of("problem", &name.to_string_lossy(), ids) {
            Ok(position) => {
                self.built_in[position].check_names()?;
                load::built_in(self.built_in[position], request)?
            }
            Err(_) if load::is_description(name) && !name.is_dir() => {
                load::described(name, request)?
            }
            Err(_) if load::is_package(name) => return Ok(load::package(name, request)?),
            Err(unknown) => {
                return Err(Trouble::from(format!(
                    "{unknown}, or a .twin file that describes the input, or a folder with a problem.yaml:\n  \
                     twincheck stress problem.twin sol.cpp --reference brute.py"
                )));
            }
        };
        Ok((loaded, Vec::new()))
    }

    pub(super) fn tell_notes(self) {
        self.notes.take().iter().for_each(|note| terminal::note(&format!("note: {note}")));
    }
}

pub(super) type Build<'a> = Box<dyn Fn() -> Result<(), Stop> + Sync + 'a>;

/// Builds a problem's programs and `others` on all cores, and returns the first trouble in order.
pub(super) fn build_all<'a>(
    loaded: &'a Loaded,
    others: impl IntoIterator<Item = Build<'a>>,
) -> Result<(), Stop> {
    let builds: Vec<Build<'a>> =
        loaded.parts.into_iter().flat_map(|parts| parts.cast.builds()).chain(others).collect();
    let next = Mutex::new(builds.iter());
    let work = || {
        let take = || lock(&next).next();
        std::iter::from_fn(take).for_each(|build| _ = build());
    };
    std::thread::scope(|scope| {
        (1..all_cores().min(builds.len()))
            .for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
    // Each program has kept its result.
    builds.iter().try_for_each(|build| build())
}

pub(super) fn mistake_builds(loaded: &Loaded) -> impl Iterator<Item = Build<'_>> {
    loaded.mistakes.iter().map(|mistake| Box::new(|| mistake.prepare()) as Build<'_>)
}
