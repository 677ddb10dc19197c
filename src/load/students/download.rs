//! A class's folder or zip, as a tree of entries.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::hand_in::{
    HandIn, Refusal, archive_stem, is_leftover, link_refusal, member_path, without_txt,
};
use super::names::is_moodles;
use crate::input::{path_text, visible_path};
use crate::load::files::cannot_read;
use crate::load::{Depth, walk};
use crate::problem::Stop;
use crate::program::Language;

const MAX_MEMBERS: usize = 500_000;

pub(super) struct Download {
    path: PathBuf,
    zip: Option<Zip>,
}

struct Zip {
    archive: ZipArchive<BufReader<File>>,
    /// Each member's path, its index, and whether it is a folder; in order.
    members: Vec<(PathBuf, usize, bool)>,
}

pub(super) struct Entry {
    /// Within the download.
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) is_folder: bool,
}

impl Entry {
    /// Whether it may be a program, or hold one.
    pub(super) fn is_attempt(&self) -> bool {
        self.is_folder
            || archive_stem(&self.path).is_some()
            || Language::of(&without_txt(&self.path)).is_some()
    }

    pub(super) fn stem(&self) -> String {
        if self.is_folder { self.name.clone() } else { stem_of(&self.path) }
    }
}

/// A file's name with none of its endings.
pub(super) fn stem_of(path: &Path) -> String {
    let plain = || path_text(without_txt(path).file_stem().unwrap_or_default().as_ref());
    archive_stem(path).map_or_else(plain, str::to_owned)
}

/// Whether it may hold many people's programs.
pub(crate) fn is_class(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

fn require_at_most(most: usize, entries: usize, path: &Path) -> Result<(), Stop> {
    if entries <= most {
        return Ok(());
    }
    Err(Stop::Broken(format!("{} holds more than {most} files and folders", visible_path(path))))
}

impl Zip {
    fn open(path: &Path) -> Result<Self, Stop> {
        let refusal = |why: String| Stop::Broken(format!("{} {why}", visible_path(path)));
        let file = File::open(path).map_err(|error| cannot_read(path, &error))?;
        let archive = ZipArchive::new(BufReader::new(file))
            .map_err(|error| refusal(format!("is neither a folder nor a whole zip: {error}")))?;
        require_at_most(MAX_MEMBERS, archive.len(), path)?;
        let names = archive.file_names().map(Result::unwrap_or_default).enumerate();
        let mut members = Vec::from_iter(
            names.map(|(index, name)| (member_path(&name).0, index, name.ends_with(['/', '\\']))),
        );
        members.sort();
        Ok(Self { archive, members })
    }
}

/// Those at or below a path, each with the rest of its own.
fn below<'a>(
    members: &'a [(PathBuf, usize, bool)],
    path: &'a Path,
) -> impl Iterator<Item = (&'a Path, usize, bool)> {
    members[members.partition_point(|it| it.0 < *path)..]
        .iter()
        .map_while(move |it| Some((it.0.strip_prefix(path).ok()?, it.1, it.2)))
}

impl Download {
    pub(super) fn open(path: &Path) -> Result<Self, Stop> {
        Ok(Self {
            path: path.to_owned(),
            zip: (!path.is_dir()).then(|| Zip::open(path)).transpose()?,
        })
    }

    /// An entry's path as the user would write it. In a folder, that is where it is.
    pub(super) fn place(&self, path: &Path) -> PathBuf {
        self.path.iter().chain(path).collect()
    }

    pub(super) fn entries(&self, folder: &Path) -> Result<Vec<Entry>, Stop> {
        let mut found = BTreeMap::<PathBuf, bool>::new();
        match &self.zip {
            None => {
                let place = Path::new(".").join(self.place(folder));
                for entry in place.read_dir().map_err(|error| cannot_read(&place, &error))? {
                    let entry = entry.map_err(|error| cannot_read(&place, &error))?;
                    found.insert(entry.file_name().into(), entry.file_type()?.is_dir());
                }
                require_at_most(crate::load::folders::MAX_ENTRIES, found.len(), &place)?;
            }
            Some(zip) => {
                for (rest, _, is_folder) in below(&zip.members, folder) {
                    let mut parts = rest.iter();
                    if let Some(name) = parts.next() {
                        *found.entry(name.into()).or_default() |=
                            is_folder || parts.next().is_some();
                    }
                }
            }
        }
        let entry = |(name, is_folder): (PathBuf, bool)| Entry {
            path: folder.join(&name),
            name: name.to_string_lossy().into_owned(),
            is_folder,
        };
        // Someone with no first name may have a dot for it.
        let is_wanted = |it: &Entry| !is_leftover(it.name.as_ref()) || is_moodles(&it.name);
        Ok(found.into_iter().map(entry).filter(is_wanted).collect())
    }

    /// Adds an entry to a hand-in under that name, which for a folder may be empty.
    pub(super) fn add_to(
        &mut self,
        hand_in: &mut HandIn,
        entry: &Entry,
        name: &Path,
    ) -> Result<(), Refusal> {
        let (place, within) =
            (self.place(&entry.path), |rest: &Path| PathBuf::from_iter(name.iter().chain(rest)));
        match &mut self.zip {
            Some(Zip { archive, members }) => {
                for (rest, index, _) in below(members, &entry.path) {
                    hand_in.add_zip_member(&within(rest), archive, index)?;
                }
            }
            None if entry.is_folder => {
                let paths = walk(&place, Depth::All)
                    .map_err(|_| "its folder is too large, or cannot be read")?;
                for file in paths.into_iter().filter(|it| it.is_file()) {
                    hand_in.add_file(
                        &within(file.strip_prefix(&place).unwrap_or(&file)),
                        file.clone(),
                    );
                }
            }
            None if place.is_file() => hand_in.add_file(name, place),
            None => return Err(link_refusal(&place)),
        }
        Ok(())
    }
}
