//! `describe`: a first draft of a `.twin` file, from inputs or a generator.

use std::path::{Path, PathBuf};

use super::input_file::{InputFile, STDIN, with_folders_opened};
use super::values::{SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::input::{MAX_INPUT_BYTES, Mode, with_text};
use crate::load::{self, Key};
use crate::problem::{Stop, StoredText};

#[derive(clap::Args)]
pub(super) struct DescribeCommand {
    /// Valid inputs, or folders of them; none, with no --generator, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&[Key::Generator]) }>,
}

impl DescribeCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let has_generator = self.settings.0.get(Key::Generator).is_some();
        let files =
            if has_generator { self.files } else { super::input_file::or_stdin(self.files) };
        let inputs = with_folders_opened(files)?;
        inputs.iter().try_for_each(|path| load::require_size(path, MAX_INPUT_BYTES))?;
        let inputs = inputs.iter().map(|path| stored(path)).collect::<Result<_, _>>()?;
        let _watcher = Watcher::start()?;
        let Some(description) = load::describe(inputs, &problems.request(&self.settings.0))? else {
            return Err(Stop::Broken("no layout of the notation fits these inputs: it has no input that runs to the end of the \
                file or to a terminator, and only ASCII; `stress` still works with --generator or --validator".to_owned()));
        };
        terminal::print_data(&description)?;
        Ok(Status::Fine)
    }
}

fn stored(path: &Path) -> Result<StoredText, Stop> {
    if path != Path::new(STDIN) {
        return load::stored_text(path);
    }
    let source = InputFile::read(path)?;
    let text = with_text(source.bytes(), Mode::Ordinary, |text| Ok(text.to_owned()));
    text.map(StoredText::in_memory).map_err(|error| source.blame(error.into()))
}
