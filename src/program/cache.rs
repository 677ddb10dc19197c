//! Built programs, kept in the user's cache folder under a hash of all that went into them.
//!
//! `KEY.uses` lists the files that the last build with that key read, such as local headers. The
//! build itself is the folder named by the key and those files' contents. Both appear by one rename
//! each and never change, so any number of runs can share the cache with no lock.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use super::RunError;

/// A build that has not been used for this long is removed when another is made.
const MOST_IDLE_TIME: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(Clone, Default)]
pub(super) struct BuildKey(Sha256);

impl BuildKey {
    pub(super) fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update(part.as_ref().len().to_le_bytes());
        self.0.update(part);
    }

    fn name(&self) -> String {
        self.0.clone().finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn with_contents(&self, files: &[PathBuf]) -> Self {
        let mut key = self.clone();
        for file in files {
            key.add(file.as_os_str().as_encoded_bytes());
            key.add(fs::read(file).unwrap_or_else(|error| error.to_string().into()));
        }
        key
    }
}

/// The folder of the build of `sources` with this key. Where there is none, `build` fills a new one,
/// and returns the other files that it read.
pub(super) fn get(
    key: &BuildKey,
    sources: &[PathBuf],
    build: impl Fn(&Path) -> Result<Vec<PathBuf>, RunError>,
) -> Result<PathBuf, RunError> {
    let Some(root) = dirs::cache_dir().map(|it| it.join("twincheck")) else {
        return Err(RunError::System(
            "there is no cache folder for built programs; set HOME".to_owned(),
        ));
    };
    let trouble = |error: io::Error| {
        RunError::System(format!("cannot keep a built program in {}: {error}", root.display()))
    };
    loop {
        let own = key.with_contents(sources);
        let list = root.join(own.name()).with_extension("uses");
        let listed = fs::read_to_string(&list)
            .map(|text| text.lines().map(PathBuf::from).collect::<Vec<_>>());
        if let Ok(folder) = listed.map(|used| root.join(own.with_contents(&used).name()))
            && folder.is_dir()
        {
            // A cache that cannot be written is still worth reading.
            _ = [&list, &folder]
                .map(|it| File::open(it).and_then(|it| it.set_modified(SystemTime::now())));
            return Ok(folder);
        }

        fs::create_dir_all(&root).map_err(trouble)?;
        prune(&root);
        let work = tempfile::tempdir_in(&root).map_err(trouble)?;
        let started = fs::metadata(work.path()).and_then(|it| it.modified()).map_err(trouble)?;
        let used = build(work.path())?;
        let folder = root.join(own.with_contents(&used).name());
        // A file that was saved while the compiler ran may or may not be in the build.
        let is_fresh = |file: &PathBuf| {
            fs::metadata(file)
                .and_then(|it| it.modified())
                .is_ok_and(|at| at > started && at <= SystemTime::now())
        };
        if key.with_contents(sources).name() != own.name() || used.iter().any(is_fresh) {
            continue;
        }
        // Another run may have been first, with the same result.
        fs::rename(work.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(trouble(error)) })?;
        let mut file = tempfile::NamedTempFile::new_in(&root).map_err(trouble)?;
        used.iter().try_for_each(|path| writeln!(file, "{}", path.display())).map_err(trouble)?;
        file.persist(list).map_err(|failure| trouble(failure.error))?;
        return Ok(folder);
    }
}

fn prune(root: &Path) {
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let age =
            entry.metadata().and_then(|it| it.modified()).ok().and_then(|at| at.elapsed().ok());
        if age.is_some_and(|age| age > MOST_IDLE_TIME) {
            _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
    }
}

/// The files that a compiler's dependency file, which is written for `make`, says were read.
pub(super) fn dependencies(path: &Path) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default())
        .replace("\\\r\n", " ")
        .replace("\\\n", " ");
    let first = text.lines().next().unwrap_or_default().replace("\\ ", "\0");
    let files = first.split_once(": ").map_or("", |(_, files)| files).split_ascii_whitespace();
    files
        .map(|file| file.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into())
        .collect()
}
