//! Built programs, kept in the user's cache folder under a hash of all that went into them.
//!
//! `KEY.uses` lists what the last build with that key depended on, such as headers. The build itself
//! is the folder named by the key and the state of those. Both appear by one rename each and never
//! change, so any number of runs can share the cache with no lock.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::RunError;
use super::paths::{absolute, folder_of, matching};
use crate::input::visible_path;

/// A build that has not been used for this long is removed when another is made.
const MOST_IDLE_TIME: Duration = Duration::from_secs(30 * 24 * 3600);
const KEY_BYTES: usize = 16;
/// How the name of a file or a folder starts while it is being made.
const UNFINISHED: &str = ".unfinished-";
/// In each build, the hash of its other files.
const CHECKSUM: &str = "checksum";
/// A precompiled header would take longer to hash than to use, so its length and time stand for it.
const MOST_HASHED_BYTES: u64 = 16 << 20;

#[derive(Clone, Default)]
pub(super) struct BuildKey(Sha256);

/// What a build must be made again for, if it changes.
#[derive(Serialize, Deserialize)]
pub(super) enum Dependency {
    /// Its contents, or that there is none.
    File(OsString),
    /// The names in a folder that match a glob.
    Names(OsString, String),
}

#[derive(Clone, Debug)]
pub(super) struct CachedBuild {
    pub(super) folder: PathBuf,
    /// Its files when it was found whole, with their lengths and times.
    files: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
}

impl Dependency {
    pub(super) fn file(path: PathBuf) -> Self {
        Self::File(absolute(&path).into())
    }

    pub(super) fn names(folder: &Path, pattern: &str) -> Self {
        Self::Names(absolute(folder).into(), pattern.to_owned())
    }

    /// A file that was saved while the compiler ran may or may not be in the build.
    fn has_changed_since(&self, time: SystemTime) -> bool {
        matches!(self, Self::File(path) if stamp(path.as_ref()).is_some_and(|(_, at)| at > time && at <= SystemTime::now()))
    }
}

impl BuildKey {
    pub(super) fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update(part.as_ref().len().to_le_bytes());
        self.0.update(part);
    }

    fn add_contents(&mut self, path: &Path) {
        if let Some(large) = stamp(path).filter(|it| it.0 > MOST_HASHED_BYTES) {
            return self.add(format!("{large:?}"));
        }
        // A device or a pipe may never end.
        let contents = path.is_file().then(|| fs::read(path).ok()).flatten();
        self.add([u8::from(contents.is_some())]);
        self.add(contents.unwrap_or_default());
    }

    fn name(&self) -> String {
        self.0.clone().finalize()[..KEY_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn with(&self, dependencies: &[Dependency]) -> Self {
        let mut key = self.clone();
        key.add(dependencies.len().to_le_bytes());
        for dependency in dependencies {
            match dependency {
                Dependency::File(path) => {
                    key.add(path.as_encoded_bytes());
                    key.add_contents(path.as_ref());
                }
                Dependency::Names(folder, pattern) => {
                    key.add(format!("{:?}", matching(folder.as_ref(), pattern)))
                }
            }
        }
        key
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok().filter(|it| it.is_file())?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl CachedBuild {
    fn at(folder: &Path) -> Self {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|it| it.file_type().is_file() && it.file_name() != CHECKSUM);
        Self {
            folder: folder.to_owned(),
            files: files.map(|it| (it.path().to_owned(), stamp(it.path()))).collect(),
        }
    }

    fn checksum(&self) -> String {
        let mut key = BuildKey::default();
        for (path, _) in &self.files {
            key.add(path.strip_prefix(&self.folder).unwrap_or(path).as_os_str().as_encoded_bytes());
            key.add_contents(path);
        }
        key.name()
    }

    /// The build in that folder, unless it is damaged.
    fn open(folder: &Path) -> Option<Self> {
        let expected = fs::read_to_string(folder.join(CHECKSUM)).ok()?;
        Some(Self::at(folder)).filter(|build| build.checksum() == expected)
    }

    /// Whether a file of it has been removed or changed since it was opened.
    pub(super) fn has_changed(&self) -> bool {
        self.files.iter().any(|(path, old)| stamp(path) != *old)
    }
}

fn root() -> Result<PathBuf, RunError> {
    let missing =
        || RunError::System("there is no cache folder for built programs; set HOME".to_owned());
    Ok(dirs::cache_dir().ok_or_else(missing)?.join("twincheck"))
}

fn cannot_keep(root: &Path, error: &io::Error) -> RunError {
    RunError::System(format!("cannot keep a built program in {}: {error}", visible_path(root)))
}

/// Builds hold the sources of others and the reference, so no other user may look in.
fn make_private(root: &Path) -> io::Result<()> {
    fs::create_dir_all(root)?;
    #[cfg(unix)]
    fs::set_permissions(root, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// A folder for a compiler's own cache, which that keeps in order itself.
pub(super) fn shared_folder(name: &str) -> Result<PathBuf, RunError> {
    let folder = root()?.join(name);
    make_private(&folder).map_err(|error| cannot_keep(&folder, &error))?;
    Ok(folder)
}

/// The build of `sources` with this key. Where there is none, `build` fills a new folder, and says
/// what else that depends on.
pub(super) fn get(
    key: &BuildKey,
    sources: &[PathBuf],
    build: impl Fn(&Path) -> Result<Vec<Dependency>, RunError>,
) -> Result<CachedBuild, RunError> {
    let (root, sources) = (root()?, Vec::from_iter(sources.iter().cloned().map(Dependency::file)));
    let trouble = |error: io::Error| cannot_keep(&root, &error);
    loop {
        let own = key.with(&sources);
        let list = root.join(own.name()).with_extension("uses");
        let listed =
            fs::read(&list).ok().and_then(|it| serde_json::from_slice::<Vec<Dependency>>(&it).ok());
        if let Some(found) =
            listed.and_then(|used| CachedBuild::open(&root.join(own.with(&used).name())))
        {
            // A cache that cannot be written is still worth reading.
            _ = [&list, &found.folder]
                .map(|it| File::open(it).and_then(|it| it.set_modified(SystemTime::now())));
            return Ok(found);
        }

        make_private(&root).map_err(trouble)?;
        prune(&root);
        let work = tempfile::TempDir::with_prefix_in(UNFINISHED, &root).map_err(trouble)?;
        make_private(work.path()).map_err(trouble)?;
        let started = fs::metadata(work.path()).and_then(|it| it.modified()).map_err(trouble)?;
        let used = build(work.path())?;
        let folder = root.join(own.with(&used).name());
        if key.with(&sources).name() == own.name()
            && !used.iter().any(|it| it.has_changed_since(started))
        {
            let kept = keep(work.path(), &folder).map_err(trouble)?;
            let used = serde_json::to_vec(&used).map_err(|error| trouble(error.into()))?;
            write_whole(&root, &list, &used).map_err(trouble)?;
            return Ok(kept);
        }
    }
}

/// A hash of these texts, and of these files' names and contents.
pub(crate) fn digest(texts: &[&str], files: &[PathBuf]) -> String {
    let mut key = BuildKey::default();
    texts.iter().for_each(|text| key.add(text));
    key.with(&Vec::from_iter(files.iter().cloned().map(Dependency::file))).name()
}

/// A file in the cache that is no build. It is named by a `digest`, and kept for as long as a build.
#[derive(Clone, Copy)]
pub(crate) enum Kept {
    Input,
    Failures,
    /// How long a package's accepted submissions take.
    Seconds,
}

impl Kept {
    fn ending(self) -> &'static str {
        match self {
            Self::Input => "in",
            Self::Failures => "failures",
            Self::Seconds => "seconds",
        }
    }

    pub(crate) fn path(self, digest: &str) -> Result<PathBuf, RunError> {
        Ok(root()?.join(digest).with_extension(self.ending()))
    }

    pub(crate) fn write(self, digest: &str, contents: &[u8]) -> Result<PathBuf, RunError> {
        let (root, path) = (root()?, self.path(digest)?);
        let written = make_private(&root).and_then(|()| write_whole(&root, &path, contents));
        prune(&root);
        written.map(|()| path).map_err(|error| cannot_keep(&root, &error))
    }
}

/// Keeps a failing input under a hash of its text.
pub(crate) fn keep_input(input: &str) -> Result<PathBuf, RunError> {
    Kept::Input.write(&digest(&[input], &[]), input.as_bytes())
}

/// A folder with these files, each by its path from there. It must not be changed.
pub(crate) fn keep_files(files: &BTreeMap<PathBuf, Vec<u8>>) -> Result<PathBuf, RunError> {
    let mut key = BuildKey::default();
    for (path, contents) in files {
        key.add(path.as_os_str().as_encoded_bytes());
        key.add(contents);
    }
    let kept = get(&key, &[], |work| {
        for (path, contents) in files {
            let path = work.join("files").join(path);
            fs::create_dir_all(folder_of(&path))?;
            fs::write(path, contents)?;
        }
        Ok(Vec::new())
    });
    Ok(kept?.folder.join("files"))
}

fn keep(work: &Path, folder: &Path) -> io::Result<CachedBuild> {
    fs::write(work.join(CHECKSUM), CachedBuild::at(work).checksum())?;
    // What is there is damaged, or the same build from a run that was first.
    if folder.exists() && CachedBuild::open(folder).is_none() {
        _ = fs::remove_dir_all(folder);
    }
    match fs::rename(work, folder) {
        Ok(()) => Ok(CachedBuild::at(folder)),
        Err(error) => CachedBuild::open(folder).ok_or(error),
    }
}

fn write_whole(root: &Path, path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, root)?;
    file.write_all(contents)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Only what has a name of the cache's own making is ever removed.
fn prune(root: &Path) {
    let is_key =
        |name: &str| name.len() == 2 * KEY_BYTES && name.bytes().all(|it| it.is_ascii_hexdigit());
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let endings =
            ["uses", Kept::Input.ending(), Kept::Failures.ending(), Kept::Seconds.ending()];
        let stem = name.rsplit_once('.').filter(|it| endings.contains(&it.1)).map(|it| it.0);
        let is_ours = name.starts_with(UNFINISHED)
            || stem.map_or(is_key(&name) && entry.path().is_dir(), is_key);
        let age =
            entry.metadata().and_then(|it| it.modified()).ok().and_then(|at| at.elapsed().ok());
        if is_ours && age.is_some_and(|age| age > MOST_IDLE_TIME) {
            _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
    }
}

/// The files that a compiler's dependency file, which is written for `make`, says were read.
pub(super) fn listed_for_make(path: &Path) -> Vec<PathBuf> {
    // One character for each byte, since a name need not be UTF-8.
    let text: String = fs::read(path).unwrap_or_default().into_iter().map(char::from).collect();
    let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let first = text.lines().next().unwrap_or_default().replace("\\ ", "\0");
    let files = first.split_once(": ").map_or("", |(_, files)| files).split_ascii_whitespace();
    let names = files.map(|file| file.replace('\0', " ").replace("\\#", "#").replace("$$", "$"));
    names.map(|name| path_of(name.chars().map(|it| it as u8).collect())).collect()
}

fn path_of(bytes: Vec<u8>) -> PathBuf {
    #[cfg(unix)]
    return <OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into();
    #[cfg(not(unix))]
    String::from_utf8_lossy(&bytes).into_owned().into()
}
