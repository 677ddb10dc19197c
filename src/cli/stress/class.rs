//! Many programs on the same cases: a table, and a report for each author.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::entrants::Entrant;
use super::{Hunt, csv, json};
use crate::cli::excerpt;
use crate::cli::new_files::NewFiles;
use crate::cli::problems::{Build, build_all};
use crate::cli::report::{self, mebibytes, milliseconds};
use crate::cli::source::shown;
use crate::cli::terminal::{self, table, visible_lines};
use crate::cli::{Status, Trouble};
use crate::harness::Monitor;
use crate::harness::stress::{Finding, Outcome};
use crate::problem::compare::count_tokens;
use crate::problem::{Solution, Stop, Task};
use crate::program::RunError;

/// All that is kept of a program once it has been judged, so that memory does not grow with them.
#[derive(Default)]
struct Row {
    verdict: &'static str,
    cases: usize,
    /// The failing input's tokens, and its hash.
    input: Option<(usize, u64)>,
    time: Option<Duration>,
    memory: Option<u64>,
    note: String,
    status: Status,
}

struct Class<'a> {
    hunt: &'a Hunt<'a>,
    entrants: &'a [Entrant],
    /// For each program, where its report goes, with no extension.
    stems: Option<Vec<PathBuf>>,
    hasher: RandomState,
    /// The reports of accepted submissions that fail.
    surprises: String,
}

pub(super) fn judge(hunt: &Hunt<'_>, entrants: &[Entrant]) -> Result<Status, Trouble> {
    let flags = hunt.flags;
    let stems = flags.reports.as_deref().map(|folder| stems(folder, entrants));
    try_writing(flags.csv.as_deref(), flags.reports.as_deref(), stems.as_deref())?;
    // A program that does not build is a row, so only the problem's own can stop the run here.
    build_all(
        &hunt.loaded,
        entrants.iter().map(|it| {
            Box::new(|| {
                it.solution
                    .program
                    .prepare()
                    .and_then(|()| it.solution.prepare_checked())
                    .or(Ok(()))
            }) as Build<'_>
        }),
    )?;

    let mut class =
        Class { hunt, entrants, stems, hasher: RandomState::new(), surprises: String::new() };
    let (mut rows, mut trouble) = (Vec::new(), None);
    for position in 0..entrants.len() {
        let is_over = hunt.watcher.is_interrupted() || trouble.is_some();
        let row = if is_over { Ok(None) } else { class.row(position) };
        let row = row.unwrap_or_else(|cause| {
            trouble = Some(cause);
            None
        });
        rows.push(row.unwrap_or(Row { verdict: "not run", ..Row::default() }));
    }
    class.note_same_inputs(&mut rows);
    if rows.iter().any(|row| row.verdict != "not run") {
        class.print(&rows)?;
    }
    match (trouble, rows.iter().map(|row| row.status).max().unwrap_or_default()) {
        (Some(trouble), Status::Finding) if trouble.is_interruption() => Ok(Status::Finding),
        (Some(trouble), _) => Err(trouble),
        (None, Status::Fine) if hunt.watcher.is_interrupted() => {
            Ok(hunt.watcher.give_up("nothing found"))
        }
        (None, status) => Ok(status),
    }
}

/// Each program's file name, or its whole path where two have the same.
fn stems(folder: &Path, entrants: &[Entrant]) -> Vec<PathBuf> {
    let paths = || entrants.iter().map(|entrant| entrant.solution.program.name.as_str());
    let file = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let mut names = Vec::<String>::new();
    for path in paths() {
        let is_unique =
            paths().filter(|other| file(other).eq_ignore_ascii_case(&file(path))).count() == 1;
        let name =
            if is_unique { file(path) } else { path.trim_start_matches(['.', '/']).to_owned() };
        let mut name: String = name
            .replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_")
            .chars()
            .take(60)
            .collect();
        while names.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        names.push(name);
    }
    names.iter().map(|name| folder.join(name)).collect()
}

/// Trial writes, taken back at once, so that no run ends with a file in the way.
fn try_writing(
    csv: Option<&Path>,
    folder: Option<&Path>,
    stems: Option<&[PathBuf]>,
) -> Result<(), Trouble> {
    let mut files = NewFiles::default();
    folder.map_or(Ok(()), |folder| files.folder(folder))?;
    let reports = stems
        .unwrap_or_default()
        .iter()
        .flat_map(|stem| ["txt", "in"].map(|it| with_ending(stem, it)));
    reports.chain(csv.map(Path::to_owned)).try_for_each(|path| files.write(&path, ""))
}

fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}

impl Class<'_> {
    /// `None` if Ctrl-C came before anything was found.
    fn row(&mut self, position: usize) -> Result<Option<Row>, Trouble> {
        let (hunt, entrant) = (self.hunt, &self.entrants[position]);
        let failing =
            if entrant.is_accepted == Some(false) { Status::Fine } else { Status::Finding };
        let not_started = |why: &str| {
            terminal::error(&format!("`{}`: {why}", entrant.solution.name()));
            Ok(Some(Row { verdict: "cannot run", status: Status::Trouble, ..Row::default() }))
        };
        match entrant.solution.program.prepare() {
            Ok(()) => {}
            Err(RunError::Interrupted) => return Ok(None),
            Err(RunError::Start(why) | RunError::System(why)) => return not_started(&why),
            Err(RunError::Compile(message)) => {
                self.emit(&json::compile_error(hunt, entrant, &message))?;
                self.hand_out(
                    position,
                    &format!("{}\ncompile-error: it does not compile\n", visible_lines(&message)),
                    None,
                )?;
                return Ok(Some(Row {
                    verdict: "compile-error",
                    status: failing,
                    ..Row::default()
                }));
            }
        }
        let Outcome { tally, finding } = match hunt.outcome(entrant) {
            Err(Stop::NotStarted(why)) => return not_started(&why),
            outcome => outcome?,
        };
        let row = Row {
            time: tally.slowest.map(|it| it.0),
            memory: tally.most_memory.map(|it| it.0),
            ..Row::default()
        };
        let Some(finding) = finding else {
            if hunt.watcher.is_interrupted() {
                return Ok(None);
            }
            self.emit(&json::pass(hunt, entrant, &tally))?;
            let notes = [
                (entrant.is_accepted == Some(false)).then(|| "not exposed".to_owned()),
                (!tally.is_complete).then(|| "the budget ran out".to_owned()),
                (!tally.unjudged.is_empty())
                    .then(|| format!("{} with no answer", tally.unjudged.len())),
            ];
            let note = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
            return Ok(Some(Row { verdict: "ok", cases: tally.count(), note, ..row }));
        };

        self.emit(&json::finding(hunt, entrant, &tally, &finding)?)?;
        let (input, failure) = (&finding.shrunk.input, finding.failure());
        let saved = self.stems.as_ref().map(|stems| with_ending(&stems[position], "in"));
        let story = hunt.story(entrant, &finding, saved.as_deref()).tell()?;
        self.hand_out(position, &story, Some(input))?;
        if entrant.is_accepted == Some(true) {
            self.surprises += &format!(
                "\n{} is accepted, but fails\n{story}{}",
                entrant.solution.name(),
                self.other_answers(position, &finding)?
            );
        }
        Ok(Some(Row {
            verdict: finding.verdict(),
            cases: finding.cases(),
            input: Some((count_tokens(input), self.hasher.hash_one(input))),
            time: row.time.max(Some(failure.time)),
            memory: row.memory.max(Some(failure.memory)),
            note: if entrant.is_accepted == Some(false) {
                "as expected".to_owned()
            } else {
                String::new()
            },
            status: failing,
        }))
    }

    fn emit(&self, object: &serde_json::Value) -> Result<(), Trouble> {
        if self.hunt.flags.json { terminal::print_data(&format!("{object}\n")) } else { Ok(()) }
    }

    /// Writes a report for the program's author.
    fn hand_out(&self, position: usize, report: &str, input: Option<&str>) -> Result<(), Trouble> {
        let (Some(stems), Some(folder)) = (&self.stems, &self.hunt.flags.reports) else {
            return Ok(());
        };
        let mut files = NewFiles::default();
        files.folder(folder)?;
        let report = format!(
            "{}\n{}",
            self.entrants[position].solution.name(),
            anstream::adapter::strip_str(report)
        );
        files.write(&with_ending(&stems[position], "txt"), &report)?;
        input.map_or(Ok(()), |input| files.write(&with_ending(&stems[position], "in"), input))?;
        files.keep();
        Ok(())
    }

    /// What the other accepted submissions answer, since the reference is only one of them.
    fn other_answers(&self, position: usize, finding: &Finding) -> Result<String, Stop> {
        let mut rows = Vec::new();
        for (_, other) in self
            .entrants
            .iter()
            .enumerate()
            .filter(|&(at, it)| at != position && it.is_accepted == Some(true))
        {
            let attempt = match other
                .solution
                .attempt(Task { is_plain: true, ..Task::new(finding.shrunk.input.as_bytes()) })
            {
                Err(Stop::Broken(_) | Stop::NotStarted(_)) => continue,
                attempt => attempt?,
            };
            let answer = attempt.end.complaint().unwrap_or_else(|| {
                attempt.into_text().split_whitespace().take(50).collect::<Vec<_>>().join(" ")
            });
            rows.push([other.solution.name().to_owned(), excerpt::ends(&answer)]);
        }
        Ok(if rows.is_empty() {
            String::new()
        } else {
            report::section("the other accepted submissions answer", &table("  ", &rows))
        })
    }

    fn note_same_inputs(&self, rows: &mut [Row]) {
        let inputs: Vec<_> = rows.iter().map(|row| row.input).collect();
        for (position, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.input.is_some()) {
            if let Some(first) = inputs[..position].iter().position(|input| *input == row.input) {
                let comma = if row.note.is_empty() { "" } else { ", " };
                row.note += &format!(
                    "{comma}fails on the same input as {}",
                    self.entrants[first].solution.name()
                );
            }
        }
    }

    fn print(&self, rows: &[Row]) -> Result<(), Trouble> {
        let (flags, named) =
            (self.hunt.flags, || self.entrants.iter().map(|it| it.solution.name()).zip(rows));
        let tokens = |row: &Row| row.input.map_or(String::new(), |(tokens, _)| tokens.to_string());
        if let Some(path) = &flags.csv {
            let mut cells = vec![
                [
                    "program",
                    "verdict",
                    "cases",
                    "input tokens",
                    "time (ms)",
                    "memory (MiB)",
                    "note",
                ]
                .map(String::from),
            ];
            cells.extend(named().map(|(name, row)| {
                let whole = |value: Option<u128>| value.map_or(String::new(), |it| it.to_string());
                let (time, memory) = (
                    whole(row.time.map(|it| it.as_millis())),
                    whole(row.memory.map(|it| it.div_ceil(1 << 20).into())),
                );
                [
                    csv::as_text(name),
                    row.verdict.to_owned(),
                    row.cases.to_string(),
                    tokens(row),
                    time,
                    memory,
                    csv::as_text(&row.note),
                ]
            }));
            let mut files = NewFiles::default();
            files.write(path, &csv::text(&cells)?)?;
            files.keep();
        }
        if flags.json {
            return Ok(());
        }
        let mut cells =
            vec![["program", "verdict", "cases", "input", "time", "memory", ""].map(String::from)];
        cells.extend(named().map(|(name, row)| {
            let input = row
                .input
                .map_or(String::new(), |(tokens, _)| crate::input::counted(tokens, "token"));
            let (time, memory) = (row.time.map(milliseconds), row.memory.map(mebibytes));
            [
                name.to_owned(),
                row.verdict.to_owned(),
                row.cases.to_string(),
                input,
                time.unwrap_or_default(),
                memory.unwrap_or_default(),
                row.note.clone(),
            ]
        }));
        let passes = rows.iter().filter(|row| row.verdict == "ok").count();
        let reports = match &flags.reports {
            Some(folder) if folder.is_dir() => format!("; the reports are in {}", shown(folder)),
            None if rows.iter().any(|row| row.input.is_some()) => {
                "; --reports DIR writes each failing input".to_owned()
            }
            _ => String::new(),
        };
        let caveat = self
            .hunt
            .loaded
            .problem
            .format()
            .caveat()
            .map_or(String::new(), |it| format!("note: {it}\n"));
        let summary = format!(
            "{caveat}{passes} of {} passed with seed {}{reports}\n",
            rows.len(),
            self.hunt.seed
        );
        terminal::print(&format!("{}{}\n{summary}", table("", &cells), self.surprises))
    }
}
