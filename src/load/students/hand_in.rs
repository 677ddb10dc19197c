//! One student's files, with their archives opened within limits.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::input::{decode, quoted};
use crate::load::files::{read_up_to, source_text, text_of_source};
use crate::program::Language;

/// For one student, with archives and what they hold counted together.
const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 2_000;
const MAX_NESTING: usize = 3;

const ARCHIVE_ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
/// What systems and tools leave among a person's files, besides hidden ones.
const LEFTOVERS: [&str; 8] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
    "venv",
    "site-packages",
    "CMakeFiles",
];

/// Why a student cannot be judged.
pub(super) type Refusal = String;

enum Content {
    OnDisk(PathBuf),
    Unpacked(Vec<u8>),
}

#[derive(Default)]
pub(super) struct HandIn {
    /// By the paths that the student gave them.
    files: BTreeMap<PathBuf, Content>,
    unpacked_bytes: u64,
    unpacked_files: usize,
}

pub(super) fn is_leftover(path: &Path) -> bool {
    path.iter().any(|part| {
        part.as_encoded_bytes().starts_with(b".") || LEFTOVERS.iter().any(|it| part == *it)
    })
}

/// An archive's name without its ending.
pub(super) fn archive_stem(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    ARCHIVE_ENDINGS.iter().find_map(|ending| {
        let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        own.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// Notepad saves `main.py` as `main.py.txt`.
pub(super) fn without_txt(path: &Path) -> PathBuf {
    let is_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    Some(path.with_extension("")).filter(|it| is_text && is_code(it)).unwrap_or(path.to_owned())
}

/// A source or a header.
pub(super) fn is_code(path: &Path) -> bool {
    Language::of(path).is_some() || path.extension().is_some_and(|it| it == "h" || it == "hpp")
}

/// A member's path with only its plain parts, and whether the others lead out of the archive.
pub(super) fn member_path(name: &str) -> (PathBuf, bool) {
    let parts = || name.split(['/', '\\']);
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    let leads_out = name.starts_with(['/', '\\']) || has_drive || parts().any(|it| it == "..");
    let plain = parts().filter(|it| !["", ".", ".."].contains(it)).map(|it| it.replace(':', "_"));
    (plain.collect(), leads_out)
}

fn named(path: &Path) -> String {
    quoted(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub(super) fn link_refusal(path: &Path) -> Refusal {
    format!("{} is a link, and not a file", named(path))
}

fn damaged(path: &Path, error: impl std::fmt::Display) -> Refusal {
    format!("{} cannot be read: {error}", named(path))
}

impl HandIn {
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    fn insert(&mut self, path: &Path, content: Content) {
        let renamed = without_txt(path);
        // The files come in order, so one that has the right name is here by now.
        let path = if self.files.contains_key(&renamed) { path.to_owned() } else { renamed };
        self.files.insert(path, content);
    }

    pub(super) fn add_file(&mut self, path: &Path, place: PathBuf) {
        if !is_leftover(path) {
            self.insert(path, Content::OnDisk(place));
        }
    }

    fn read_within_limits(&mut self, path: &Path, reader: impl Read) -> Result<Vec<u8>, Refusal> {
        self.unpacked_files += 1;
        if self.unpacked_files > MAX_FILES {
            return Err(format!("it has more than {MAX_FILES} files"));
        }
        // An archive's own word on a size may be false.
        let (room, mut bytes) = (MAX_BYTES - self.unpacked_bytes, Vec::new());
        reader.take(room + 1).read_to_end(&mut bytes).map_err(|error| damaged(path, error))?;
        if bytes.len() as u64 > room {
            return Err(format!("it has more than {} MiB", MAX_BYTES >> 20));
        }
        self.unpacked_bytes += bytes.len() as u64;
        Ok(bytes)
    }

    /// Adds a member of an archive at `path`. `name` is as the archive spells it.
    fn add_member(
        &mut self,
        path: &Path,
        name: &str,
        is_link: bool,
        reader: impl Read,
    ) -> Result<(), Refusal> {
        if member_path(name).1 {
            return Err(format!("the path {} leads out of its archive", quoted(name)));
        } else if is_leftover(path) || name.ends_with(['/', '\\']) {
            return Ok(());
        } else if is_link {
            return Err(link_refusal(path));
        }
        let bytes = self.read_within_limits(path, reader)?;
        self.insert(path, Content::Unpacked(bytes));
        Ok(())
    }

    pub(super) fn add_zip_member(
        &mut self,
        path: &Path,
        archive: &mut ZipArchive<impl Read + Seek>,
        index: usize,
    ) -> Result<(), Refusal> {
        let member = archive.by_index(index).map_err(|error| damaged(path, error))?;
        let name = member.name().map_err(|error| damaged(path, error))?.into_owned();
        self.add_member(path, &name, member.is_symlink(), member)
    }

    fn open_zip(&mut self, path: &Path, folder: &Path, bytes: &[u8]) -> Result<(), Refusal> {
        let mut archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?;
        let names =
            Vec::from_iter(archive.file_names().map(|it| member_path(&it.unwrap_or_default()).0));
        (names.iter().zip(0..)).try_for_each(|(name, index)| {
            self.add_zip_member(&folder.join(name), &mut archive, index)
        })
    }

    fn open_tar(&mut self, path: &Path, folder: &Path, bytes: &[u8]) -> Result<(), Refusal> {
        let mut archive = tar::Archive::new(bytes);
        for member in archive.entries().map_err(|error| damaged(path, error))? {
            let member = member.map_err(|error| damaged(path, error))?;
            let (kind, name) = (member.header().entry_type(), member.path_bytes());
            let (name, is_link) = (
                String::from_utf8_lossy(&name).into_owned(),
                kind.is_symlink() || kind.is_hard_link(),
            );
            if kind.is_file() || is_link {
                self.add_member(&folder.join(member_path(&name).0), &name, is_link, member)?;
            }
        }
        Ok(())
    }

    fn bytes_of(&mut self, path: &Path, content: Content) -> Result<Vec<u8>, Refusal> {
        match content {
            Content::Unpacked(bytes) => Ok(bytes),
            Content::OnDisk(place) if place.is_symlink() => Err(link_refusal(path)),
            Content::OnDisk(place) => self
                .read_within_limits(path, File::open(place).map_err(|error| damaged(path, error))?),
        }
    }

    /// Only until a source shows, since an archive beside one is most often a backup or data.
    pub(super) fn open_archives(&mut self) -> Result<(), Refusal> {
        for depth in 1.. {
            if self.paths().any(|it| Language::of(it).is_some()) {
                break;
            }
            let (archives, others): (BTreeMap<_, _>, _) = std::mem::take(&mut self.files)
                .into_iter()
                .partition(|it| archive_stem(&it.0).is_some());
            self.files = others;
            if archives.is_empty() {
                break;
            } else if depth > MAX_NESTING {
                return Err(format!(
                    "it has archives within archives more than {MAX_NESTING} deep"
                ));
            }
            let is_alone = archives.len() == 1 && self.files.is_empty();
            for (path, content) in archives {
                let (bytes, name) =
                    (self.bytes_of(&path, content)?, path.to_string_lossy().to_lowercase());
                let folder = if is_alone { PathBuf::new() } else { path.with_extension("") };
                if name.ends_with(".zip") {
                    self.open_zip(&path, &folder, &bytes)?;
                } else if name.ends_with(".tar") {
                    self.open_tar(&path, &folder, &bytes)?;
                } else {
                    let plain =
                        self.read_within_limits(&path, flate2::read::GzDecoder::new(&bytes[..]))?;
                    self.open_tar(&path, &folder, &plain)?;
                }
            }
        }
        Ok(())
    }

    /// No compiler reads UTF-16, which Notepad and PowerShell may write.
    pub(super) fn decode_sources(&mut self) {
        for (_, content) in self.files.iter_mut().filter(|it| is_code(it.0)) {
            let bytes = match content {
                Content::Unpacked(bytes) => Cow::from(&**bytes),
                Content::OnDisk(place) if place.is_symlink() => continue,
                Content::OnDisk(place) => {
                    read_up_to(place, MAX_BYTES as usize).unwrap_or_default().into()
                }
            };
            if let Ok(Cow::Owned(text)) = decode(&bytes) {
                *content = Content::Unpacked(text);
            }
        }
    }

    pub(super) fn text(&self, path: &Path) -> String {
        match &self.files[path] {
            Content::Unpacked(bytes) => source_text(bytes),
            Content::OnDisk(place) => text_of_source(place),
        }
    }

    /// Whether each file is in that folder, under the name that it needs.
    pub(super) fn lies_in(&self, folder: &Path) -> bool {
        (self.files.iter())
            .all(|(path, content)| matches!(content, Content::OnDisk(place) if *place == folder.join(path)))
    }

    pub(super) fn into_bytes(mut self) -> Result<BTreeMap<PathBuf, Vec<u8>>, Refusal> {
        let files = std::mem::take(&mut self.files).into_iter();
        files.map(|(path, content)| self.bytes_of(&path, content).map(|it| (path, it))).collect()
    }
}
