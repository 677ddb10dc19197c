//! Python, which is only checked for its syntax.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Builder, Built, Order, Variant, as_argument};
use crate::program::RunError;
use crate::program::launch::{Launch, ServerKind};
use crate::program::paths::absolute;
use crate::program::source::Owner;
use crate::program::tool::{self, Tool, Toolchain, ask, installed_under, os_words};

const CHECK_SYNTAX: &str = "import sys; del sys.path[0]; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Prints where the interpreter is installed, and then where its modules are.
const PRINT_FOLDERS: &str =
    "import sys; print(getattr(sys, 'base_prefix', sys.prefix)); print('\\n'.join(sys.path[1:]))";

/// Runs a source as the interpreter would. It takes the same two arguments as the fork server: the
/// source, and whether its folder is the `first` or the `last` place to look for modules.
const RUN_SOURCE: &str = "import sys; del sys.path[0]; import os, pkgutil, runpy; del sys.argv[0]; \
    sys.path.insert(0 if sys.argv.pop(1) == 'first' else len(sys.path), os.path.dirname(os.path.realpath(sys.argv[0]))); \
    runpy.run_path(sys.argv[0], run_name='__main__')";

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let (python, main) = (choose_interpreter(builder)?, absolute(builder.main_file()));
    // In the sandbox, a folder that is not the program's own looks empty to it.
    let is_among_others = match builder.order.owner {
        Owner::User | Owner::Other { folder: Some(_), .. } => false,
        Owner::UserAmongOthers => true,
        Owner::Other { folder: None, .. } => !builder.isolation.limits_reading(),
    };
    let prelude = match builder.order {
        Order { variant: Variant::Recorded, .. } => include_str!("../recorder.py"),
        Order { hides_prompts: true, .. } if !is_python2(builder) => {
            include_str!("../silent_input.py")
        }
        _ => "",
    };
    let through = |script: &str| {
        let place = if is_among_others || !builder.has_own_folder() { "last" } else { "first" };
        builder.launch(
            [python.clone(), os_words!["-c", format!("{prelude}{script}"), main, place]].concat(),
            None,
        )
    };
    let plain = match !prelude.is_empty() || is_among_others {
        true => through(RUN_SOURCE),
        false => builder.launch([python.clone(), os_words![main]].concat(), None),
    };
    let server = Launch {
        server: Some(ServerKind::Fork),
        ..through(include_str!("../unix/fork_server.py"))
    };
    Ok(Built { quick: cfg!(target_os = "linux").then(|| server.into()), ..Built::new(plain) })
}

fn shebang<'a>(builder: &'a Builder<'_>) -> &'a str {
    builder.text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default()
}

fn is_python2(builder: &Builder<'_>) -> bool {
    builder.main_file().extension().is_some_and(|it| it == "py2")
        || shebang(builder).contains("python2")
}

fn choose_interpreter(builder: &mut Builder<'_>) -> Result<Vec<OsString>, RunError> {
    let tool = match shebang(builder) {
        _ if is_python2(builder) => tool::PYTHON2,
        line if line.contains("pypy") => tool::PYPY,
        _ => tool::PYTHON,
    };
    interpreter(builder, &tool)
}

/// The command of an interpreter, which must be able to parse the source.
fn interpreter(builder: &mut Builder<'_>, tool: &Tool) -> Result<Vec<OsString>, RunError> {
    let python = use_python(builder, tool)?;
    let check = os_words!["-S", "-c", CHECK_SYNTAX, as_argument(builder.main_file())];
    builder.compilation().run(&[&python.command, &check]).map(|_| python.command)
}

/// Makes an interpreter and its modules a part of the build.
pub(super) fn use_python(builder: &mut Builder<'_>, tool: &Tool) -> Result<Toolchain, RunError> {
    let python = builder.use_tool(tool)?;
    if builder.isolation.limits_reading() {
        let said = ask(&python.command, &["-c", PRINT_FOLDERS])?.unwrap_or_default();
        let mut folders = said.lines().map(PathBuf::from).filter(|it| it.is_absolute());
        builder.isolation.allow_reading(folders.next().iter().flat_map(|it| installed_under(it)));
        builder.isolation.allow_reading(folders);
    }
    Ok(python)
}
