//! A Kattis problem package as a problem, in the legacy or the 2025-09 format. It is only read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::{self, GroupYaml, LimitsYaml, ProblemYaml};
use crate::input::{path_text, visible_path};
use crate::load::{
    AnswerFiles, Convention, Described, Helper, Interactor, Key, Loaded, Notes, Parts,
    ProgramChecker, ProgramSolution, Request, Settings, SolutionIo, entries, inputs_in,
    is_description, matching, text_of,
};
use crate::problem::compare::TokenComparison;
use crate::problem::{AnyExample, Provenance, Stop, Validator};
use crate::program::{Language, Limits, Owner, Program, RunError, Source, is_within};

/// The folders of the submissions that must fail.
const WRONG: [&str; 5] =
    ["wrong_answer", "time_limit_exceeded", "run_time_error", "rejected", "brute_force"];

pub(crate) struct Submission {
    pub(crate) solution: Arc<ProgramSolution>,
    pub(crate) is_accepted: bool,
}

pub(crate) fn is_package(path: &Path) -> bool {
    path.join("problem.yaml").is_file()
}

fn refusal<T>(path: &Path, why: &str) -> Result<T, Stop> {
    Err(Stop::Broken(format!("{}: {why}", visible_path(path))))
}

/// The problem, and its submissions.
pub(crate) fn read(folder: &Path, request: &Request) -> Result<(Loaded, Vec<Submission>), Stop> {
    let config: ProblemYaml = config::read(&folder.join("problem.yaml"))?;
    let kind = [config.kind.0, config.validation.0].concat();
    if let Some(kind) =
        kind.iter().find(|it| ["multi-pass", "submit-answer"].contains(&it.as_str()))
    {
        return refusal(
            folder,
            &format!("the problem is {kind}, and twincheck runs a program on one input at a time"),
        );
    }
    let flags = limits(folder, config.limits.unwrap_or_default()).under(&request.flags);
    let own = entries(folder)?.into_iter().find(|path| is_description(path));
    let (described, mut settings) = match own {
        Some(path) => Described::of_file(&path, &flags)
            .map(|(described, settings)| (Some(described), settings))?,
        None => (None, flags),
    };

    settings.package = Some(folder.to_owned());
    let group = [
        "data/secret/test_group.yaml",
        "data/secret/testdata.yaml",
        "data/test_group.yaml",
        "data/testdata.yaml",
    ];
    let groups: Vec<GroupYaml> =
        group.iter().map(|name| config::read(&folder.join(name))).collect::<Result<Vec<_>, _>>()?;
    let group_words = |words: fn(&GroupYaml) -> &Vec<String>| {
        groups.iter().map(words).find(|it| !it.is_empty()).cloned().unwrap_or_default()
    };
    let flags =
        [config.validator_flags.0, group_words(|group| &group.output_validator_args.0)].concat();
    let judge = || {
        let helper = output_validator(folder, settings.helper_limits())?;
        helper
            .map(|it| ProgramChecker::new(it, Convention::Kattis { flags: flags.clone() }))
            .transpose()
    };
    let own_tests = if settings.get(Key::Examples).is_none() { tests(folder)? } else { Vec::new() };
    let interactor = match kind.iter().any(|it| it == "interactive").then(judge).transpose()? {
        Some(None) => {
            return refusal(
                folder,
                "the problem is interactive, but has no output validator to talk to",
            );
        }
        judge => judge.flatten().map(|it| Interactor::of_package(it, &own_tests)).transpose()?,
    };
    let (mut parts, notes) =
        (Parts::with_interactor(&settings, request, interactor)?, &request.notes);
    let submissions = submissions(folder, &settings, &parts.io, notes)?;
    if parts.reference.is_none() {
        parts.reference = reference(folder, &settings, &parts.io, request)?;
    }
    if parts.mistakes.is_empty() {
        parts.mistakes = submissions
            .iter()
            .filter(|it| !it.is_accepted)
            .map(|it| Arc::clone(&it.solution))
            .collect();
    }
    if let Some(interactor) = &parts.io.interactor {
        // Its word on a new input, which has no .ans, counts only if it accepts a right program there.
        if interactor.has_answers() && parts.reference.is_none() && request.draws_cases {
            return refusal(
                folder,
                "the interactor may need the tests' answers, so new inputs need a reference",
            );
        }
    } else if settings.get(Key::Checker).or(settings.get(Key::Output)).is_none() {
        let is_legacy_default =
            config.problem_format_version.0.first().is_none_or(|it| it.starts_with("legacy"))
                && !kind.contains(&"custom".to_owned());
        parts.comparison = comparison(&flags);
        if !is_legacy_default {
            parts.checker = judge()?.map(Arc::new);
        }
    }
    for mut validator in input_validators(folder, settings.helper_limits())? {
        if validator.program.as_source().is_some() {
            validator.arguments = group_words(|group| &group.input_validator_args.0)
                .into_iter()
                .map(Into::into)
                .collect();
        }
        parts.has_complete_validator = true;
        parts.validators.push(Arc::new(validator));
    }
    if parts.examples.is_empty() {
        parts.examples = own_tests;
    }
    if request.draws_cases {
        vet(&parts, notes)?;
    }

    let id = folder.to_string_lossy();
    let loaded = match described {
        Some(described) => Loaded::described(&id, described, parts, settings, request)?,
        None if parts.examples.is_empty() => {
            return refusal(folder, "no test under data/ shows what an input looks like");
        }
        None => Loaded::learned(&id, None, parts, settings, request)?,
    };
    Ok((loaded, submissions))
}

fn limits(folder: &Path, mut limits: LimitsYaml) -> Settings {
    let time = limits.time_limit.0.pop().or_else(|| text_of(&folder.join(".timelimit")).ok());
    let mut settings = Settings::default();
    for (key, value) in [(Key::Timeout, time), (Key::Memory, limits.memory.0.pop())] {
        if let Some(value) = value.filter(|value| key.check(value.trim()).is_ok()) {
            settings.add_flag(key, value.trim().to_owned());
        }
    }
    settings
}

/// The samples, and then the other tests from the shortest on.
fn tests(folder: &Path) -> Result<Vec<AnyExample>, Stop> {
    let mut secret = inputs_in(&folder.join("data/secret"))?;
    secret.sort_by_key(|path| path.metadata().map_or(0, |it| it.len()));
    let (samples, mut answers) = (inputs_in(&folder.join("data/sample"))?, AnswerFiles::default());
    [&samples, &secret].into_iter().try_for_each(|inputs| answers.require_sizes(inputs))?;
    let samples = samples.into_iter().map(|path| (path, true));
    let example =
        |(path, is_shown): (PathBuf, _)| Ok(AnyExample { is_shown, ..answers.example(&path)? });
    samples.chain(secret.into_iter().map(|path| (path, false))).map(example).collect()
}

/// Builds the validators, and sees that they can say yes. One that rejects every test is broken here.
fn vet(parts: &Parts, notes: &Notes) -> Result<(), Stop> {
    for validator in &parts.validators {
        validator.prepare()?;
        let objections = parts
            .examples
            .iter()
            .take(3)
            .map(|it| validator.objection(it.input.read()?.as_bytes(), Provenance::Learned));
        let objections = objections.collect::<Result<Vec<_>, _>>()?;
        if let Some(Some(why)) =
            objections.first().filter(|_| objections.iter().all(Option::is_some))
        {
            return Err(Stop::Broken(format!(
                "{} does not work here: of the package's first test, {why}",
                validator.title
            )));
        }
    }
    if parts.validators.is_empty() {
        notes.add("the package has no input validator".to_owned());
    }
    Ok(())
}

/// A file, or a folder of one program's files. A submission reads only those, and a validator all of
/// the package.
fn program(package: &Path, path: &Path, limits: Limits) -> Option<Program> {
    let mut program = Program::source(path_text(path), source(package, path)?.of_any_age(), limits);
    let is_submission = path.starts_with(package.join("submissions"));
    let folder = if is_submission { Some(path).filter(|it| it.is_dir()) } else { Some(package) };
    program.owner = Owner::of_package(package, folder);
    Some(program)
}

fn source(package: &Path, path: &Path) -> Option<Source> {
    // The format allows links within the package.
    let followed = |file: PathBuf| match file.is_symlink() && is_within(&file, package) {
        true => file.canonicalize().unwrap_or(file),
        false => file,
    };
    if path.is_file() {
        return Some(Source::files(Language::of(path)?, vec![followed(path.to_owned())]));
    }
    if !is_within(path, package) {
        return None;
    }
    let mut files: Vec<PathBuf> =
        entries(path).ok()?.into_iter().filter(|it| Language::of(it).is_some()).collect();
    files.sort_by_key(|file| {
        !file
            .file_stem()
            .is_some_and(|stem| ["main", "Main", "__main__"].map(AsRef::as_ref).contains(&stem))
    });
    let language = Language::of(files.first()?)?;
    files.retain(|file| Language::of(file) == Some(language));
    Some(Source::files(language, files.into_iter().map(followed).collect()))
}

fn in_folder(folder: &Path, name: &str) -> Vec<PathBuf> {
    entries(&folder.join(name)).unwrap_or_default()
}

fn submissions(
    folder: &Path,
    settings: &Settings,
    io: &SolutionIo,
    notes: &Notes,
) -> Result<Vec<Submission>, Stop> {
    let mut submissions = Vec::new();
    for kind in ["accepted"].into_iter().chain(WRONG) {
        for path in in_folder(&folder.join("submissions"), kind) {
            let Some(program) = program(folder, &path, settings.limits()) else { continue };
            let name =
                path.strip_prefix(folder.join("submissions")).unwrap_or(&path).to_string_lossy();
            let solution = Arc::new(ProgramSolution::new(program, io, notes).named(&name));
            submissions.push(Submission { solution, is_accepted: kind == "accepted" });
        }
    }
    Ok(submissions)
}

/// The submissions that are in no language known here.
pub(crate) fn foreign_submissions(folder: &Path) -> Vec<PathBuf> {
    let all = ["accepted"]
        .into_iter()
        .chain(WRONG)
        .flat_map(|kind| in_folder(&folder.join("submissions"), kind));
    all.filter(|path| source(folder, path).is_none()).collect()
}

/// The first accepted submission that builds, of the language that is likely to be the fastest.
fn reference(
    folder: &Path,
    settings: &Settings,
    io: &SolutionIo,
    request: &Request,
) -> Result<Option<Arc<ProgramSolution>>, Stop> {
    let paths = in_folder(folder, "submissions/accepted");
    let mut programs: Vec<Program> =
        paths.iter().filter_map(|path| program(folder, path, settings.helper_limits())).collect();
    programs.sort_by_key(|it| {
        it.as_source().map(|source| {
            !matches!(source.language, Language::C | Language::Cpp | Language::Rust | Language::Go)
        })
    });
    for program in programs {
        match if request.runs_nothing { Ok(()) } else { program.prepare() } {
            Ok(()) => {
                return Ok(Some(Arc::new(ProgramSolution::new(program, io, &request.notes))));
            }
            Err(RunError::Interrupted) => return Err(Stop::Interrupted),
            Err(error @ RunError::NoSandbox) => return Err(Stop::Broken(error.to_string())),
            Err(_) => {}
        }
    }
    request
        .notes
        .add("no accepted submission can be built here, so only the tests have answers".to_owned());
    Ok(None)
}

fn input_validators(folder: &Path, limits: Limits) -> Result<Vec<Helper>, Stop> {
    let mut validators = Vec::new();
    for path in ["input_validators", "input_format_validators"]
        .into_iter()
        .flat_map(|name| in_folder(folder, name))
    {
        let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        let found = match extension {
            "h" | "hpp" | "md" | "txt" | "template" => continue,
            "ctd" => ["checktestdata", "pyctd"]
                .into_iter()
                .find_map(|tool| which::which(tool).ok())
                .map(|tool| {
                    Program::command(
                        path.to_string_lossy().into_owned(),
                        vec![tool.into(), crate::program::absolute(&path).into()],
                        limits,
                    )
                }),
            _ => program(folder, &path, limits).or_else(|| {
                which::which(crate::program::absolute(&path))
                    .ok()
                    .map(|_| Program::file(&path, limits))
            }),
        };
        let advice = if extension == "ctd" { "; install checktestdata" } else { "" };
        let Some(mut program) = found else {
            return refusal(
                &path,
                &format!("this input validator cannot be built or run here{advice}"),
            );
        };
        program.owner = Owner::of_package(folder, Some(folder));
        validators.push(Helper::new("input validator", program));
    }
    Ok(validators)
}

fn output_validator(folder: &Path, limits: Limits) -> Result<Option<Helper>, Stop> {
    let own = matching(folder, "output_validator").into_iter().flatten();
    let paths: Vec<PathBuf> = own.chain(in_folder(folder, "output_validators")).collect();
    match (paths.iter().find_map(|path| program(folder, path, limits)), paths.first()) {
        (None, Some(first)) => refusal(first, "this output validator cannot be built here"),
        (program, _) => Ok(program.map(|program| Helper::new("output validator", program))),
    }
}

fn comparison(flags: &[String]) -> TokenComparison {
    let tolerance = |names: [&str; 2]| {
        flags
            .windows(2)
            .rfind(|pair| names.contains(&pair[0].as_str()))
            .and_then(|pair| pair[1].parse().ok())
    };
    TokenComparison {
        ignores_case: !flags.iter().any(|flag| flag == "case_sensitive"),
        absolute_error: tolerance(["float_tolerance", "float_absolute_tolerance"]),
        relative_error: tolerance(["float_tolerance", "float_relative_tolerance"]),
    }
}
