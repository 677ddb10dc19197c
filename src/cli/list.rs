//! `list`: the problems, or all about one.

use std::path::PathBuf;

use super::terminal;
use super::{Problems, Status};
use crate::input::visible;
use crate::load::{Loaded, Request, Settings};
use crate::problem::Stop;
use crate::problem::{BEST, Handle, REFERENCE, Size, StoredText};
use crate::report::style::{HEADING, table};

#[derive(clap::Args)]
pub(super) struct ListCommand {
    /// The built-in problem, .twin file or Kattis package to show in full; nothing is run
    problem: Option<PathBuf>,
}

impl ListCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let request = Request { runs_nothing: true, ..problems.request(&Settings::default()) };
        terminal::print(&match self.problem {
            Some(name) => details(&problems.load(&name, &request)?),
            None => table("", &problems.built_in.iter().map(summary).collect::<Vec<_>>()),
        })?;
        Ok(Status::Fine)
    }
}

fn summary(problem: &Handle) -> [String; 2] {
    let title = problem.open().statement.lines().next().unwrap_or_default();
    [problem.id().to_owned(), title.trim_start_matches(['#', ' ']).to_owned()]
}

fn details(loaded: &Loaded) -> String {
    let problem = &loaded.problem;
    let mut sections = vec![format!("{}\n", problem.statement.trim_end())];
    let mut section = |title: &str, body: String| {
        if !body.is_empty() {
            sections.push(format!("{HEADING}## {title}{HEADING:#}\n\n{body}"));
        }
    };
    let indented =
        |text: &str| table("    ", &text.lines().map(|it| [it.into()]).collect::<Vec<_>>());
    if let Some(format) = loaded.described.as_ref().map(|it| &it.format) {
        section("Layout", indented(&format.layout_reading().join("\n")));
        section("Rules, as they were read", indented(&format.rule_readings().join("\n")));
        section("Fields", table("    ", &format.field_readings()));
    }
    section("Note", indented(problem.learning_note().unwrap_or_default()));
    let settings =
        loaded.settings.iter().map(|given| [given.key.name().to_owned(), visible(&given.value)]);
    section("Settings", table("    ", &settings.collect::<Vec<_>>()));
    let examples = &problem.examples;
    let files = examples
        .iter()
        .filter(|it| it.is_shown)
        .filter_map(|it| Some([visible(it.name.as_ref()?)]));
    section("Examples", table("    ", &files.collect::<Vec<_>>()));
    for (example, number) in examples.iter().filter(|it| it.name.is_none()).zip(1..) {
        // Only a built-in problem's have no name, and those are in memory.
        let text = |stored: Option<&StoredText>| {
            indented(&stored.and_then(|it| it.read().ok()).unwrap_or_default())
        };
        let (input, answer) = (text(Some(&example.input)), text(example.answer.as_ref()));
        section(&format!("Example {number}"), format!("{input}\ngives\n\n{answer}"));
    }

    let shapes = (problem.shapes.iter())
        .map(|shape| [shape.name.to_owned(), span(shape.sizes), shape.about.to_owned()]);
    section("Shapes", table("    ", &shapes.collect::<Vec<_>>()));

    let solvers = problem.solver_names();
    let mut rows: Vec<_> = solvers.iter().map(|&name| [name.to_owned(), String::new()]).collect();
    if let Some(reference) = &problem.reference {
        rows[0][1] =
            if !loaded.is_built_in { reference.name() } else { "naive; reads like the statement" }
                .to_owned();
    }
    if !solvers.contains(&BEST) && loaded.is_built_in {
        let best = solvers.get(1).unwrap_or(&REFERENCE);
        rows.push([BEST.to_owned(), format!("the default, which on this CPU is {best}")]);
    }
    section("Solvers", table("    ", &rows));

    let mistakes = problem.mistakes.iter().map(|it| [it.name().into(), it.about().into()]);
    section("Known mistakes", table("    ", &mistakes.collect::<Vec<_>>()));
    sections.join("\n").trim_start().to_owned()
}

fn span(sizes: &[Size]) -> String {
    match sizes {
        [smallest, .., largest] => format!("{smallest} to {largest}"),
        _ => sizes.iter().map(|size| size.name()).collect(),
    }
}
