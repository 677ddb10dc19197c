//! Go.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Builder, Built, Compilation, text_of};
use crate::input::visible_path;
use crate::program::RunError;
use crate::program::cache::{self, Dependency};
use crate::program::launch::Folder;
use crate::program::paths::{absolute, executable, folder_of, matching};
use crate::program::tool::os_words;

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let go = builder.use_languages_tool()?;
    // Its standard library comes as source, and its tools are under `pkg`.
    let root = go.real.ancestors().nth(2).unwrap_or(&go.real);
    builder
        .isolation
        .allow_reading(["src", "pkg", "go.env", "VERSION"].map(|part| root.join(part)));
    let folder = folder_of(builder.main_file());
    let module = folder.ancestors().map(|it| it.join("go.mod")).find(|it| it.is_file());
    let module = module.filter(|it| builder.isolation.may_read(it));
    builder.key.add(format!("{module:?}"));

    let build = builder.cached(|compilation| {
        let mut compilation = with_settings(compilation)?;
        let files = match module {
            Some(_) => builder.order.source.files.iter().map(|it| absolute(it).into()).collect(),
            None => copies(&builder.order.source.files, &compilation.work)?,
        };
        compilation.folder =
            Folder::At(module.as_ref().map_or(&compilation.work, |_| &folder).into());
        let output = executable(&compilation.work, "program");
        let arguments = os_words!["build", "-tags", "ONLINE_JUDGE", "-o", output];
        compilation.run(&[&go.command, &arguments, &files])?;
        compilation.make_executable("program")?;
        let Some(module) = &module else { return Ok(Vec::new()) };

        let list = os_words![
            "list",
            "-deps",
            "-tags",
            "ONLINE_JUDGE",
            "-f",
            "{{if not .Standard}}{{.Dir}}{{end}}"
        ];
        let packages = compilation.run(&[&go.command, &list, &files])?;
        let of_package = |folder: &str| {
            let files = matching(folder.as_ref(), "*.go").into_iter().map(Dependency::file);
            files.chain([Dependency::names(folder.as_ref(), "*.go")])
        };
        let packages = String::from_utf8_lossy(&packages);
        let imported = packages.lines().filter(|it| Path::new(it) != folder).flat_map(of_package);
        Ok(imported.chain([Dependency::file(module.clone())]).collect())
    })?;
    Ok(builder.executable(build))
}

/// Without a cache, each build would compile the standard library. All can share one, since no code
/// of a program runs while it is compiled.
fn with_settings(compilation: &Compilation) -> Result<Compilation, RunError> {
    let (mut compilation, cache) = (compilation.clone(), cache::shared_folder("go")?);
    compilation.isolation.allow_writing(&cache);
    compilation.isolation.set("GOCACHE", cache);
    for (name, value) in
        [("CGO_ENABLED", "0"), ("GOENV", "off"), ("GOTOOLCHAIN", "local"), ("GOPROXY", "off")]
    {
        compilation.isolation.set(name, value);
    }
    Ok(compilation)
}

/// Go gives a meaning to names such as `a_test.go`, and a judge gives the file a name of its own.
fn copies(files: &[PathBuf], work: &Path) -> Result<Vec<OsString>, RunError> {
    let copy = |(file, number): (&PathBuf, usize)| {
        let path = work.join(format!("part{number}.go"));
        fs::write(
            &path,
            format!("//line {}:1\n{}", visible_path(&absolute(file)), text_of(file)?),
        )?;
        Ok(path.into())
    };
    files.iter().zip(0..).map(copy).collect()
}
