//! The four parts of a loaded problem, put together from its settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checker::Judge;
use super::described::Described;
use super::examples::Example;
use super::generators::{self, Source};
use super::helper::Helper;
use super::inputs::Inputs;
use super::settings::{Key, Settings};
use super::solution::{OUTSIDE_THE_STATEMENT, ProgramSolution};
use super::sources::{matching, programs_in};
use super::{Loaded, Notes, Request, literals, shown};
use crate::input::{Mode, visible};
use crate::problem::compare::Comparison;
use crate::problem::{
    AnyProblem, Case, Checker, Error, Format, Generators, Handle, ShapeLabel, Solution, Solutions,
    Stop,
};

/// The programs and examples that settings name. Nothing is built or run until it is needed.
pub(crate) struct Cast {
    pub(crate) reference: Option<Arc<ProgramSolution>>,
    pub(crate) optimized: Option<Arc<ProgramSolution>>,
    pub(super) mistakes: Vec<Arc<ProgramSolution>>,
    pub(crate) judge: Judge,
    pub(crate) validators: Vec<Helper>,
    pub(super) generators: Vec<Helper>,
    pub(super) examples: Vec<Example>,
}

pub(crate) struct Parts {
    id: String,
    pub(crate) inputs: Inputs,
    pub(crate) cast: Cast,
    pub(super) shapes: Vec<(ShapeLabel, Source)>,
    pub(super) caveat: Option<String>,
    pub(super) notes: Notes,
}

impl Cast {
    pub(super) fn of(settings: &Settings, request: &Request) -> Result<Self, Stop> {
        let (limits, notes) = (settings.helper_limits(), &request.notes);
        let twin = |key, limits, rejection| {
            let program = settings.get(key).map(|given| given.program(limits)).transpose()?;
            Ok::<_, Stop>(
                program.map(|program| Arc::new(ProgramSolution::new(program, rejection, notes))),
            )
        };
        let helpers = |key: Key| -> Result<Vec<Helper>, Stop> {
            settings
                .all(key)
                .map(|given| Ok(Helper::new(key.name(), given.program(limits)?)))
                .collect()
        };
        let judge = match (helpers(Key::Checker)?.pop(), settings.get(Key::Output)) {
            (Some(_), Some(output)) => {
                return Err(output
                    .error(0, "the `checker` decides, so `output` would do nothing".to_owned()));
            }
            (Some(checker), None) => Judge::Testlib(checker),
            (None, _) => Judge::Tokens(settings.comparison().unwrap_or(Comparison::EXACT)),
        };
        Ok(Self {
            reference: twin(Key::Reference, limits, Some(OUTSIDE_THE_STATEMENT))?,
            optimized: twin(
                Key::Optimized,
                if request.tries_optimized { settings.limits() } else { limits },
                None,
            )?,
            mistakes: mistakes(settings, notes, &[])?,
            judge,
            validators: helpers(Key::Validator)?,
            generators: helpers(Key::Generator)?,
            examples: settings
                .get(Key::Examples)
                .map(Example::all)
                .transpose()?
                .unwrap_or_default(),
        })
    }

    pub(super) fn twins(&self) -> impl Iterator<Item = &Arc<ProgramSolution>> {
        self.reference.iter().chain(&self.optimized)
    }

    /// The source files of the twins, and then `others`.
    pub(super) fn sources(&self, others: &[PathBuf]) -> Vec<PathBuf> {
        let solutions = self.twins().chain(&self.mistakes);
        solutions
            .filter_map(|it| Some(it.program.as_source()?.files[0].clone()))
            .chain(others.iter().cloned())
            .collect()
    }

    /// A task for each program that a search needs, which builds it.
    pub(crate) fn builds(&self) -> Vec<Box<dyn Fn() -> Result<(), Stop> + Sync + '_>> {
        let twins =
            self.twins().map(|twin| Box::new(|| twin.prepare()) as Box<dyn Fn() -> _ + Sync>);
        let helpers = self.validators.iter().chain(&self.generators).chain(self.judge.helper());
        twins
            .chain(helpers.map(|helper| Box::new(|| helper.prepare()) as Box<dyn Fn() -> _ + Sync>))
            .collect()
    }
}

/// The wrong solutions that settings name, each under its file's name unless that is `taken`.
pub(super) fn mistakes(
    settings: &Settings,
    notes: &Notes,
    taken: &[Arc<dyn Solution>],
) -> Result<Vec<Arc<ProgramSolution>>, Stop> {
    let mut programs: Vec<crate::program::Program> = Vec::new();
    for given in settings.all(Key::Mistakes) {
        let paths = matching(given.folder(), given.path()).map_err(|why| given.error(0, why))?;
        let found: Vec<_> = paths
            .iter()
            .map(|path| programs_in(path, settings.limits(), notes))
            .collect::<Result<_, _>>()?;
        if found.iter().all(Vec::is_empty) {
            return Err(given.error(0, "no program is there".to_owned()));
        }
        for program in found.into_iter().flatten() {
            if programs.iter().all(|other| other.name != program.name) {
                programs.push(program);
            }
        }
    }
    let names: Vec<String> = programs
        .iter()
        .map(|it| Path::new(&it.name).file_name().map_or(String::new(), |it| shown(it.as_ref())))
        .collect();
    let named = |(program, name): (crate::program::Program, &String)| {
        let is_unique = names.iter().filter(|&it| it == name).count() == 1
            && taken.iter().all(|it| it.name() != name);
        let solution = ProgramSolution::new(program, None, notes);
        Arc::new(if is_unique { solution.named(name) } else { solution })
    };
    Ok(programs.into_iter().zip(&names).map(named).collect())
}

impl Parts {
    pub(super) fn described(
        id: &str,
        mut described: Described,
        mut cast: Cast,
        request: &Request,
    ) -> Result<Self, Stop> {
        for example in &mut cast.examples {
            let data = described.format.read(example.input.as_bytes(), Mode::Respelled);
            let data = data.map_err(|error| {
                Stop::Broken(format!("the example {}: {error}", visible(&example.name)))
            })?;
            example.input = described.format.write(&data);
        }
        literals::add(&mut described.format.dictionary, &cast.sources(&request.on_trial));
        Ok(Self::new(id, Inputs::Described(Box::leak(Box::new(described))), cast, None, request))
    }

    pub(super) fn new(
        id: &str,
        inputs: Inputs,
        cast: Cast,
        caveat: Option<String>,
        request: &Request,
    ) -> Self {
        let parts = Self {
            id: visible(id),
            inputs,
            cast,
            shapes: Vec::new(),
            caveat,
            notes: request.notes.clone(),
        };
        Self { shapes: generators::shapes(&parts), ..parts }
    }

    pub(super) fn load(self, settings: Settings) -> Loaded {
        let parts: &'static Self = Box::leak(Box::new(self));
        Loaded {
            problem: Handle::of_parts(parts),
            parts: Some(parts),
            mistakes: parts.cast.mistakes.clone(),
            settings,
        }
    }

    /// Whether a description or a validator says what is valid, and not just some inputs.
    pub(crate) fn is_certain(&self) -> bool {
        matches!(self.inputs, Inputs::Described(_)) || !self.cast.validators.is_empty()
    }
}

impl AnyProblem for Parts {
    fn id(&self) -> &str {
        &self.id
    }

    fn statement(&self) -> &str {
        ""
    }

    fn format(&self) -> &dyn Format {
        self
    }

    fn generators(&self) -> &dyn Generators {
        self
    }

    fn solutions(&self) -> &dyn Solutions {
        self
    }

    fn checker(&self) -> &dyn Checker {
        &self.cast.judge
    }
}

impl Format for Parts {
    fn parse(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        self.inputs.parse(input, mode)
    }

    fn objection(&self, input: &[u8]) -> Result<Option<String>, Stop> {
        // An example is no probe: a validator that fails on one is broken, and gets its full time.
        let is_example =
            || self.cast.examples.iter().any(|example| example.input.as_bytes() == input);
        let is_probed = matches!(self.inputs, Inputs::Learned(_)) && !is_example();
        self.cast
            .validators
            .iter()
            .find_map(|validator| validator.objection(input, is_probed).transpose())
            .transpose()
    }

    fn caveat(&self) -> Option<&str> {
        self.caveat.as_deref()
    }
}

fn erased<'a>(
    solutions: impl IntoIterator<Item = &'a Arc<ProgramSolution>>,
) -> Vec<Arc<dyn Solution>> {
    solutions.into_iter().map(|solution| Arc::clone(solution) as Arc<dyn Solution>).collect()
}

impl Solutions for Parts {
    fn reference(&self) -> Option<Arc<dyn Solution>> {
        erased(&self.cast.reference).pop()
    }

    fn optimized(&self) -> Vec<Arc<dyn Solution>> {
        erased(&self.cast.optimized)
    }

    fn mistakes(&self) -> Vec<Arc<dyn Solution>> {
        erased(&self.cast.mistakes)
    }
}

/// A problem with more mistakes than it came with.
struct Extended(Handle, Vec<Arc<ProgramSolution>>);

pub(super) fn with_mistakes(problem: Handle, mistakes: &[Arc<ProgramSolution>]) -> Handle {
    Handle::of_parts(Box::leak(Box::new(Extended(problem, mistakes.to_vec()))))
}

impl AnyProblem for Extended {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn statement(&self) -> &str {
        self.0.statement()
    }

    fn format(&self) -> &dyn Format {
        self.0.format()
    }

    fn generators(&self) -> &dyn Generators {
        self.0.generators()
    }

    fn solutions(&self) -> &dyn Solutions {
        self
    }

    fn checker(&self) -> &dyn Checker {
        self.0.checker()
    }
}

impl Solutions for Extended {
    fn reference(&self) -> Option<Arc<dyn Solution>> {
        self.0.solutions().reference()
    }

    fn optimized(&self) -> Vec<Arc<dyn Solution>> {
        self.0.solutions().optimized()
    }

    fn mistakes(&self) -> Vec<Arc<dyn Solution>> {
        [self.0.solutions().mistakes(), erased(&self.1)].concat()
    }
}
