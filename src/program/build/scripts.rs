//! A folder that builds and runs itself, by the scripts `build` and `run`.

use std::fs;

use walkdir::WalkDir;

use super::python::use_python;
use super::{Builder, Built, Compilation};
use crate::program::launch::Folder;
use crate::program::paths::folder_of;
use crate::program::tool::{self, os_words};
use crate::program::{RunError, environment};

/// The build is a copy of the folder, after `build` has run in it.
pub(super) fn build(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let shell = builder.use_languages_tool()?.command;
    use_promised_tools(builder);
    // The shell heeds a `#!` line, and reads a script that has none itself.
    let through_shell =
        |script| [shell.clone(), os_words!["-c", r#"exec "$0" "$@""#, script]].concat();
    let original = folder_of(builder.main_file());
    let build = builder.cached(|compilation| {
        let copy = compilation.work.join("copy");
        for file in &builder.order.source.files {
            let to = copy.join(file.strip_prefix(&original).unwrap_or(file));
            fs::create_dir_all(folder_of(&to))?;
            fs::write(to, fs::read(file)?)?;
        }
        make_all_executable(compilation)?;
        if copy.join("build").is_file() {
            let in_copy =
                Compilation { folder: Folder::At(copy.clone().into()), ..compilation.clone() };
            in_copy.run(&[&through_shell(copy.join("build"))])?;
            make_all_executable(compilation)?;
        }
        match copy.join("run").is_file() {
            true => Ok(Vec::new()),
            false => Err(RunError::Compile("its `build` script makes no `run`".to_owned())),
        }
    })?;
    let copy = build.folder.join("copy");
    let mut launch = builder.launch(through_shell(copy.join("run")), Some(&build));
    if launch.folder != Folder::Scratch {
        launch.folder = Folder::At(copy.into());
    }
    Ok(Built { cached: Some(build), ..Built::new(launch) })
}

/// Scripts may count on Python and on compilers for C and C++. One that needs none works without.
fn use_promised_tools(builder: &mut Builder<'_>) {
    let found = [
        use_python(builder, &tool::PYTHON),
        builder.use_tool(&tool::CC),
        builder.use_tool(&tool::CXX),
    ];
    let python = found.into_iter().next().and_then(Result::ok).map(|it| folder_of(&it.real));
    builder.isolation.search_first = python;
    builder.key.add(format!("{:?}", environment::search_path("PATH")));
}

fn make_all_executable(compilation: &Compilation) -> Result<(), RunError> {
    let entries = WalkDir::new(&compilation.work).into_iter().flatten();
    entries
        .filter(|it| it.file_type().is_file())
        .try_for_each(|it| compilation.make_executable(it.path()))
}
