//! The files that make a suite a Kattis package, in the legacy or the 2025-09 format.

mod data;
mod helpers;
mod submissions;

use std::fs;
use std::path::Path;

use super::{Package, Version};
use crate::load::{Convention, Depth, Key, Loaded, Notes, plain_name, walk};
use crate::problem::compare::TokenComparison;
use crate::problem::{Checker, Stop, Task, TimeMargins};
use crate::program::digest;
use crate::suite::{FileSet, Kind, Suite, Test};

pub(crate) struct PackageWriter<'a> {
    loaded: &'a Loaded,
    /// The package that the problem is from, if it is from one.
    package: Option<&'a Package>,
    version: Version,
    notes: &'a Notes,
    files: FileSet,
    is_custom: bool,
    pub(crate) uuid: String,
}

/// The default output validator's flags for a comparison.
fn flags_of(comparison: TokenComparison) -> Vec<String> {
    let switches = [
        (!comparison.ignores_case, "case_sensitive"),
        (comparison.minds_spaces, "space_change_sensitive"),
    ];
    let errors = match (comparison.absolute_error, comparison.relative_error) {
        (absolute, relative) if absolute == relative => vec![("", absolute)],
        (absolute, relative) => vec![("_absolute", absolute), ("_relative", relative)],
    };
    let tolerances = errors.into_iter().filter_map(|(kind, error)| {
        Some([format!("float{kind}_tolerance"), format!("{:e}", error?)])
    });
    switches
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1.to_owned())
        .chain(tolerances.flatten())
        .collect()
}

impl<'a> PackageWriter<'a> {
    /// Starts with all that needs no tests, so that what cannot be exported is refused before any work.
    pub(crate) fn new(
        loaded: &'a Loaded,
        package: Option<&'a Package>,
        version: Version,
        uuid: Option<&str>,
        notes: &'a Notes,
    ) -> Result<Self, Stop> {
        if loaded.settings.get(Key::Files).is_some() {
            return Err(Stop::Broken("Kattis has no `files`, so its judge would fail these programs; `--layout oj` gives the tests".to_owned()));
        }
        if loaded.parts.io.hides_prompts {
            return Err(Stop::Broken("Kattis does not ignore prompts, so its judge would fail programs that pass here; `--layout oj` gives the tests".to_owned()));
        }
        if let Checker::Custom(checker) = &loaded.problem.checker
            && !checker.answers_are_outputs()?
        {
            return Err(Stop::Broken(
                "the package's .ans files are no outputs, so twincheck cannot write new ones"
                    .to_owned(),
            ));
        }
        let hash =
            digest(&[&loaded.problem.id, loaded.described.as_ref().map_or("", |it| &it.text)], &[]);
        let derived = || {
            format!(
                "{}-{}-8{}-a{}-{}",
                &hash[..8],
                &hash[8..12],
                &hash[13..16],
                &hash[17..20],
                &hash[20..]
            )
        };
        let uuid = uuid.map_or_else(derived, str::to_owned);
        let mut writer = Self {
            loaded,
            package,
            version,
            notes,
            files: FileSet::default(),
            is_custom: false,
            uuid,
        };
        writer.add_input_validators()?;
        writer.is_custom = writer.add_output_validators()?;
        writer.add_statement()?;
        writer.add_problem_yaml()?;
        Ok(writer)
    }

    /// All the files, and what keeps them from judging as they should.
    pub(crate) fn finish(
        mut self,
        suite: &Suite,
        names: &[String],
    ) -> Result<(FileSet, Vec<String>), Stop> {
        for (test, name) in suite.tests.iter().zip(names) {
            let dialogue = self.dialogue(test)?;
            self.add_test(name, test, dialogue.as_deref());
        }
        let faults = self.add_submissions(suite)?;
        Ok((self.files, faults))
    }

    /// What a statement shows of an interactive sample, unless it is too long to have been kept whole.
    fn dialogue(&self, test: &Test) -> Result<Option<String>, Stop> {
        let problem = &self.loaded.problem;
        let Some(twin) =
            problem.twins().last().filter(|_| problem.is_interactive && test.kind == Kind::Sample)
        else {
            return Ok(None);
        };
        let run = twin.run(Task::of_bytes(test.input.as_bytes()))?;
        Ok(run
            .interaction
            .map(|it| it.transcript.to_string())
            .filter(|it| it.lines().all(|line| line.starts_with(['<', '>']))))
    }

    fn title(&self) -> String {
        plain_name(
            &Path::new(&self.loaded.problem.id).file_stem().unwrap_or_default().to_string_lossy(),
        )
        .replace('_', "-")
    }

    fn add_statement(&mut self) -> Result<(), Stop> {
        let folder =
            if self.version == Version::Legacy { "problem_statement" } else { "statement" };
        let old = self.package.and_then(|it| {
            ["statement", "problem_statement"]
                .map(|name| it.folder.join(name))
                .into_iter()
                .find(|it| it.is_dir())
        });
        let Some(old) = old else {
            let body = match self.loaded.problem.statement {
                "" => "This is a stub: the statement has yet to be written.".to_owned(),
                text => format!("\\begin{{verbatim}}\n{}\n\\end{{verbatim}}", text.trim_end()),
            };
            self.files.add(
                format!("{folder}/problem.en.tex"),
                format!("\\problemname{{{}}}\n\n{body}\n", self.title()),
            );
            return Ok(());
        };
        for file in
            walk(&old, Depth::All)?.into_iter().filter(|it| it.is_file() && !it.is_symlink())
        {
            let parts = Vec::from_iter(
                file.strip_prefix(&old).unwrap_or(&file).iter().map(|it| it.to_string_lossy()),
            );
            self.files.add(format!("{folder}/{}", parts.join("/")), fs::read(&file)?);
        }
        Ok(())
    }

    fn output_flags(&self) -> Result<Vec<String>, Stop> {
        let parts = &self.loaded.parts;
        let judge = parts.io.interactor.as_ref().map(|it| &it.judge).or(parts
            .of_package
            .output_validators
            .first()
            .map(|it| &**it));
        match judge.map(|it| &it.convention) {
            Some(Convention::Kattis { flags }) => flags(b""),
            _ if self.is_custom => Ok(Vec::new()),
            _ => Ok(flags_of(parts.comparison)),
        }
    }

    fn add_problem_yaml(&mut self) -> Result<(), Stop> {
        let (problem, limits, flags) =
            (&self.loaded.problem, self.loaded.settings.limits(), self.output_flags()?);
        let (seconds, is_scoring) = (limits.time.as_secs_f64(), !self.loaded.subtasks().is_empty());
        let (kind, TimeMargins { right, slow, .. }) =
            (if is_scoring { "scoring" } else { "pass-fail" }, TimeMargins::USUAL);
        let mut yaml = format!("name: \"{}\"\nuuid: {}\n", self.title(), self.uuid);
        let has_samples = problem.examples.iter().any(|it| it.is_shown);
        if self.version == Version::Legacy {
            yaml += &format!("type: {kind}\n");
            if is_scoring {
                yaml += "grading:\n  show_test_data_groups: true\n";
            }
            if self.is_custom {
                yaml += if problem.is_interactive {
                    "validation: custom interactive\n"
                } else {
                    "validation: custom\n"
                };
            }
            if !flags.is_empty() {
                yaml += &format!("validator_flags: {}\n", plain_or_quoted(&flags.join(" ")));
            }
            yaml += &format!("limits:\n  time_multiplier: {right}\n  time_safety_margin: {slow}\n");
            // The format has no key for it, and several judges read this file.
            self.files.add(".timelimit", format!("{seconds}\n"));
            self.add_groups(&[], has_samples)?;
        } else {
            let kind = if problem.is_interactive {
                format!("[{kind}, interactive]")
            } else {
                kind.to_owned()
            };
            yaml = format!(
                "problem_format_version: 2025-09\n{yaml}type: {kind}\nlimits:\n  time_limit: {seconds:?}\n"
            );
            if seconds.fract() != 0.0 {
                yaml += &format!("  time_resolution: {seconds:?}\n");
            }
            self.add_groups(&flags, has_samples)?;
        }
        self.files.add("problem.yaml", format!("{yaml}  memory: {}\n", limits.memory >> 20));
        Ok(())
    }
}

fn plain_or_quoted(words: &str) -> String {
    let is_plain = words.starts_with(|c: char| c.is_ascii_lowercase())
        && words.contains('_')
        && words.bytes().all(|it| it.is_ascii_alphanumeric() || b" _.-".contains(&it));
    if is_plain { words.to_owned() } else { serde_json::json!(words).to_string() }
}
