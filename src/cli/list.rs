//! `list`: the problems, or all about one.

use super::terminal::{self, HEADING, table};
use super::{Problems, Status, Trouble};
use crate::problem::{BEST, Handle, REFERENCE, Size};

#[derive(clap::Args)]
pub(super) struct List {
    /// The problem to show in full
    problem: Option<String>,
}

impl List {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        terminal::print(&match self.problem {
            Some(id) => details(problems.find(&id)?),
            None => table("", &problems.0.iter().map(summary).collect::<Vec<_>>()),
        })?;
        Ok(Status::Fine)
    }
}

fn summary(problem: &Handle) -> [String; 2] {
    let title = problem.statement().lines().next().unwrap_or_default();
    [problem.id().to_owned(), title.trim_start_matches(['#', ' ']).to_owned()]
}

fn details(problem: Handle) -> String {
    let mut sections = vec![format!("{}\n", problem.statement().trim_end())];
    let mut section = |title: &str, body: String| {
        if !body.is_empty() {
            sections.push(format!("{HEADING}## {title}{HEADING:#}\n\n{body}"));
        }
    };
    let indented =
        |text: &str| table("    ", &text.lines().map(|it| [it.into()]).collect::<Vec<_>>());
    for (example, number) in problem.generators().examples().iter().zip(1..) {
        let (input, answer) =
            (indented(example.input), indented(example.answer.unwrap_or_default()));
        section(&format!("Example {number}"), format!("{input}\ngives\n\n{answer}"));
    }

    let shapes = (problem.generators().shapes().into_iter())
        .map(|shape| [shape.name.to_owned(), span(shape.sizes), shape.about.to_owned()]);
    section("Shapes", table("    ", &shapes.collect::<Vec<_>>()));

    let solvers = problem.solvers();
    let mut rows: Vec<_> = solvers.iter().map(|&name| [name.to_owned(), String::new()]).collect();
    rows[0][1] = "naive; reads like the statement".to_owned();
    if !solvers.contains(&BEST) {
        let best = solvers.get(1).unwrap_or(&REFERENCE);
        rows.push([BEST.to_owned(), format!("the default, which on this CPU is {best}")]);
    }
    section("Solvers", table("    ", &rows));

    let mistakes =
        problem.solutions().mistakes().into_iter().map(|it| [it.name().into(), it.about().into()]);
    section("Known mistakes", table("    ", &mistakes.collect::<Vec<_>>()));
    sections.join("\n").trim_start().to_owned()
}

fn span(sizes: &[Size]) -> String {
    match sizes {
        [smallest, .., largest] => format!("{smallest} to {largest}"),
        _ => sizes.iter().map(|size| size.name()).collect(),
    }
}
