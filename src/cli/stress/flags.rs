//! The flags of `stress`, and what `--save` does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::input_file::STDIN;
use crate::cli::terminal;
use crate::cli::values::{self, SettingFlags, keys};
use crate::input::visible_path;
use crate::load::{self, Key};
use crate::new_files::NewFiles;
use crate::problem::{Size, Stop};

#[derive(clap::Args)]
pub(crate) struct StressCommand {
    /// A built-in problem, a .twin file or a Kattis package; then source files, executables, or
    /// folders of source files. With --gen, --examples or --from, the problem may be left out. With only
    /// a source, the rest is looked for beside it
    #[arg(value_name = "PROBLEM|SOURCE")]
    pub(super) names: Vec<PathBuf>,
    /// A folder or a zip in which each entry is one student's
    #[arg(long, value_name = "DIR|ZIP")]
    pub(super) students: Option<PathBuf>,
    /// The same seed and --cases give the same cases [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// How many cases to try [default: some thousands, with every shape at every size]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub(super) cases: Option<usize>,
    /// Search for this long, unless --cases or the inputs run out first [default: at most 25, but no
    /// limit with --cases or for a built-in problem]
    #[arg(long, value_name = "SECS", value_parser = load::seconds)]
    pub(super) budget: Option<Duration>,
    /// How long shrinking may take [default: 10, and five times --timeout; less past a limit]
    #[arg(long, value_name = "SECS", value_parser = load::seconds)]
    pub(super) shrink_budget: Option<Duration>,
    /// How many runs at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    pub(super) jobs: Option<usize>,
    /// Generate nothing larger [default: max]
    #[arg(long, value_name = "SIZE", value_parser = values::size())]
    pub(super) max_size: Option<Size>,
    /// Try this input in place of a search, and shrink it if it fails
    #[arg(long, value_name = "FILE")]
    pub(super) from: Option<PathBuf>,
    /// Write the failing input to this new file; `-` is standard output
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Write each failing program's report and input to new files in this folder
    #[arg(long, value_name = "DIR")]
    pub(super) reports: Option<PathBuf>,
    /// Write the table of programs to this new file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Print one JSON object for each program instead of the report
    #[arg(long)]
    pub(super) json: bool,
    /// Take a single program for someone else's, which reads only its file, and DIR if that is given
    #[arg(long, value_name = "DIR", require_equals = true)]
    pub(super) untrusted: Option<Option<PathBuf>>,
    #[command(flatten)]
    pub(super) settings: SettingFlags<{ keys(&Key::ALL) & !keys(&[Key::Mistakes]) }>,
    /// A program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, value_name = "PROGRAM")]
    pub(super) command: Vec<OsString>,
}

impl StressCommand {
    pub(super) fn saves_to_stdout(&self) -> bool {
        self.save.as_deref() == Some(Path::new(STDIN))
    }

    /// A trial write, taken back at once, so that no search ends with nowhere to save.
    pub(super) fn try_saving(&self, is_class: bool) -> Result<(), Stop> {
        match &self.save {
            Some(_) if is_class => Err(Stop::Broken(
                "--save takes one program's input; --reports DIR takes each one's".to_owned(),
            )),
            Some(_) if self.saves_to_stdout() && self.json => {
                Err(Stop::Broken("--json has the input already, so --save needs a file".to_owned()))
            }
            Some(path) if !self.saves_to_stdout() && !path.is_file() => {
                NewFiles::default().write(path, "").map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn save(&self, input: &str) -> Result<(), Stop> {
        let Some(path) = &self.save else { return Ok(()) };
        if self.saves_to_stdout() {
            return terminal::print_data(input);
        }
        // The same failure is often tried again after an edit.
        if !std::fs::read(path).is_ok_and(|saved| saved == input.as_bytes()) {
            NewFiles::default().commit_with(path, input)?;
        }
        terminal::note(&format!("saved the failing input to {}", visible_path(path)));
        Ok(())
    }
}
