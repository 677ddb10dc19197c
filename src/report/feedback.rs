//! What a student is told of their own program. It has no path, and nothing of anyone else's.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Serialize;

use super::excerpt::{around, ends, head, plain_head};
use super::style::visible_lines;
use crate::input::{path_text, visible};
use crate::load::{Student, text_of_source};
use crate::problem::FailureKind;
use crate::problem::compare::TokenComparison;
use crate::program::{MOST_LIKELY_DENIED, absolute, real};
use crate::stress::Finding;

/// Two or more folders from the root on. One could be a division in a quoted line of the source.
static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|[\s"'`(\[])(?:file://|[A-Za-z]:)?[/\\](?:[^\s/\\"'`():]+[/\\]){2,}"#)
        .expect("the pattern is a constant")
});
static PLACE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r".* at (.+?):(\d+)").expect("the pattern is a constant"));

#[derive(Clone, Default, Serialize)]
pub(crate) struct Feedback {
    headline: String,
    why: Vec<String>,
    pub(crate) input: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    dialogue: Option<String>,
    /// Of the compiler, or on standard error.
    messages: Option<String>,
    line: Option<SourceLine>,
}

#[derive(Clone, Serialize)]
struct SourceLine {
    file: String,
    number: usize,
    text: String,
}

/// With the student's own files named as they would name them.
fn without_root(text: &str, student: &Student) -> String {
    let roots = [real(&student.root), absolute(&student.root)];
    let roots = roots.iter().filter(|it| it.file_name().is_some());
    roots.fold(text.to_owned(), |text, root| text.replace(&*root.join("").to_string_lossy(), ""))
}

/// For a compiler's or a runtime's message.
fn without_paths(text: &str, student: &Student) -> String {
    let text = without_root(text, student).replace(&*student.root.join("").to_string_lossy(), "");
    // The sandbox's advice is for the teacher, and the frames that start a script are for nobody.
    let is_own = |line: &&str| {
        *line != "…"
            && [MOST_LIKELY_DENIED, "runpy", "\"<string>\""].iter().all(|it| !line.contains(it))
    };
    Vec::from_iter(text.lines().filter(is_own).map(|it| FOLDERS.replace_all(it, "$1"))).join("\n")
}

/// An answer may well look like a path, so only an output that names its own source is changed.
fn output_without_paths(output: &str, student: &Student) -> String {
    match without_root(output, student) == output {
        true => output.to_owned(),
        false => without_paths(output, student),
    }
}

/// Which of several was taken.
fn started_from(student: &Student) -> String {
    let main = student.files.first().filter(|_| student.has_other_programs);
    main.map(|it| format!(" in {}", path_text(it))).unwrap_or_default()
}

impl SourceLine {
    /// The one that a sentence such as "IndexError at main.py:3" names.
    fn named_in(sentence: &str, student: &Student) -> Option<Self> {
        let place = PLACE.captures(sentence)?;
        let has_name = |path: &Path| {
            // Some reports give only the last word of a name.
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name == place[1] || name.ends_with(&format!(" {}", &place[1]))
        };
        // Java's main file is compiled under the name of its class.
        let java = student.files.first().filter(|_| place[1].ends_with(".java"));
        let (file, number) =
            (student.files.iter().find(|it| has_name(it)).or(java)?, place[2].parse().ok()?);
        let text = text_of_source(&student.root.join(file))
            .lines()
            .nth(usize::checked_sub(number, 1)?)?
            .trim()
            .to_owned();
        Some(Self { file: path_text(file), number, text })
    }
}

impl Feedback {
    pub(crate) fn saying(headline: &str) -> Self {
        Self { headline: headline.to_owned(), ..Self::default() }
    }

    pub(crate) fn of_compiler(message: &str, student: &Student) -> Self {
        Self {
            messages: Some(without_paths(message, student)),
            ..Self::saying(&format!("Your program{} does not compile.", started_from(student)))
        }
    }

    pub(crate) fn of_finding(finding: &Finding, student: &Student) -> Self {
        let (case, failure) = (&finding.smallest.shrunk.case, &finding.smallest.shrunk.failure);
        let what = match failure.kind() {
            FailureKind::WrongAnswer => "gives a wrong answer",
            FailureKind::RuntimeError | FailureKind::UndefinedBehavior => "crashes",
            FailureKind::TimeLimit => "takes too long",
            FailureKind::MemoryLimit => "uses too much memory",
            FailureKind::OutputLimit => "writes too much",
        };
        let checked =
            finding.undefined.iter().map(|it| format!("a run with extra checks found: {}", it.why));
        let why = Vec::from_iter(
            [failure.why.clone()].into_iter().chain(checked).map(|it| without_paths(&it, student)),
        );
        let (run, dialogue) = (&failure.run, failure.run.interaction.as_ref());
        let in_files = |it: &&String| !failure.is_wrong_answer() || **it != why[0];
        Self {
            headline: format!("Your program{} {what} on this input.", started_from(student)),
            line: why.iter().filter(in_files).find_map(|it| SourceLine::named_in(it, student)),
            input: Some(case.text().to_owned()),
            expected: failure
                .answer
                .as_ref()
                .filter(|_| dialogue.is_none())
                .map(|it| it.text.to_string()),
            actual: dialogue.is_none().then(|| output_without_paths(&run.text(), student)),
            dialogue: dialogue.map(|it| it.transcript.to_string()),
            messages: Some(without_paths(&run.stderr, student)).filter(|it| !it.trim().is_empty()),
            why,
        }
    }

    /// The line of a compiler's message that says most.
    pub(crate) fn first_error(&self) -> String {
        let mut lines = self.messages.iter().flat_map(|it| it.lines());
        let signs = ["error", "undefined reference", "multiple definition"];
        let error =
            lines.clone().find(|line| signs.iter().any(|it| line.to_lowercase().contains(it)));
        ends(error.or(lines.next()).unwrap_or_default().trim())
    }

    /// With only the start of each text, so that many take little memory.
    pub(super) fn shortened(&self) -> Self {
        let start = |text: &Option<String>| text.as_deref().map(plain_head);
        Self {
            headline: self.headline.clone(),
            why: self.why.iter().map(|it| plain_head(it)).collect(),
            input: start(&self.input),
            expected: start(&self.expected),
            actual: start(&self.actual),
            dialogue: start(&self.dialogue),
            messages: start(&self.messages),
            line: self
                .line
                .as_ref()
                .map(|it| SourceLine { text: plain_head(&it.text), ..it.clone() }),
        }
    }

    /// Whether the text has only the start of the input.
    pub(crate) fn cuts_input(&self) -> bool {
        self.input.as_deref().is_some_and(|it| head(it).contains('…'))
    }

    /// With a `comparison`, long outputs are shown where they part.
    pub(super) fn render(&self, comparison: Option<TokenComparison>) -> String {
        let outputs = self.expected.as_deref().zip(self.actual.as_deref());
        let difference =
            comparison.zip(outputs).and_then(|(it, (right, own))| it.first_difference(right, own));
        let (expected, actual) = match difference.zip(outputs) {
            Some((at, (right, own))) => {
                (Some(around(right, at.expected)), Some(around(own, at.actual)))
            }
            None => (self.expected.as_deref().map(head), self.actual.as_deref().map(head)),
        };
        let indented = |text: &str| {
            String::from_iter(
                visible_lines(&text.replace('\t', "    ")).lines().map(|it| format!("  {it}\n")),
            )
        };
        let line = self.line.as_ref();
        let line_title = line
            .map(|it| format!("Line {} of {}", it.number, visible(&it.file)))
            .unwrap_or_default();
        let sections = [
            (
                if self.cuts_input() {
                    "Input (all of it is in the file beside this one)"
                } else {
                    "Input"
                },
                self.input.as_deref().map(head),
            ),
            ("Expected", expected),
            ("Your output", actual),
            ("The dialogue (< to your program, > from it)", self.dialogue.as_deref().map(head)),
            ("What went wrong", Some(indented(&self.why.join("\n"))).filter(|it| !it.is_empty())),
            (&line_title, line.map(|it| indented(&plain_head(&it.text)))),
            ("Messages", self.messages.as_deref().map(indented)),
        ];
        let sections = sections
            .iter()
            .filter_map(|(title, body)| Some(format!("\n{title}\n{}", body.as_ref()?)));
        anstream::adapter::strip_str(&format!(
            "{}\n{}",
            visible(&self.headline),
            String::from_iter(sections)
        ))
        .to_string()
    }
}
