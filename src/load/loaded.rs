//! A problem put together from its format and its parts.

use std::sync::Arc;

use super::draws::Recorder;
use super::files::tidied;
use super::generator::Generator;
use super::learned::LearnedFormat;
use super::transform::Transform;
use super::{
    Described, Key, Notes, Parts, ProgramSolution, Request, Settings, Subtask, parts, shapes,
};
use crate::input::{Mode, cut, visible};
use crate::problem::{AnyProblem, Handle, InputFormat, Rules, Solution, Stop};

/// Of a list of files in a message.
const LISTED_CHARS: usize = 400;

/// A problem, and what a command may need to know of how it came about.
pub(crate) struct Loaded {
    pub(crate) problem: AnyProblem,
    pub(crate) is_built_in: bool,
    /// Its description, written or learned, if it has one.
    pub(crate) described: Option<Arc<Described>>,
    /// The examples have moved to the problem.
    pub(crate) parts: Parts,
    /// The flags, over the file's own.
    pub(crate) settings: Settings,
}

fn erased(solution: &Arc<ProgramSolution>) -> Arc<dyn Solution> {
    Arc::clone(solution) as _
}

impl Loaded {
    /// A built-in problem, with any mistakes that the flags add.
    pub(crate) fn built_in(handle: Handle, request: &Request) -> Result<Self, Stop> {
        let (mut problem, settings, mut parts) =
            (handle.open(), request.flags.clone(), Parts::default());
        problem.check_names()?;
        settings
            .allow_only(&[Key::Mistakes, Key::Timeout, Key::Memory, Key::Stack], &problem.id)?;
        parts.mistakes = parts::mistakes(&settings, &parts.io, &request.notes, &problem.mistakes)?;
        problem.mistakes.extend(parts.mistakes.iter().map(erased));
        Ok(Self { problem, is_built_in: true, described: None, parts, settings })
    }

    /// A problem with a written description. Nothing is run or built yet.
    pub(crate) fn described(
        id: &str,
        mut described: Described,
        mut parts: Parts,
        settings: Settings,
        request: &Request,
    ) -> Result<Self, Stop> {
        let on_trial = request.on_trial.iter().filter(|_| request.draws_cases).cloned();
        let sources: Vec<_> = parts.sources().chain(on_trial).collect();
        described.add_literals(&sources);
        let described = Arc::new(described);
        let transform =
            parts.transform.clone().map(|it| Transform::new(Arc::clone(&described), it));
        let mut misfits = Vec::new();
        for example in &mut parts.examples {
            let role = if example.is_shown { "example" } else { "test" };
            let (name, described) =
                (visible(example.name.as_deref().unwrap_or_default()), Arc::clone(&described));
            let is_described = transform.is_none();
            let input = example.input.map(move |text| {
                if !is_described {
                    return Ok(tidied(text));
                }
                let data = described.format.read(text.as_bytes(), Mode::Respelled);
                let data =
                    data.map_err(|error| Stop::Broken(format!("the {role} {name}: {error}")))?;
                Ok(described.format.write(&data))
            });
            match input {
                Ok(input) => example.input = input,
                Err(Stop::Broken(why)) if misfits.is_empty() => misfits.push(why),
                Err(Stop::Broken(_)) => {
                    misfits.push(visible(example.name.as_deref().unwrap_or_default()))
                }
                Err(stop) => return Err(stop),
            }
        }
        match &misfits[..] {
            [] => {}
            [only] => return Err(Stop::Broken(only.clone())),
            [first, others @ ..] => {
                let (first, others) = (first.trim_end(), cut(&others.join(", "), LISTED_CHARS));
                return Err(Stop::Broken(format!(
                    "{first}\nthese do not fit the description either: {others}"
                )));
            }
        }
        let format: Arc<dyn InputFormat> = match &transform {
            Some(transform) => Arc::new(Arc::clone(transform)),
            None => Arc::new(Arc::clone(&described)),
        };
        let problem = problem(id, format, Rules::Written, &mut parts);
        Ok(Self { problem, is_built_in: false, described: Some(described), parts, settings }
            .with_shapes(transform, &[], request))
    }

    /// A problem with no description. `own` is the user's failing input, if they gave one.
    pub(crate) fn learned(
        id: &str,
        own: Option<&[u8]>,
        mut parts: Parts,
        settings: Settings,
        request: &Request,
    ) -> Result<Self, Stop> {
        if let Some(given) = settings.get(Key::Transform) {
            return Err(
                given.error("a transform needs a .twin file that describes its drafts".to_owned())
            );
        }
        if let Some(given) = settings.get(Key::Subtask) {
            return Err(
                given.error("a subtask needs a .twin file that describes the input".to_owned())
            );
        }
        let (format, rules) = LearnedFormat::new(&mut parts, own, &settings, request)?;
        let (described, recorders) = (format.first.clone(), format.recorders.clone());
        let problem = problem(id, Arc::new(format), rules, &mut parts);
        Ok(Self { problem, is_built_in: false, described, parts, settings }
            .with_shapes(None, &recorders, request))
    }

    pub(crate) fn subtasks(&self) -> &[Subtask] {
        self.described.as_ref().map_or(&[], |it| &it.subtasks)
    }

    /// Whether a test with this input would have a place.
    pub(crate) fn is_in_a_subtask(&self, input: &str) -> bool {
        self.subtasks().is_empty() || self.subtasks().iter().any(|it| it.has(input))
    }

    /// Its description, if the user wrote it and it is of the real inputs.
    pub(crate) fn written_description(&self) -> Option<&Described> {
        self.described.as_deref().filter(|_| {
            matches!(self.problem.rules, Rules::Written) && self.parts.transform.is_none()
        })
    }

    /// The same problem with no examples, and with only the inputs of a subtask.
    pub(crate) fn problem_of(&self, subtask: &Subtask, notes: &Notes) -> AnyProblem {
        let (own, mut validators) = (&subtask.described, self.problem.validators.clone());
        validators.splice(0..0, self.described.clone().map(|it| it as _));
        let (format, space) = (Arc::new(Arc::clone(own)), Arc::new(Arc::clone(own)));
        let (shapes, examples) = (shapes::derived(own, notes), Vec::new());
        AnyProblem {
            format,
            space: Some(space),
            shapes,
            examples,
            validators,
            ..self.problem.clone()
        }
    }

    fn with_shapes(
        mut self,
        transform: Option<Arc<Transform>>,
        recorders: &[Option<Arc<Recorder>>],
        request: &Request,
    ) -> Self {
        let problem = &mut self.problem;
        // Far from the inputs that they were learned from, rules alone give too little that is valid.
        let can_draw_from_rules =
            matches!(problem.rules, Rules::Written) || !problem.validators.is_empty();
        if let Some(described) = self.described.as_ref().filter(|_| can_draw_from_rules) {
            problem.shapes = shapes::derived(described, &request.notes);
            problem.space = Some(Arc::new(Arc::clone(described)));
        }
        if self.described.is_some() || can_draw_from_rules {
            problem.shapes.extend(shapes::mutations(&problem.examples, self.described.clone()));
        }
        if let Some(transform) = transform {
            problem.shapes = problem.shapes.drain(..).map(|it| transform.shape(it)).collect();
            problem.space = Some(Arc::new(transform));
        }
        for (position, helper) in self.parts.generators.iter().enumerate() {
            let recorder = recorders.get(position).cloned().flatten();
            let generator = Generator::new(helper, recorder, &problem.format, &request.notes);
            problem.shapes.push(shapes::of_generator(generator, position + 1));
        }
        self
    }
}

/// With no shapes yet.
fn problem(id: &str, format: Arc<dyn InputFormat>, rules: Rules, parts: &mut Parts) -> AnyProblem {
    AnyProblem {
        id: visible(id),
        statement: "",
        format,
        rules,
        validators: parts.all_validators(),
        examples: std::mem::take(&mut parts.examples),
        shapes: Vec::new(),
        space: None,
        is_interactive: parts.io.interactor.is_some(),
        reference: parts.reference.as_ref().map(erased),
        voters: parts.of_package.voters.iter().map(erased).collect(),
        optimized: parts.optimized.iter().map(erased).collect(),
        mistakes: parts.mistakes.iter().map(erased).collect(),
        checker: parts.judging(),
    }
}
