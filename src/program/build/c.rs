//! C and C++.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::all_headers::{self, Precompiled};
use super::{Builder, Built, Compilation, Variant, as_argument};
use crate::program::cache::{self, Dependency};
use crate::program::language::Language;
use crate::program::paths::{absolute, executable, folder_of, matching};
use crate::program::tool::{ask, os_words};
use crate::program::{RunError, environment};

/// Line numbers and the lightest optimization, which take half the time of `-g -O1` to compile.
const CHECKS: [&str; 6] = [
    "-g1",
    "-Og",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];

/// A leak is no fault. A failed assertion should show where it was called from, and libc++'s are traps.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let (tool, variant) = (builder.use_languages_tool()?.command, builder.order.variant);
    // The file may be a wrapper, which stays the same when the compiler changes.
    builder.add_to_keys(&ask(&tool, &["--version"])?.unwrap_or_default());
    let is_cpp = builder.order.source.language == Language::Cpp;
    let stand_in = is_cpp.then(all_headers::stand_in).transpose()?;
    builder.isolation.allow_own(stand_in.clone());
    let search_last = stand_in.as_ref().map_or(Vec::new(), |it| os_words!["-idirafter", it]);
    let checks = CHECKS.iter().filter(|_| variant == Variant::Checked).map(OsString::from);
    let compiler: Vec<OsString> =
        [tool, builder.flags.clone(), checks.collect(), search_last].concat();
    let link_flags = link_flags(builder.order.limits.stack)?;
    builder.key.add(format!("{link_flags:?}"));
    let libraries = environment::libraries(&[&builder.flags[..], &link_flags].concat());
    builder.isolation.allow_reading(libraries.clone());

    let build = builder.cached(|compilation| {
        let parts = compilation.work.join("parts");
        fs::create_dir(&parts)?;
        let precompiled = match &stand_in {
            Some(stand_in) => all_headers::precompiled(builder, &compiler, stand_in, &libraries)?,
            None => None,
        };
        let (objects, mut used) =
            match compile(builder, compilation, &compiler, precompiled.as_ref()) {
                Err(RunError::Compile(said))
                    if precompiled.as_ref().is_some_and(|it| it.is_to_blame(&said)) =>
                {
                    compile(builder, compilation, &compiler, None)
                }
                compiled => compiled,
            }?;
        let link = |name: &str, flags: Vec<OsString>| {
            let output = os_words!["-o", executable(&compilation.work, name)];
            compilation.run(&[&compiler, &objects, &output, &flags, &link_flags])?;
            compilation.make_executable(name)
        };
        link("program", Vec::new())?;
        if variant == Variant::Plain && cfg!(target_os = "linux") {
            match link("static", os_words!["-static", "-s"]) {
                // Where there are no static libraries, the plain build is all there is.
                Ok(()) | Err(RunError::Compile(_)) => {}
                Err(error) => return Err(error),
            }
        }
        fs::remove_dir_all(parts)?;
        used.extend(
            libraries
                .iter()
                .cloned()
                .chain([folder_of(builder.main_file())])
                .flat_map(may_be_found),
        );
        Ok(used)
    })?;

    if variant == Variant::Checked {
        builder.isolation.set("ASAN_OPTIONS", SANITIZER_OPTIONS);
    }
    let linked_statically = Some(executable(&build.folder, "static")).filter(|path| path.is_file());
    let quick = linked_statically.map(|path| builder.launch(os_words![path], Some(&build)).into());
    Ok(Built { quick, ..builder.executable(build) })
}

fn link_flags(stack: u64) -> Result<Vec<OsString>, RunError> {
    let mut flags = [environment::words("LDFLAGS")?, os_words!["-lm"]].concat();
    // These systems take the stack's size from the executable.
    flags.extend(cfg!(windows).then(|| format!("-Wl,--stack,{stack}").into()));
    flags.extend(
        cfg!(target_os = "macos")
            .then(|| format!("-Wl,-stack_size,{:#x}", stack.min(512 << 20)).into()),
    );
    Ok(flags)
}

/// The object files, which it leaves in the folder `parts`, and the headers that were read.
fn compile(
    builder: &Builder<'_>,
    compilation: &Compilation,
    compiler: &[OsString],
    mut precompiled: Option<&Precompiled>,
) -> Result<(Vec<OsString>, Vec<Dependency>), RunError> {
    let (source, parts) = (builder.order.source, compilation.work.join("parts"));
    let (mut objects, mut used, mut compilation) = (Vec::new(), Vec::new(), compilation.clone());
    compilation.isolation.allow_own(precompiled.map(|it| it.folder.clone()));
    let language = if source.language == Language::C { "c" } else { "c++" };
    let headers = Vec::from_iter(
        source.header_folders.iter().flat_map(|it| os_words!["-idirafter", absolute(it)]),
    );
    for (number, file) in source.files.iter().enumerate() {
        let [object, list] =
            ["o", "d"].map(|extension| parts.join(format!("{number}.{extension}")));
        let arguments =
            os_words!["-MD", "-MF", list, "-x", language, "-c", as_argument(file), "-o", object];
        // Only the first file is known to start with it.
        let header = precompiled.take();
        compilation.run(&[
            compiler,
            &header.map(Precompiled::flags).unwrap_or_default(),
            &headers,
            &arguments,
        ])?;
        let mut headers = cache::listed_for_make(&list);
        headers.extend(header.into_iter().flat_map(Precompiled::headers));
        headers.retain(|it| header.is_none_or(|own| !it.starts_with(&own.folder)));
        headers.sort();
        headers.dedup();
        used.extend(headers.into_iter().map(Dependency::file));
        objects.push(object.into_os_string());
    }
    Ok((objects, used))
}

/// A new header may hide an old one, or answer `__has_include`. Nothing lists the archives and the
/// precompiled headers that were read.
pub(super) fn may_be_found(library: PathBuf) -> Vec<Dependency> {
    if !library.is_dir() {
        return vec![Dependency::file(library)];
    }
    let archives = ["*.a", "*.gch", "*/*.gch"]
        .into_iter()
        .flat_map(|it| matching(&library, it))
        .map(Dependency::file);
    archives
        .chain(
            ["*.h", "*.hpp", "*/*.h", "*/*.hpp"]
                .map(|pattern| Dependency::names(&library, pattern)),
        )
        .collect()
}
