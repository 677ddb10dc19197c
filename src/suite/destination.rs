//! Where a suite goes, and which of the files there are twincheck's to renew.
//!
//! A folder keeps a record of each file that was written to it, with a hash. Any other file is the
//! user's, and so is one whose hash has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::file_set::FileSet;
use crate::input::{quoted, visible_path};
use crate::load::{Depth, Notes, entries, text_of, walk};
use crate::new_files::NewFiles;
use crate::problem::{Size, Stop};

/// Among plain tests it is hidden. Judges allow no such name in a package.
const RECORD_NAMES: [&str; 2] = [".twincheck-suite.json", "twincheck-suite.json"];
const RECORD_VERSION: u32 = 1;
const SHOWN_LINES: usize = 3;
const TEST_EXTENSIONS: [&str; 4] = ["in", "out", "ans", "interaction"];

/// A stored format: every later release must read it.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    version: u32,
    /// A package keeps it through every update.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uuid: Option<String>,
    /// The names of the flags that described the problem and the layout.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    flags: BTreeSet<String>,
    /// The SHA-256 of each file, as twincheck wrote it or would have.
    files: BTreeMap<String, String>,
}

pub(crate) struct Destination {
    path: PathBuf,
    record: Option<Record>,
}

fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn refusal<T>(path: &Path, why: &str) -> Result<T, Stop> {
    Err(Stop::Broken(format!("{} {why}", visible_path(path))))
}

/// For one of a test's files: its path with no extension.
fn test_of(path: &Path) -> Option<PathBuf> {
    path.extension()
        .is_some_and(|it| TEST_EXTENSIONS.iter().any(|known| it == *known))
        .then(|| path.with_extension(""))
}

/// Whether it is named as twincheck names tests, such as `17-ties-small.in`.
fn looks_written(path: &Path) -> bool {
    let name =
        test_of(path).and_then(|it| Some(it.file_name()?.to_str()?.to_owned())).unwrap_or_default();
    let Some((number, kind)) = name.split_once('-') else { return false };
    let last = kind.rsplit('-').next().unwrap_or_default();
    number.parse::<u32>().is_ok()
        && (["example", "listed", "slowest"].contains(&kind)
            || (last != kind && Size::ALL.iter().any(|it| it.name() == last)))
}

impl Destination {
    /// Refuses at once what could not be written at the end.
    pub(crate) fn open(path: &Path, updates: bool) -> Result<Self, Stop> {
        let mut destination = Self { path: path.to_owned(), record: None };
        if destination.is_archive() && updates {
            return refusal(path, "is an archive, and only a folder can be updated");
        }
        if !destination.is_archive() && path.exists() && !path.is_dir() {
            return refusal(path, "is no folder");
        }
        if let Some(file) = destination.record_file() {
            if !updates {
                return refusal(
                    path,
                    "has a suite already, and no file is overwritten; --update renews what twincheck wrote there",
                );
            }
            destination.record = Some(Self::read_record(&file)?);
        } else if let Some(test) =
            destination.test_files()?.into_iter().find(|it| looks_written(it) && !updates)
        {
            return refusal(
                &test,
                "already exists, and is never overwritten; choose another folder",
            );
        }
        // A trial write, which is taken back.
        let (mut trial, file) = (
            NewFiles::default(),
            if destination.is_archive() { path.to_owned() } else { path.join(".twincheck-trial") },
        );
        trial.allow_folder(file.parent().unwrap_or(path));
        trial.write(&file, "").map(|_| destination)
    }

    fn read_record(file: &Path) -> Result<Record, Stop> {
        let is_inside = |path: &String| {
            Path::new(path).components().all(|it| matches!(it, Component::Normal(_)))
        };
        match serde_json::from_str::<Record>(&text_of(file)?) {
            Ok(record) if record.version > RECORD_VERSION => {
                refusal(file, "is from a later twincheck")
            }
            Ok(record) if record.files.keys().all(is_inside) => Ok(record),
            _ => refusal(
                file,
                "is damaged, so it is not known which files are twincheck's; choose another folder",
            ),
        }
    }

    fn record_file(&self) -> Option<PathBuf> {
        RECORD_NAMES.iter().map(|it| self.path.join(it)).find(|it| it.exists())
    }

    fn is_archive(&self) -> bool {
        self.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
    }

    /// Of the folder, or of the archive with no extension.
    fn name(&self) -> String {
        let path = crate::program::absolute(&self.path);
        let name = if self.is_archive() { path.file_stem() } else { path.file_name() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn uuid(&self) -> Option<&str> {
        self.record.as_ref()?.uuid.as_deref()
    }

    /// An update without a flag of the earlier run would drop all that came of it, such as the
    /// user's own tests.
    pub(crate) fn require_earlier_flags(
        &self,
        is_given: impl Fn(&str) -> bool,
    ) -> Result<(), Stop> {
        let earlier = self.record.iter().flat_map(|it| &it.flags);
        let missing =
            Vec::from_iter(earlier.filter(|it| !is_given(it)).map(|it| quoted(&format!("--{it}"))));
        if missing.is_empty() {
            return Ok(());
        }
        let flags = missing.join(" and ");
        refusal(
            &self.path,
            &format!(
                "was written with {flags}; an update needs the same flags, or those settings in the description"
            ),
        )
    }

    /// For a file of the user's that stands where `renewed` would: a fault, if it misses a change.
    fn missed_change(&self, name: &str, renewed: &[u8]) -> Option<String> {
        self.record.as_ref()?.files.get(name).filter(|it| **it != hash(renewed))?;
        let path = self.path.join(name);
        let (own, renewed) = (text_of(&path).unwrap_or_default(), String::from_utf8_lossy(renewed));
        let own = BTreeSet::from_iter(own.lines().map(str::trim));
        let mut missing =
            renewed.lines().map(str::trim).filter(|it| !it.is_empty() && !own.contains(it));
        let shown = Vec::from_iter(missing.by_ref().take(SHOWN_LINES).map(quoted)).join(", ");
        let more = missing.next().map_or("", |_| " and more");
        (!shown.is_empty()).then(|| {
            format!(
                "{} has your edits, so it was kept, and lacks {shown}{more}; change it by hand, or delete it and update again",
                visible_path(&path)
            )
        })
    }

    fn test_files(&self) -> Result<Vec<PathBuf>, Stop> {
        let data = self.path.join("data");
        let mut paths = if self.path.is_dir() { entries(&self.path)? } else { Vec::new() };
        paths.extend(
            data.is_dir().then(|| walk(&data, Depth::All)).transpose()?.into_iter().flatten(),
        );
        paths.retain(|it| test_of(it).is_some());
        Ok(paths)
    }

    /// The files that are as twincheck wrote them. A test of which one file was edited is the user's.
    fn own_files(&self) -> Result<BTreeSet<PathBuf>, Stop> {
        let is_unchanged = |(name, recorded): (&String, &String)| {
            let path = self.path.join(name);
            // A link leads to something of the user's.
            let has_link = path.ancestors().take_while(|it| *it != self.path).any(Path::is_symlink);
            (!has_link && path.is_file() && fs::read(&path).is_ok_and(|it| hash(&it) == *recorded))
                .then_some(path)
        };
        let mut own: BTreeSet<PathBuf> =
            self.record.iter().flat_map(|it| &it.files).filter_map(is_unchanged).collect();
        let users: BTreeSet<_> = self
            .test_files()?
            .iter()
            .filter(|it| !own.contains(*it))
            .map(|it| test_of(it))
            .collect();
        own.retain(|it| !users.contains(&test_of(it)));
        Ok(own)
    }

    /// The names of the user's tests, which no new one may have.
    pub(crate) fn taken_names(&self) -> Result<BTreeSet<String>, Stop> {
        let own = self.own_files()?;
        let users = self.test_files()?.into_iter().filter(|it| !own.contains(it));
        Ok(users
            .map(|it| it.file_stem().unwrap_or_default().to_string_lossy().to_lowercase())
            .collect())
    }

    /// The files, ready to be committed, and a fault for each kept one that is out of date. Only a
    /// package has a `uuid`, and a folder of its own in an archive.
    pub(crate) fn prepare(
        &self,
        set: &FileSet,
        uuid: Option<String>,
        flags: BTreeSet<String>,
        notes: &Notes,
    ) -> Result<(NewFiles, Vec<String>), Stop> {
        let (mut files, mut faults) = (NewFiles::default(), Vec::new());
        if self.is_archive() {
            files.allow_folder(self.path.parent().unwrap_or(&self.path));
            let prefix = uuid.map_or(String::new(), |_| self.name() + "/");
            return files.write(&self.path, set.zipped(&prefix)?).map(|_| (files, faults));
        }
        let (own, record_file) =
            (self.own_files()?, self.path.join(RECORD_NAMES[usize::from(uuid.is_some())]));
        own.iter()
            .chain(&self.record_file().filter(|_| self.record.is_some()))
            .try_for_each(|it| files.remove(it))?;
        let mut record = Record { version: RECORD_VERSION, uuid, flags, files: BTreeMap::new() };
        for (name, bytes) in &set.0 {
            let path = self.path.join(name);
            record.files.insert(name.clone(), hash(bytes));
            if path.symlink_metadata().is_ok() && !own.contains(&path) && test_of(&path).is_none() {
                notes.add(format!("kept {}, which you made or edited", visible_path(&path)));
                faults.extend(self.missed_change(name, bytes));
                continue;
            }
            files.allow_folder(path.parent().unwrap_or(&self.path));
            let _waiting = files.write(&path, bytes)?;
            #[cfg(unix)]
            if super::file_set::is_executable(name) {
                fs::set_permissions(_waiting, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            }
        }
        files.allow_folder(&self.path);
        files.write(
            &record_file,
            serde_json::to_string_pretty(&record).map_err(std::io::Error::from)? + "\n",
        )?;
        Ok((files, faults))
    }

    /// A judge would take the folder of a subtask that is gone for an empty group.
    pub(crate) fn remove_emptied_folders(&self) {
        for name in self.record.iter().flat_map(|it| it.files.keys()) {
            let path = self.path.join(name);
            _ = path
                .ancestors()
                .skip(1)
                .take_while(|it| *it != self.path)
                .try_for_each(fs::remove_dir);
        }
    }
}
