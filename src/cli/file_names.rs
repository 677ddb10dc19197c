//! Names for the files that are written about people and their programs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// With an ending, a name then fits every file system.
const MOST_BYTES: usize = 200;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com1", "lpt1"];

fn plain(name: &str) -> String {
    let mut plain =
        name.trim().replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    while plain.len() > MOST_BYTES {
        plain.pop();
    }
    let is_device = WINDOWS_DEVICES.iter().any(|it| plain.eq_ignore_ascii_case(it));
    if is_device || plain.is_empty() || plain.starts_with('.') {
        format!("_{plain}")
    } else {
        plain
    }
}

/// A path with no ending for each pair of names: the short one, unless another pair has that too.
pub(super) fn stems(folder: &Path, names: &[(String, String)]) -> Vec<PathBuf> {
    let (mut seen, mut taken) = (HashSet::new(), HashSet::new());
    let repeated = HashSet::<_>::from_iter(
        names.iter().map(|it| it.0.to_lowercase()).filter(|it| !seen.insert(it.clone())),
    );
    let stem = |(short, long): &(String, String)| {
        let name = plain(if repeated.contains(&short.to_lowercase()) { long } else { short });
        let numbered = (2..).map(|number: usize| format!("{name} {number}"));
        let free =
            [name.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.to_lowercase()));
        folder.join(free.unwrap_or_default())
    };
    names.iter().map(stem).collect()
}

pub(super) fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}
