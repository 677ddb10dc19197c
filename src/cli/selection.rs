//! Which of the command's names is the problem, and which programs are on trial.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use os_display::Quotable;

use super::Problems;
use super::found_programs::{Choice, FoundPrograms};
use super::input_file::InputFile;
use crate::input::visible_path;
use crate::load::{
    self, Key, Loaded, Nearby, Parts, ProgramSolution, Request, Settings, Student, Timing,
};
use crate::package::{Package, Submission};
use crate::problem::Stop;
use crate::program::{Language, Program};
use crate::search::learn_answer_words;

pub(super) struct OnTrial {
    pub(super) solution: Arc<ProgramSolution>,
    /// How a command line names it.
    pub(super) words: Vec<OsString>,
    /// If it is one of a package's own.
    pub(super) submission: Option<Submission>,
    /// If it was found in a class's folder or zip.
    pub(super) student: Option<Student>,
}

pub(super) struct ProblemAndPrograms {
    /// The problem as it was named or found, unless it is learned.
    pub(super) named: Option<PathBuf>,
    /// Where files were looked for beside the source: the flags that would name those.
    pub(super) found: Option<Settings>,
    pub(super) loaded: Loaded,
    pub(super) package: Option<Package>,
    pub(super) programs: Vec<OnTrial>,
    /// There are several programs, or a folder or a package that may have several.
    pub(super) is_class: bool,
}

impl OnTrial {
    pub(super) fn is_accepted_submission(&self) -> bool {
        self.submission.as_ref().is_some_and(Submission::is_accepted)
    }

    /// It was given after `--`.
    pub(super) fn is_command(&self) -> bool {
        self.words.first().is_some_and(|it| it == "--")
    }
}

/// The command that the user may have meant, with the last program as the reference.
fn with_reference(problem: Option<&Path>, sources: &[PathBuf], more: &str) -> String {
    let word = |path: &Path| path.maybe_quote().to_string();
    let (reference, others) = match sources {
        [others @ .., last] if !others.is_empty() && !load::is_class(last) => (word(last), others),
        _ => ("brute.py".to_owned(), sources),
    };
    let names: Vec<String> =
        problem.into_iter().chain(others.iter().map(PathBuf::as_path)).map(word).collect();
    format!("\n  twincheck stress {} --reference {reference}{more}", names.join(" "))
}

fn nothing_describes(names: &[PathBuf]) -> Stop {
    let sources = if names.is_empty() { &["sol.cpp".into()][..] } else { names };
    let described = with_reference(Some("problem.twin".as_ref()), sources, "");
    let generated = with_reference(None, sources, " --gen gen.py");
    Stop::Broken(format!(
        "nothing says what an input looks like; name a problem, describe the input in a .twin file, or give a generator:{described}{generated}"
    ))
}

impl ProblemAndPrograms {
    pub(super) fn gather(flags: &Choice<'_>, problems: Problems<'_>) -> Result<Self, Stop> {
        let &Choice { settings, own, is_search, .. } = flags;
        let shows_inputs = |settings: &Settings| {
            own.is_some() || settings.get(Key::Generator).or(settings.get(Key::Examples)).is_some()
        };
        let (named, sources) = match flags.names.split_first() {
            // A name that is nothing at all is taken for a mistyped problem.
            Some((first, rest))
                if problems.is_problem(first)
                    || !(first.exists() || Language::of(first).is_some()) =>
            {
                (Some(first.clone()), rest)
            }
            _ => (None, flags.names),
        };
        let has_class = flags.students.is_some() || sources.iter().any(|it| load::is_class(it));
        let looks_around = match is_search {
            true => named.is_none() && !shows_inputs(settings),
            false => named.as_deref().is_none_or(load::is_description),
        };
        // What lies beside someone else's program is theirs, and not to be trusted.
        let nearby = match sources {
            [source]
                if looks_around
                    && source.is_file()
                    && !has_class
                    && flags.untrusted.is_none()
                    && flags.command.is_empty() =>
            {
                Some(Arc::new(Nearby::of(source, is_search)?))
            }
            _ => None,
        };
        let named = match (named, &nearby) {
            (None, Some(nearby)) => nearby.description()?,
            (named, _) => named,
        };
        let named = named.as_deref();

        // A mistake in the problem's name is told before one in a program's.
        let found = FoundPrograms::of(flags, named, sources, problems.notes);
        let on_trial = found.as_ref().map(FoundPrograms::main_files).unwrap_or_default();
        let has_others_on_trial = flags.untrusted.is_some() || on_trial.len() > 1 || has_class;
        let request = Request {
            on_trial,
            has_others_on_trial,
            draws_cases: is_search,
            timing: if is_search { Timing::NewInputs } else { Timing::Tests },
            nearby: nearby.clone(),
            ..problems.request(settings)
        };
        let (loaded, package) = match named {
            Some(name) => problems.load_with_package(name, &request)?,
            None => {
                let settings = request.completed(settings.clone(), false)?;
                let (own, parts) = (own.map(InputFile::bytes), Parts::of(&settings, &request)?);
                if is_search && !shows_inputs(&settings) && parts.examples.is_empty() {
                    return Err(nothing_describes(sources));
                }
                let request = Request { runs_nothing: !is_search, ..request };
                (Loaded::learned("the problem", own, parts, settings, &request)?, None)
            }
        };
        nearby
            .iter()
            .flat_map(|it| it.summary())
            .for_each(|summary| super::terminal::note(&summary));

        let on_trial = |program: Program, words, student: Option<Student>| {
            let solution = ProgramSolution::new(program, &loaded.parts.io, problems.notes);
            // A platform's path says no more than the name and the id.
            let label =
                student.as_ref().and_then(|it| Some(format!("{} ({})", it.name, it.id.as_ref()?)));
            let solution = Arc::new(label.iter().fold(solution, |it, name| it.named(name)));
            OnTrial { solution, words, submission: None, student }
        };
        let problem_files =
            [loaded.settings.paths(), named.iter().map(PathBuf::from).collect()].concat();
        let mut chosen = Vec::<OnTrial>::new();
        for (mut program, student) in
            found?.with_owners(flags, problem_files.into(), problems.notes)
        {
            program.limits = loaded.settings.limits();
            let words = program.path().iter().map(OsString::from).collect();
            chosen.push(on_trial(program, words, student));
        }
        if !flags.command.is_empty() {
            let name = flags
                .command
                .iter()
                .map(|word| word.to_string_lossy())
                .collect::<Vec<_>>()
                .join(" ");
            let program = Program::command(name, flags.command.to_vec(), loaded.settings.limits());
            chosen.push(on_trial(program, [&["--".into()], flags.command].concat(), None));
        }
        let own_package =
            package.as_ref().filter(|_| sources.is_empty() && !has_class && chosen.is_empty());
        let judges_package = own_package.is_some();
        if let Some(package) = own_package {
            for path in &package.foreign_submissions {
                problems
                    .notes
                    .add(format!("skipped {}, which is in no known language", visible_path(path)));
            }
            chosen.extend(package.submissions.iter().map(|it| OnTrial {
                words: vec![it.solution.program.name.clone().into()],
                solution: Arc::clone(&it.solution),
                submission: Some(it.clone()),
                student: None,
            }));
        }

        if let Some(class) = flags.students.filter(|_| chosen.is_empty()) {
            return Err(Stop::Broken(format!("{} holds no student", visible_path(class))));
        } else if chosen.is_empty() {
            return Err(Stop::Broken("there is no program to try; name a source file, or give a command as `-- <PROGRAM> [ARGS...]`".to_owned()));
        }
        let has_judge = loaded.problem.twins().count() > 0 || loaded.problem.is_interactive;
        if is_search && chosen.len() > 1 && !has_judge && !judges_package {
            let command = with_reference(named, sources, if named.is_some() { "" } else { " ..." });
            return Err(Stop::Broken(format!(
                "several programs are given, but none is the reference; say which one to trust:{command}"
            )));
        }
        let is_class = chosen.len() > 1 || judges_package || has_class;
        learn_answer_words(&loaded.problem)?;
        let (named, found) = (named.map(Path::to_owned), nearby.map(|it| it.flags()));
        Ok(Self { named, found, loaded, package, programs: chosen, is_class })
    }
}
