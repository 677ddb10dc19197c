//! The programs and examples that settings name. Nothing is built or run until it is needed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::examples::examples;
use super::interactor::Interactor;
use super::sources::{mark_as_others, program_of};
use super::{
    Convention, Helper, Key, Notes, ProgramChecker, ProgramSolution, Request, Settings, SolutionIo,
    matching, programs_in,
};
use crate::input::visible_path;
use crate::parallel::first_of;
use crate::problem::compare::TokenComparison;
use crate::problem::{AnyExample, Checker, CustomChecker, Solution, Stop, Validator, all_cores};
use crate::program::{Owner, Program};

#[derive(Default)]
pub(crate) struct Parts {
    pub(crate) reference: Option<Arc<ProgramSolution>>,
    pub(crate) optimized: Option<Arc<ProgramSolution>>,
    pub(crate) mistakes: Vec<Arc<ProgramSolution>>,
    pub(crate) checker: Option<Arc<ProgramChecker>>,
    /// How outputs are compared where there is no checker.
    pub(crate) comparison: TokenComparison,
    pub(crate) validators: Vec<Arc<Helper>>,
    pub(crate) of_package: PackageParts,
    pub(crate) generators: Vec<Arc<Helper>>,
    pub(crate) transform: Option<Arc<Helper>>,
    pub(crate) io: SolutionIo,
    pub(crate) examples: Vec<AnyExample>,
}

/// What only a package has.
#[derive(Default)]
pub(crate) struct PackageParts {
    /// Its input validators as one, which checks all of the statement.
    pub(crate) validator: Option<Arc<dyn Validator>>,
    pub(crate) input_validators: Vec<Arc<Helper>>,
    /// Its output validators as one.
    pub(crate) checker: Option<Arc<dyn CustomChecker>>,
    pub(crate) output_validators: Vec<Arc<ProgramChecker>>,
    /// Its accepted submissions but for the reference.
    pub(crate) voters: Vec<Arc<ProgramSolution>>,
}

impl Parts {
    pub(crate) fn of(settings: &Settings, request: &Request) -> Result<Self, Stop> {
        Self::with_interactor(settings, request, None)
    }

    /// A package's own interactor serves unless the settings name another.
    pub(crate) fn with_interactor(
        settings: &Settings,
        request: &Request,
        own: Option<Interactor>,
    ) -> Result<Self, Stop> {
        let (limits, notes) = (settings.helper_limits(), &request.notes);
        let program = |given, limits| program_of(given, settings, request, limits);
        let helpers = |key: Key| -> Result<Vec<Helper>, Stop> {
            settings
                .all(key)
                .map(|given| Ok(Helper::new(key.name(), program(given, limits)?)))
                .collect()
        };
        let checker = helpers(Key::Checker)?.pop();
        if let (Some(_), Some(output)) = (&checker, settings.get(Key::Output)) {
            return Err(
                output.error("the `checker` decides, so `output` would do nothing".to_owned())
            );
        }
        let named =
            helpers(Key::Interactor)?.pop().map(|it| ProgramChecker::new(it, Convention::Testlib));
        let needless_checker = settings.get(Key::Checker).filter(|_| named.is_none());
        let interactor =
            named.transpose()?.map(|it| Interactor::new(it, checker.is_some())).or(own);
        let needless = settings.get(Key::Output).or(settings.get(Key::Files)).or(needless_checker);
        if let Some(given) = needless.filter(|_| interactor.is_some()) {
            let name = given.key.name();
            return Err(given.error(format!(
                "solutions talk to the `interactor`, so `{name}` would do nothing"
            )));
        }
        let comparison = settings.comparison().unwrap_or(TokenComparison::EXACT);
        let io = SolutionIo {
            files: settings.files(),
            hides_prompts: comparison.ignores_prompts,
            interactor: interactor.map(Arc::new),
        };
        let twin = |key, limits| {
            settings
                .get(key)
                .map(|given| {
                    Ok::<_, Stop>(ProgramSolution::new(program(given, limits)?, &io, notes))
                })
                .transpose()
        };
        let mut all = match (settings.get(Key::Examples), &request.nearby) {
            (Some(given), _) => examples(given, notes)?,
            // An interactive problem's samples are dialogues, and no hidden inputs.
            (None, Some(nearby)) if io.interactor.is_none() => nearby.samples()?,
            (None, _) => Vec::new(),
        };
        all.extend(
            settings
                .get(Key::Tests)
                .map(|given| examples(given, notes))
                .transpose()?
                .into_iter()
                .flatten(),
        );
        all.sort_by_key(|it| !it.is_shown);
        let optimized_limits = if request.tries_optimized { settings.limits() } else { limits };
        Ok(Self {
            reference: twin(Key::Reference, limits)?.map(|it| Arc::new(it.rejecting())),
            optimized: twin(Key::Optimized, optimized_limits)?.map(Arc::new),
            mistakes: mistakes(settings, &io, notes, &[])?,
            checker: checker
                .map(|it| ProgramChecker::new(it, Convention::Testlib).map(Arc::new))
                .transpose()?,
            comparison,
            validators: helpers(Key::Validator)?.into_iter().map(Arc::new).collect(),
            of_package: PackageParts::default(),
            generators: helpers(Key::Generator)?.into_iter().map(Arc::new).collect(),
            transform: helpers(Key::Transform)?.pop().map(Arc::new),
            examples: all,
            io,
        })
    }

    pub(crate) fn all_validators(&self) -> Vec<Arc<dyn Validator>> {
        let named = self.validators.iter().map(|it| Arc::clone(it) as _);
        named.chain(self.of_package.validator.clone()).collect()
    }

    pub(super) fn judging(&self) -> Checker {
        let named = self.checker.clone().map(|it| it as _);
        named
            .or(self.of_package.checker.clone())
            .map_or_else(|| Checker::comparing(self.comparison), Checker::Custom)
    }

    fn twins(&self) -> impl Iterator<Item = &Arc<ProgramSolution>> {
        self.reference.iter().chain(&self.optimized)
    }

    fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let checker =
            self.checker.iter().chain(&self.of_package.output_validators).map(|it| &it.helper);
        self.validators
            .iter()
            .chain(&self.of_package.input_validators)
            .chain(&self.generators)
            .chain(&self.transform)
            .map(|it| &**it)
            .chain(checker)
            .chain(self.io.interactor.as_ref().map(|it| &it.judge.helper))
    }

    /// The source files of the twins and the mistakes.
    pub(super) fn sources(&self) -> impl Iterator<Item = PathBuf> {
        self.twins()
            .chain(&self.mistakes)
            .filter_map(|it| Some(it.program.as_source()?.files[0].clone()))
    }

    /// The files in which the validators have their limits.
    pub(super) fn validator_sources(&self) -> Vec<PathBuf> {
        let all = self.validators.iter().chain(&self.of_package.input_validators);
        all.map(|it| it.program.path().unwrap_or(it.program.name.as_ref()).to_owned()).collect()
    }

    /// Builds the programs that a search needs, and `others`, on all cores. Each keeps its result,
    /// but only the first kind's is looked at here.
    pub(crate) fn build<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a Program>,
    ) -> Result<(), Stop> {
        let needed =
            self.twins().flat_map(|it| it.builds()).chain(self.helpers().map(|it| &it.program));
        let programs: Vec<&Program> = needed
            .chain(self.of_package.voters.first().map(|it| &it.program))
            .chain(others)
            .collect();
        first_of(&programs, all_cores(), |program| Ok(program.prepare().ok().and(None::<()>)))?;
        self.twins().try_for_each(|twin| twin.prepare())?;
        self.helpers().try_for_each(Helper::prepare)
    }

    /// The same, with the mistakes.
    pub(crate) fn build_with_mistakes(&self) -> Result<(), Stop> {
        self.build(self.mistakes.iter().map(|it| &it.program))?;
        self.mistakes.iter().try_for_each(|mistake| mistake.prepare())
    }
}

/// The wrong solutions that settings name, each under its file's name unless that is `taken`.
pub(super) fn mistakes(
    settings: &Settings,
    io: &SolutionIo,
    notes: &Notes,
    taken: &[Arc<dyn Solution>],
) -> Result<Vec<Arc<ProgramSolution>>, Stop> {
    let (mut programs, mut named) = (Vec::<Program>::new(), Vec::new());
    for given in settings.all(Key::Mistakes) {
        let paths = matching(given.folder(), given.path()).map_err(|why| given.error(why))?;
        let found: Vec<_> = paths
            .iter()
            .map(|path| programs_in(path, settings.limits(), notes))
            .collect::<Result<_, _>>()?;
        if found.iter().all(Vec::is_empty) {
            return Err(given.error("no program is there".to_owned()));
        }
        for program in found.into_iter().flatten() {
            if programs.iter().all(|other| other.name != program.name) {
                programs.push(program);
            }
        }
        named.extend(paths);
    }
    mark_as_others(&mut Vec::from_iter(&mut programs), &named, &settings.paths(), notes);
    // A package's only mistake is no more the user's own than several would be.
    if let (Some(package), [only]) = (&settings.package, &mut programs[..]) {
        only.owner = Owner::of_package(package, None);
    }
    let names: Vec<String> = programs
        .iter()
        .map(|it| {
            Path::new(&it.name).file_name().map_or(String::new(), |it| visible_path(it.as_ref()))
        })
        .collect();
    let named = |(program, name): (Program, &String)| {
        let is_unique = names.iter().filter(|&it| it == name).count() == 1
            && taken.iter().all(|it| it.name() != name);
        let solution = ProgramSolution::new(program, io, notes);
        Arc::new(if is_unique { solution.named(name) } else { solution })
    };
    Ok(programs.into_iter().zip(&names).map(named).collect())
}
