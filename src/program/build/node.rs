//! JavaScript, under Node.
//!
//! A judge has the file alone, so its own syntax says which kind of module it is. It runs where it
//! lies, with the modules beside it, unless Node would take it for the other kind there.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{Builder, Built, message};
use crate::program::paths::{absolute, folder_of};
use crate::program::tool::os_words;
use crate::program::{RunError, system};

#[derive(Deserialize)]
struct PackageJson {
    #[serde(rename = "type", default)]
    kind: String,
}

/// A package.json's `type`, and the extension that means the same.
const KINDS: [(&str, &str); 2] = [("commonjs", "cjs"), ("module", "mjs")];

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let (node, main) = (builder.use_languages_tool()?.command, absolute(builder.main_file()));
    let extension = main.extension().unwrap_or_default();
    let copy_in = |folder: &Path| {
        folder.join(&*main.file_name().unwrap_or_default().to_string_lossy()).with_extension("js")
    };
    let build = builder.cached(|compilation| {
        let copy = copy_in(&compilation.work);
        fs::write(&copy, &builder.text)?;
        let is_allowed = |kind: &&(&str, &str)| {
            extension.eq_ignore_ascii_case("js") || extension.eq_ignore_ascii_case(kind.1)
        };
        let mut errors = Vec::new();
        for (kind, _) in KINDS.iter().filter(is_allowed) {
            fs::write(compilation.work.join("package.json"), format!(r#"{{"type": "{kind}"}}"#))?;
            match compilation.run(&[&node, &["--check".into(), copy.clone().into()]]) {
                Ok(_) => return Ok(Vec::new()),
                Err(error) => {
                    errors.push(message::about_original(error, &copy, builder.main_file()))
                }
            }
        }
        let has_imports = builder.text.lines().any(|line| line.starts_with("import "));
        Err(errors.swap_remove(if has_imports { errors.len() - 1 } else { 0 }))
    })?;

    let packages =
        folder_of(&main).ancestors().map(|it| it.join("package.json")).collect::<Vec<_>>();
    let above = packages.iter().find(|it| it.is_file() && builder.isolation.may_read(it));
    let has_its_kind_here = match extension.to_str() {
        Some("js") => {
            above.is_some_and(|it| is_module(it)) == is_module(&build.folder.join("package.json"))
        }
        other => matches!(other, Some("cjs" | "mjs")),
    };
    let runs_here = has_its_kind_here && builder.has_own_folder() && main.to_str().is_some();
    // Node must notice the end of its stack before the system does.
    let stack = format!(
        "--stack-size={}",
        (system::allowed_stack(builder.order.limits.stack) >> 10) / 8 * 7
    );
    let command =
        [node, os_words![stack, if runs_here { main.clone() } else { copy_in(&build.folder) }]]
            .concat();
    Ok(Built { cached: Some(build.clone()), ..Built::new(builder.launch(command, Some(&build))) })
}

fn is_module(package: &Path) -> bool {
    let read = fs::File::open(package).ok().map(std::io::BufReader::new);
    read.and_then(|it| serde_json::from_reader::<_, PackageJson>(it).ok())
        .is_some_and(|it| it.kind == "module")
}
