//! `bits/stdc++.h`: a stand-in where the compiler has none, and the header precompiled, since reading it
//! is most of a contest solution's compile time.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{Builder, Variant};
use crate::lock::lock;
use crate::program::RunError;
use crate::program::cache::{self, BuildKey, Dependency};
use crate::program::paths::folder_of;
use crate::program::tool::os_words;

const HEADER: &str = "bits/stdc++.h";
/// The file that is precompiled, which only includes that.
const WRAPPER: &str = "twincheck-precompiled.h";
/// Beside it, what its compiler read.
const LIST: &str = "headers.d";

/// What `bits/stdc++.h` includes, where the compiler has none.
const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat \
    charconv chrono cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp \
    csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception \
    forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator \
    limits list locale map memory mutex new numbers numeric optional ostream queue random ranges ratio \
    regex set span sstream stack stdexcept streambuf string string_view system_error thread tuple \
    type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector";

pub(super) struct Precompiled {
    pub(super) folder: PathBuf,
}

impl Precompiled {
    /// A compiler that cannot use it reads the wrapper as text.
    pub(super) fn flags(&self) -> Vec<OsString> {
        os_words!["-include", self.folder.join(WRAPPER)]
    }

    /// Clang refuses one whose headers have only been touched, and the cache may have been emptied.
    pub(super) fn is_to_blame(&self, error: &str) -> bool {
        ["precompiled header", "PCH"].iter().any(|it| error.contains(it)) || !self.folder.exists()
    }

    pub(super) fn headers(&self) -> Vec<PathBuf> {
        cache::listed_for_make(&self.folder.join(LIST))
    }
}

/// A folder to search last, with the stand-in and the wrapper.
pub(super) fn stand_in() -> Result<PathBuf, RunError> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = STANDARD_HEADERS.split_whitespace().map(include).collect();
    let mut key = BuildKey::default();
    key.add(&text);
    let build = cache::get(&key, &[], |folder| {
        fs::create_dir(folder_of(&folder.join(HEADER)))?;
        fs::write(folder.join(HEADER), &text)?;
        fs::write(folder.join(WRAPPER), format!("#include <{HEADER}>\n"))?;
        Ok(Vec::new())
    });
    Ok(build?.folder)
}

/// The header for this compiler and its flags, if the source means the same with it.
pub(super) fn precompiled(
    builder: &Builder<'_>,
    compiler: &[OsString],
    stand_in: &Path,
    libraries: &[PathBuf],
) -> Result<Option<Precompiled>, RunError> {
    /// A class's programs need the same two, and one job is enough for each.
    static BUILDING: [Mutex<()>; 2] = [const { Mutex::new(()) }; 2];
    let may_be_local = folder_of(builder.main_file()).join(HEADER).exists();
    if may_be_local || !starts_with_header(&builder.text) {
        return Ok(None);
    }
    let readable = Vec::from_iter(libraries.iter().filter(|it| builder.isolation.may_read(it)));
    let mut key = builder.toolchain_key.clone();
    key.add(format!("{compiler:?} {stand_in:?} {readable:?}"));
    let _building = lock(&BUILDING[usize::from(builder.order.variant == Variant::Checked)]);
    let build = builder.cached_under(&key, &[], |compilation| {
        let (wrapper, list) = (compilation.work.join(WRAPPER), compilation.work.join(LIST));
        // Clang looks for the original again, so that is the one which does not move.
        let original = stand_in.join(WRAPPER);
        fs::copy(&original, &wrapper)?;
        let output = wrapper.with_extension("h.gch");
        let arguments = os_words!["-MD", "-MF", list, "-x", "c++-header", original, "-o", output];
        compilation.run(&[compiler, &arguments])?;
        let headers = cache::listed_for_make(&list).into_iter().map(Dependency::file);
        Ok(headers.chain(libraries.iter().cloned().flat_map(super::c::may_be_found)).collect())
    });
    match build {
        Ok(build) => Ok(Some(Precompiled { folder: build.folder })),
        Err(RunError::Interrupted) => Err(RunError::Interrupted),
        // The source may well compile without it, as on a disk with little room.
        Err(_) => Ok(None),
    }
}

/// Whether only comments stand above the header. A macro or a pragma there could change its meaning.
fn starts_with_header(mut text: &str) -> bool {
    loop {
        text = text.trim_start();
        let (comment, rest) = match text.get(..2) {
            Some("//") => text.split_once('\n').unwrap_or_default(),
            Some("/*") => text[2..].split_once("*/").unwrap_or_default(),
            _ => break,
        };
        // A backslash joins the next line to this one, and a lone CR ends it.
        if text.starts_with("//")
            && (comment.trim_end().ends_with('\\') || comment.trim_end().contains('\r'))
        {
            return false;
        }
        text = rest;
    }
    let name = text.strip_prefix('#').and_then(|it| it.trim_start().strip_prefix("include"));
    let name = name.and_then(|it| it.trim_start().strip_prefix(['<', '"'])?.strip_prefix(HEADER));
    name.is_some_and(|rest| rest.starts_with(['>', '"']))
}

#[cfg(test)]
mod tests {
    use super::starts_with_header;

    #[test]
    fn only_comments_may_stand_above_the_header() {
        for above in ["", "// a\r\n\n/* b\n#define X */ ", "/**/\n"] {
            assert!(starts_with_header(&format!("{above}# include<bits/stdc++.h>\n")), "{above}");
        }
        for above in [
            "#define _GLIBCXX_DEBUG\n",
            "#pragma GCC optimize(\"O3\")\n",
            "// \\\n",
            "/*/\n",
            "//\r#define X\n",
            "#if 0\n",
        ] {
            assert!(!starts_with_header(&format!("{above}#include <bits/stdc++.h>\n")), "{above}");
        }
    }
}
