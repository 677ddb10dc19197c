//! Whether a program that has failed would pass under `output: ignore prompts`.

use std::sync::OnceLock;

use crate::judge::{Judge, Purpose, Verdict};
use crate::load::{Loaded, Notes, ProgramSolution};
use crate::oracle::{Answer, Oracle};
use crate::problem::compare::TokenComparison;
use crate::problem::{AnyProblem, Case, Checker, Solution, Start, Stop};
use crate::search::learn_answer_words;

pub(crate) struct PromptsIgnored<'a> {
    loaded: &'a Loaded,
    /// The same problem, with that setting.
    pub(super) problem: AnyProblem,
    /// That costs runs of the reference, so it waits for a program that needs it.
    has_learned_words: OnceLock<Result<(), Stop>>,
}

impl<'a> PromptsIgnored<'a> {
    /// `None` if the problem has that setting already, or cannot have it.
    pub(crate) fn of(loaded: &'a Loaded) -> Option<Self> {
        let Checker::Tokens(comparison) = loaded.problem.checker else { return None };
        let checker = Checker::comparing(TokenComparison { ignores_prompts: true, ..comparison });
        (!loaded.is_built_in && !loaded.problem.is_interactive).then(|| Self {
            loaded,
            problem: AnyProblem { checker, ..loaded.problem.clone() },
            has_learned_words: OnceLock::new(),
        })
    }

    /// The program as that setting would run it, if it then gets this case right.
    pub(crate) fn passing(
        &self,
        own: &ProgramSolution,
        case: &Case,
        answer: &Answer,
    ) -> Result<Option<ProgramSolution>, Stop> {
        let mut io = self.loaded.parts.io.clone();
        io.hides_prompts = true;
        let program = ProgramSolution::new(
            own.program.with_limits(own.program.limits),
            &io,
            &Notes::default(),
        );
        let (oracle, timeout) = (Oracle::new(&self.problem), program.time_limit());
        let purpose = Purpose::Once { answer, start: Start::Plain, timeout };
        let passes = || {
            Ok::<_, Stop>(matches!(
                Judge::new(&oracle).observe(&program, case, purpose)?.verdict,
                Verdict::Correct
            ))
        };
        let learn =
            || self.has_learned_words.get_or_init(|| learn_answer_words(&self.problem)).is_ok();
        Ok((passes()? && learn() && passes()?).then_some(program))
    }
}
