//! Rust.

use super::{Builder, Built, as_argument};
use crate::program::RunError;
use crate::program::cache::{self, Dependency};
use crate::program::environment;
use crate::program::tool::{self, os_words};

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let compiler = [builder.use_languages_tool()?.command, builder.flags.clone()].concat();
    // It links with the C compiler, and says so itself if there is none.
    if let Ok(linker) = tool::CC.find() {
        builder.isolation.allow_reading(linker.parts());
    }
    // A second edition would be an error, and not take the first one's place.
    let has_edition = compiler.iter().any(|word| word.to_string_lossy().starts_with("--edition"));
    let edition = if has_edition { Vec::new() } else { os_words!["--edition=2021"] };
    let build = builder.cached(|compilation| {
        let (work, main) = (&compilation.work, as_argument(builder.main_file()));
        let arguments = os_words![
            "--crate-name",
            "program",
            "--emit",
            "link,dep-info",
            "--out-dir",
            work,
            main
        ];
        compilation.run(&[&compiler, &edition, &arguments])?;
        compilation.make_executable("program")?;
        let crates = environment::libraries(&builder.flags).into_iter().filter(|it| it.is_file());
        Ok(cache::listed_for_make(&work.join("program.d"))
            .into_iter()
            .chain(crates)
            .map(Dependency::file)
            .collect())
    })?;
    Ok(builder.executable(build))
}
