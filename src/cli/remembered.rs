//! The inputs on which one program has failed one problem. They are kept in the cache, so any of this
//! may be lost, and none of it is an error.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::selection::ProblemAndPrograms;
use crate::input::Mode;
use crate::load::{Key, Loaded};
use crate::problem::{Case, FailureKind, Stop};
use crate::program::{Kept, Owner, digest, keep_input, real};
use crate::stress::{Decision, Expected, Finding, Outcome};

/// Each costs a run before every search. Older ones are of bugs that were fixed long ago.
const MOST_FAILURES: usize = 8;
const MOST_ANSWER_BYTES: usize = 1 << 20;

pub(super) struct Remembered<'a> {
    loaded: &'a Loaded,
    key: String,
    /// The newest first.
    entries: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    /// The digest that its input is kept under.
    input: String,
    verdict: String,
    answer: Option<KeptAnswer>,
}

/// For a later `test` that names no reference.
#[derive(Clone, Serialize, Deserialize)]
struct KeptAnswer {
    text: String,
    reference: PathBuf,
    /// It holds only while that file, and the way of judging, are the same.
    digest: String,
}

/// One that the problem's format still reads.
pub(super) struct RememberedFailure {
    pub(super) file: PathBuf,
    pub(super) case: Case,
    entry: Entry,
    answer: Option<String>,
}

impl RememberedFailure {
    /// What its output is held against. A slow reference is waited for only if it once answered.
    pub(super) fn expected(&self) -> Expected<'_> {
        match &self.answer {
            Some(answer) => Expected::Answer(answer),
            None if self.was(FailureKind::WrongAnswer) => Expected::FromReference,
            None => Expected::FromFastReference,
        }
    }

    pub(super) fn was(&self, kind: FailureKind) -> bool {
        self.entry.verdict == kind.name()
    }
}

impl<'a> Remembered<'a> {
    /// Only a user's own single program has any: a class must meet the same cases.
    pub(super) fn of(selection: &'a ProblemAndPrograms) -> Option<Self> {
        let ProblemAndPrograms { named, loaded, programs, is_class, .. } = selection;
        let program = Some(&programs[0].solution.program)
            .filter(|it| !is_class && it.owner == Owner::User)?;
        let program = match program.path() {
            Some(path) => format!("{:?}", real(path)),
            None => format!("{:?}", (real(Path::new("")), &program.name)),
        };
        // Where no description can tell whether an input is still valid, what made it must not change.
        let (problem, makers) = match (named, loaded.parts.transform.as_ref()) {
            (Some(_), _) if loaded.is_built_in => (loaded.problem.id.clone(), Vec::new()),
            (Some(path), None) => (format!("{:?}", real(path)), Vec::new()),
            (Some(path), Some(transform)) => {
                (transform.program.name.clone(), vec![real(path), real(transform.program.path()?)])
            }
            (None, _) => {
                let generators = || loaded.parts.generators.iter().map(|it| &it.program);
                let files: Option<Vec<_>> = generators().map(|it| it.path().map(real)).collect();
                let commands =
                    generators().filter(|it| it.as_source().is_none()).map(|it| it.name.as_str());
                (commands.collect(), files.filter(|it| !it.is_empty())?)
            }
        };
        let key = digest(&[&program, &problem], &makers);
        let stored = std::fs::read(Kept::Failures.path(&key).ok()?).unwrap_or_default();
        Some(Self { loaded, key, entries: serde_json::from_slice(&stored).unwrap_or_default() })
    }

    /// Those that are still valid, as far as the format and the validators say. The others are dropped.
    pub(super) fn failures(&mut self) -> Result<Vec<RememberedFailure>, Stop> {
        let mut failures = Vec::new();
        for entry in self.entries.clone() {
            match self.read(entry.clone()) {
                Some(failure) if self.loaded.problem.objection(&failure.case)?.is_none() => {
                    failures.push(failure)
                }
                _ => self.forget_input(&entry.input),
            }
        }
        Ok(failures)
    }

    fn read(&self, entry: Entry) -> Option<RememberedFailure> {
        let (file, problem) = (Kept::Input.path(&entry.input).ok()?, &self.loaded.problem);
        let text =
            std::fs::read_to_string(&file).ok().filter(|it| digest(&[it], &[]) == entry.input)?;
        let case = problem.format.read(text.as_bytes(), Mode::Exact).ok()?;
        let holds = |it: &KeptAnswer| {
            problem.twins().count() == 0 && self.answer_digest(&it.reference) == it.digest
        };
        let answer = entry.answer.clone().filter(holds).map(|it| it.text);
        Some(RememberedFailure { file, case, entry, answer })
    }

    fn answer_digest(&self, reference: &Path) -> String {
        let Loaded { settings, described, .. } = self.loaded;
        let judging = [Key::Output, Key::Checker, Key::Interactor]
            .map(|key| settings.get(key).map_or("", |it| &it.value));
        // A description that has changed may be another problem's.
        let description = described
            .as_ref()
            .filter(|_| self.loaded.problem.knows_validity())
            .map_or("", |it| &it.text);
        digest(&[&judging[..], &[description]].concat(), &[reference.to_owned()])
    }

    pub(super) fn forget(&mut self, failure: &RememberedFailure) {
        self.forget_input(&failure.entry.input);
    }

    fn forget_input(&mut self, input: &str) {
        self.entries.retain(|it| it.input != input);
        self.store();
    }

    /// Remembers an outcome's failing input, if it has one that is no example.
    pub(super) fn add(&mut self, outcome: &Outcome) {
        let Decision::Finding(Finding { smallest, .. }) = &outcome.decision else { return };
        let (case, failure) = (&smallest.shrunk.case, &smallest.shrunk.failure);
        let is_example = self
            .loaded
            .problem
            .examples
            .iter()
            .any(|it| it.input.fingerprint == case.fingerprint());
        if is_example || keep_input(case.text()).is_err() {
            return;
        }
        let reference =
            self.loaded.parts.reference.as_ref().and_then(|it| it.program.path()).map(real);
        let answer = failure.answer.as_ref().filter(|it| it.text.len() <= MOST_ANSWER_BYTES);
        let answer = answer.zip(reference).map(|(answer, reference)| KeptAnswer {
            text: answer.text.to_string(),
            digest: self.answer_digest(&reference),
            reference,
        });
        let input = digest(&[case.text()], &[]);
        let old =
            self.entries.iter().position(|it| it.input == input).map(|at| self.entries.remove(at));
        let answer = answer.or(old.and_then(|it| it.answer));
        self.entries.insert(0, Entry { input, verdict: failure.kind().name().to_owned(), answer });
        self.entries.truncate(MOST_FAILURES);
        self.store();
    }

    fn store(&self) {
        _ = serde_json::to_vec(&self.entries).map(|json| Kept::Failures.write(&self.key, &json));
    }
}
