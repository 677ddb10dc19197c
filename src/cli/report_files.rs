//! The files of `--reports`: for each author, a text and perhaps a failing input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::new_files::NewFiles;
use crate::problem::Stop;

/// With an ending, a name then fits every file system.
const MOST_BYTES: usize = 200;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com1", "lpt1"];
const TEXT: &str = "txt";
const INPUT: &str = "in";

pub(super) struct ReportFiles<'a> {
    folder: Option<&'a Path>,
    /// For each author, a path with no ending. With no folder there are none.
    stems: Vec<PathBuf>,
    /// The reports wait until the table is printed; or this is why one cannot be written.
    waiting: Result<NewFiles, Stop>,
}

impl<'a> ReportFiles<'a> {
    /// Each author has a short name, and a long one for when two share that.
    ///
    /// It makes trial writes, of the `others` too, so that no run ends with a file in the way.
    pub(super) fn new<'b>(
        folder: Option<&'a Path>,
        names: impl Iterator<Item = (String, String)>,
        others: impl Iterator<Item = &'b PathBuf>,
    ) -> Result<Self, Stop> {
        let stems = folder.map(|it| stems(it, &Vec::from_iter(names))).unwrap_or_default();
        let reports = stems.iter().flat_map(|stem| [TEXT, INPUT].map(|it| with_ending(stem, it)));
        let mut trial = new_files(folder);
        reports.chain(others.cloned()).try_for_each(|path| trial.write(&path, "").map(drop))?;
        Ok(Self { folder, stems, waiting: Ok(new_files(folder)) })
    }

    pub(super) fn input_path(&self, author: usize) -> Option<PathBuf> {
        self.stems.get(author).map(|stem| with_ending(stem, INPUT))
    }

    pub(super) fn add(
        &mut self,
        author: usize,
        text: impl FnOnce() -> String,
        input: Option<&str>,
    ) {
        let (Some(stem), Ok(files)) = (self.stems.get(author), &mut self.waiting) else { return };
        let mut write =
            |ending, text: &str| files.write(&with_ending(stem, ending), text).map(drop);
        let written =
            write(TEXT, &text()).and_then(|()| input.map_or(Ok(()), |it| write(INPUT, it)));
        if let Err(stop) = written {
            self.waiting = Err(stop);
        }
    }

    pub(super) fn has_any(&self) -> bool {
        self.waiting.as_ref().is_ok_and(|files| !files.is_empty())
    }

    pub(super) fn commit(&mut self) -> Result<(), Stop> {
        std::mem::replace(&mut self.waiting, Ok(NewFiles::default()))?.commit()
    }

    /// Writes one of the other files, which may lie among the reports.
    pub(super) fn write_other(&self, path: &Path, text: &str) -> Result<(), Stop> {
        new_files(self.folder).commit_with(path, text)
    }
}

/// Of the folders that are missing, only the one for reports is made.
fn new_files(folder: Option<&Path>) -> NewFiles {
    let mut files = NewFiles::default();
    folder.iter().for_each(|folder| files.allow_folder(folder));
    files
}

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
fn stems(folder: &Path, names: &[(String, String)]) -> Vec<PathBuf> {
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

fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}
