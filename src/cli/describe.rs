//! `describe`: a first draft of a `.twin` file, from a statement, from inputs or from a generator.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::input_file::{InputFile, STDIN, with_folders_opened};
use super::values::{SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::input::{MAX_INPUT_BYTES, Mode, counted, visible_path, with_text};
use crate::load::{self, Key};
use crate::problem::{Stop, StoredText};
use crate::statement::{self, MAX_STATEMENT_BYTES};

#[derive(clap::Args)]
pub(super) struct DescribeCommand {
    /// Valid inputs, or folders of them; none, with no --statement or --generator, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A problem of AtCoder or Codeforces in English: a saved page, Markdown or pasted text
    #[arg(long, value_name = "FILE", conflicts_with = "generator")]
    statement: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&[Key::Generator]) }>,
}

impl DescribeCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        if let Some(path) = &self.statement {
            return from_statement(path, self.files);
        }
        let has_generator = self.settings.0.get(Key::Generator).is_some();
        let files =
            if has_generator { self.files } else { super::input_file::or_stdin(self.files) };
        let inputs = with_folders_opened(files)?;
        inputs.iter().try_for_each(|path| load::require_size(path, MAX_INPUT_BYTES))?;
        let inputs = inputs.iter().map(|path| stored(path)).collect::<Result<_, _>>()?;
        let _watcher = Watcher::start()?;
        let Some(description) = load::describe(inputs, &problems.request(&self.settings.0))? else {
            return Err(Stop::Broken("no layout that twincheck can learn fits these inputs; `stress` still works with --generator or --validator".to_owned()));
        };
        terminal::print_data(&description)?;
        Ok(Status::Fine)
    }
}

fn from_statement(path: &Path, samples: Vec<PathBuf>) -> Result<Status, Stop> {
    let samples = with_folders_opened(samples)?
        .iter()
        .map(|it| stored(it)?.read())
        .collect::<Result<_, _>>()?;
    let drafted = statement::draft(&statement_text(path)?, samples);
    let drafted = drafted.map_err(|why| Stop::Broken(format!("{}: {why}", visible_path(path))))?;
    terminal::print_data(&drafted.text)?;
    if drafted.samples == 0 {
        terminal::note(
            "note: no sample was found, so nothing has checked the draft; name some after the statement",
        );
    }
    if drafted.questions == 0 {
        return Ok(Status::Fine);
    }
    let questions = counted(drafted.questions, "open question");
    terminal::note(&format!(
        "the draft has {questions}, and loads once each is answered or deleted"
    ));
    Ok(Status::Finding)
}

fn statement_text(path: &Path) -> Result<String, Stop> {
    let mut bytes = Vec::new();
    let most = MAX_STATEMENT_BYTES as u64 + 1;
    let read = match path == Path::new(STDIN) {
        true => io::stdin().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    let trouble = |why: String| Stop::Broken(format!("{}: {why}", visible_path(path)));
    read.map_err(|error| trouble(error.to_string()))?;
    if bytes.len() > MAX_STATEMENT_BYTES {
        return Err(trouble(format!("a statement has at most {} MiB", MAX_STATEMENT_BYTES >> 20)));
    }
    with_text(&bytes, Mode::Ordinary, |text| Ok(text.to_owned()))
        .map_err(|error| trouble(error.to_string()))
}

fn stored(path: &Path) -> Result<StoredText, Stop> {
    if path != Path::new(STDIN) {
        return load::stored_text(path);
    }
    let source = InputFile::read(path)?;
    let text = with_text(source.bytes(), Mode::Ordinary, |text| Ok(text.to_owned()));
    text.map(StoredText::in_memory).map_err(|error| source.blame(error.into()))
}
