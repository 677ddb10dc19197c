//! A package's submissions, and what its folders and submissions.yaml expect of each.

use std::path::PathBuf;
use std::sync::Arc;

use super::config::{Config, Version, Yaml};
use super::programs::Programs;
use crate::load::{Notes, ProgramSolution, SolutionIo, entries};
use crate::problem::{Expectation, Stop, TestVerdict, matches_path};
use crate::program::{Language, Limits, Program};

const OWN_KEYS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

#[derive(Clone)]
pub(crate) struct Submission {
    pub(crate) solution: Arc<ProgramSolution>,
    pub(crate) expectations: Vec<Expectation>,
}

/// A submission before its time limit is known.
pub(super) struct Entry {
    /// From `submissions`.
    name: String,
    pub(super) program: Program,
    pub(super) expectations: Vec<Expectation>,
}

impl Submission {
    pub(crate) fn is_accepted(&self) -> bool {
        self.expectations.iter().any(Expectation::demands_a_pass)
    }

    pub(crate) fn must_fail(&self) -> bool {
        self.expectations.iter().any(Expectation::demands_a_failure)
    }
}

impl Entry {
    pub(super) fn with_limits(&self, limits: Limits, io: &SolutionIo, notes: &Notes) -> Submission {
        let solution =
            ProgramSolution::new(self.program.with_limits(limits), io, notes).named(&self.name);
        Submission { solution: Arc::new(solution), expectations: self.expectations.clone() }
    }

    /// The lower, the less it is likely to cost to build and to run.
    pub(super) fn cost(&self) -> u8 {
        match self.program.as_source().map(|it| it.language) {
            Some(Language::C | Language::Cpp | Language::Rust | Language::Go) => 0,
            Some(Language::Python) => 1,
            Some(Language::Java) => 2,
            _ => 3,
        }
    }
}

/// What the specification expects of the submissions in a folder.
fn of_folder(folder: &str, version: Version) -> Expectation {
    use TestVerdict::*;
    let all = &TestVerdict::ALL[..];
    let (permitted, required): (&[_], &[_]) = match (folder, version) {
        ("accepted", _) => return Expectation::right(folder),
        ("rejected" | "partially_accepted", _) => return Expectation::wrong(folder),
        ("wrong_answer", _) => (&[Accepted, WrongAnswer], &[WrongAnswer]),
        ("time_limit_exceeded", Version::Legacy) => {
            (&[Accepted, WrongAnswer, TimeLimit], &[TimeLimit])
        }
        ("time_limit_exceeded", _) => (&[Accepted, TimeLimit], &[TimeLimit]),
        ("run_time_error", Version::Legacy) => (all, &[RuntimeError]),
        ("run_time_error", _) => (&[Accepted, RuntimeError], &[RuntimeError]),
        ("brute_force", _) => (&[Accepted, RuntimeError, TimeLimit], &[RuntimeError, TimeLimit]),
        _ => (all, all),
    };
    Expectation::new(folder, permitted, required)
}

/// With the verdicts that `yaml` names in place of its own.
fn under(mut expectation: Expectation, yaml: &Yaml) -> Result<Expectation, Stop> {
    expectation.permitted = yaml.value("permitted")?.unwrap_or(expectation.permitted);
    expectation.required = yaml.value("required")?.unwrap_or(expectation.required);
    Ok(expectation)
}

/// The expectations of the submission of that name, and its entry point if one is named.
fn demands(
    name: &str,
    folder: &str,
    version: Version,
    yaml: &Yaml,
) -> Result<(Vec<Expectation>, Option<String>), Stop> {
    let mut expectations = vec![under(of_folder(folder, version), &yaml.below(folder)?)?];
    let (free, mut entrypoint) =
        (Expectation::new("submissions.yaml", &TestVerdict::ALL, &TestVerdict::ALL), None);
    for glob in yaml.map.keys().filter(|glob| matches_path(glob, name)) {
        let own = yaml.below(glob)?;
        entrypoint = own.value("entrypoint")?.or(entrypoint);
        if glob != folder {
            expectations.push(under(free.clone(), &own)?);
        }
        for tests in own.map.keys().filter(|key| !OWN_KEYS.contains(&key.as_str())) {
            expectations.push(under(
                Expectation { tests: Some(tests.clone()), ..free.clone() },
                &own.below(tests)?,
            )?);
        }
    }
    Ok((expectations, entrypoint))
}

/// The accepted ones first; and those that are in no language known here.
pub(super) fn read(
    programs: &Programs<'_>,
    config: &Config,
    limits: Limits,
) -> Result<(Vec<Entry>, Vec<PathBuf>), Stop> {
    let yaml =
        Yaml::read(&programs.package.join("submissions/submissions.yaml"), &config.constants)?;
    let (mut known, mut foreign, mut folders) =
        (Vec::new(), Vec::new(), programs.in_folder("submissions"));
    folders.sort_by_key(|it| !it.ends_with("accepted"));
    for folder in folders.iter().filter(|it| it.is_dir()) {
        let kind = folder.file_name().unwrap_or_default().to_string_lossy();
        for path in entries(folder)? {
            let name = format!("{kind}/{}", path.file_name().unwrap_or_default().to_string_lossy());
            let (expectations, entrypoint) = demands(&name, &kind, config.version, &yaml)?;
            match programs.submission(&path, entrypoint.as_deref(), limits)? {
                Some(program) => known.push(Entry { name, program, expectations }),
                None => foreign.push(path),
            }
        }
    }
    Ok((known, foreign))
}
