//! Finding a user's files, in bounded time whatever links lie among them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::files::cannot_read;
use crate::input::visible_path;
use crate::problem::Stop;
use crate::program::absolute;

/// The most files and folders that are looked at in one folder, with all below it.
pub(super) const MAX_ENTRIES: usize = 50_000;

const GLOB_OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    One,
    /// A link to a folder is listed, and not opened.
    All,
    AllThroughLinks,
}

/// A folder's entries in order, but for hidden ones.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Stop> {
    walk(folder, Depth::One)
}

/// The same to some depth. Each folder is read once, and none that holds this one.
pub(crate) fn walk(folder: &Path, depth: Depth) -> Result<Vec<PathBuf>, Stop> {
    let root = absolute(folder).canonicalize().map_err(|error| cannot_read(folder, &error))?;
    let mut seen: HashSet<PathBuf> = root.ancestors().map(Path::to_owned).collect();
    let mut is_wanted = |entry: &DirEntry| {
        let is_new =
            |it: PathBuf| !(entry.path_is_symlink() && it.starts_with(&root)) && seen.insert(it);
        !entry.file_name().as_encoded_bytes().starts_with(b".")
            && (!entry.file_type().is_dir() || entry.path().canonicalize().is_ok_and(is_new))
    };
    let start = Path::new(".").join(folder);
    let walker = (WalkDir::new(&start).min_depth(1).follow_links(depth == Depth::AllThroughLinks))
        .max_depth(if depth == Depth::One { 1 } else { usize::MAX });
    let mut paths = Vec::new();
    for entry in walker.into_iter().filter_entry(|it| is_wanted(it)) {
        match entry {
            Ok(_) if paths.len() == MAX_ENTRIES => {
                return Err(Stop::Broken(format!(
                    "{} holds more than {MAX_ENTRIES} files and folders",
                    visible_path(folder)
                )));
            }
            Ok(entry) => {
                paths.push(folder.join(entry.path().strip_prefix(&start).unwrap_or(entry.path())))
            }
            // Such a link leads in a circle, or nowhere.
            Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                return Err(cannot_read(
                    &path,
                    &error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
                ));
            }
        }
    }
    paths.sort();
    Ok(paths)
}

/// The path of that name in `folder`, or else those that it matches as a glob, in order.
pub(crate) fn matching(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    if folder.join(pattern).exists() {
        return Ok(vec![folder.join(pattern)]);
    }
    let paths: Vec<PathBuf> = match pattern.find("**") {
        // The crate's own walk follows links in circles.
        Some(at) => {
            let below = Pattern::new(&pattern[at..]).map_err(|error| error.to_string())?;
            let roots =
                if at == 0 { vec![folder.to_owned()] } else { matching(folder, &pattern[..at])? };
            let mut paths = Vec::new();
            for root in roots {
                let is_match = |path: &PathBuf| {
                    below.matches_path_with(path.strip_prefix(&root).unwrap_or(path), GLOB_OPTIONS)
                };
                paths.extend(
                    walk(&root, Depth::AllThroughLinks)
                        .map_err(|stop| stop.to_string())?
                        .into_iter()
                        .filter(is_match),
                );
            }
            paths
        }
        None => {
            let whole = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(pattern);
            let paths = glob::glob_with(&whole.to_string_lossy(), GLOB_OPTIONS)
                .map_err(|error| error.to_string())?;
            paths
                .take(MAX_ENTRIES + 1)
                .collect::<Result<_, _>>()
                .map_err(|error| error.to_string())?
        }
    };
    match paths.len() {
        0 => Err("no such file or folder".to_owned()),
        1..=MAX_ENTRIES => Ok(paths),
        _ => Err(format!("it matches more than {MAX_ENTRIES} files and folders")),
    }
}
