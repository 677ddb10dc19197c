//! Right solutions with one mistake each, and whether the tests catch those.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Audit;
use super::mutation::{Mutation, can_mutate, mutations};
use super::solutions::Known;
use super::test_set::TestSet;
use crate::judge::{Judge, Purpose, Verdict};
use crate::load::{ProgramSolution, SourceCopy};
use crate::oracle::Answer;
use crate::problem::{Case, FailureKind, Solution, Start, Stop};
use crate::program::{Language, RunError, keep_files};

/// More solutions to one problem bring few new mistakes.
const MOST_ORIGINALS: usize = 3;
/// A mutant is waited for so many times as long as its original took, and this much more. Many never end.
const TIMEOUT_FACTOR: u32 = 4;
const LEAST_WAIT: Duration = Duration::from_millis(400);

/// A right solution that passes every test.
pub(super) struct Original<'a> {
    pub(super) known: &'a Known,
    copy: SourceCopy,
    pub(super) text: String,
}

pub(super) struct Mutant<'a> {
    pub(super) original: &'a Original<'a>,
    pub(super) mutation: Mutation,
}

/// The fastest of each language first.
pub(super) fn originals(known: &[Known]) -> Result<Vec<Original<'_>>, Stop> {
    let mut right = Vec::from_iter(known.iter().filter(|it| it.is_right() && it.passes_all()));
    right.sort_by_key(|it| it.longest_time());
    let mut ranked = Vec::<(usize, Original<'_>)>::new();
    for known in right {
        let Some(source) = known.solution.program.as_source().filter(|it| can_mutate(it.language))
        else {
            continue;
        };
        let copy = SourceCopy::of(source)?;
        let text = String::from_utf8_lossy(&copy.files[&copy.main]).into_owned();
        let alike = ranked.iter().filter(|it| it.1.copy.language == copy.language).count();
        ranked.extend(
            ranked
                .iter()
                .all(|it| it.1.text != text)
                .then_some((alike, Original { known, copy, text })),
        );
    }
    ranked.sort_by_key(|it| it.0);
    Ok(ranked.into_iter().take(MOST_ORIGINALS).map(|it| it.1).collect())
}

/// The originals take turns.
pub(super) fn mutants<'a>(originals: &'a [Original<'a>], seed: u64) -> Vec<Mutant<'a>> {
    let of = |original: &'a Original<'a>| {
        let own = mutations(&original.text, original.copy.language, seed);
        own.into_iter().map(move |mutation| Mutant { original, mutation }).enumerate()
    };
    let mut turns = Vec::from_iter(originals.iter().flat_map(of));
    turns.sort_by_key(|it| it.0);
    turns.into_iter().map(|it| it.1).collect()
}

/// How a program fails an input within the time that it is waited for, if it does.
pub(super) fn screen(
    judge: &Judge<'_>,
    solution: &ProgramSolution,
    (case, answer): (&Case, &Answer),
    usual: Duration,
) -> Result<Option<FailureKind>, Stop> {
    // What C reads from memory that was never set depends on how it was started.
    let is_native = solution
        .program
        .as_source()
        .is_some_and(|it| matches!(it.language, Language::C | Language::Cpp));
    let start = if is_native { Start::Plain } else { Start::Quick };
    let timeout = (TIMEOUT_FACTOR * usual + LEAST_WAIT).min(solution.time_limit());
    Ok(match judge.observe(solution, case, Purpose::Once { answer, start, timeout })?.verdict {
        Verdict::Failed(failure) => Some(failure.kind()),
        Verdict::CheckerCrashed(_) => Some(FailureKind::WrongAnswer),
        _ => None,
    })
}

impl Mutant<'_> {
    /// `None` if it does not compile.
    pub(super) fn build(&self, audit: &Audit<'_>) -> Result<Option<Arc<ProgramSolution>>, Stop> {
        let Original { known, copy, text } = self.original;
        let contents = |(name, bytes): (&String, &Vec<u8>)| {
            (
                PathBuf::from(name),
                if *name == copy.main { self.mutation.apply(text).into() } else { bytes.clone() },
            )
        };
        let folder = keep_files(&copy.files.iter().map(contents).collect())
            .map_err(|error| Stop::Broken(error.to_string()))?;
        let program = known
            .solution
            .program
            .with_files(copy.compiled.iter().map(|it| folder.join(it)).collect(), &folder);
        let Some(solution) =
            program.map(|it| ProgramSolution::new(it, &audit.loaded.parts.io, audit.notes))
        else {
            return Ok(None);
        };
        match solution.program.prepare() {
            Err(RunError::Compile(_)) => Ok(None),
            _ => solution.prepare().map(|()| Some(Arc::new(solution))),
        }
    }

    /// One that is much slower than its original counts as caught, so no hole rests on a short wait.
    pub(super) fn is_caught(
        &self,
        solution: &ProgramSolution,
        judge: &Judge<'_>,
        set: &TestSet,
    ) -> Result<bool, Stop> {
        for (at, test) in set.different() {
            let (case, answer) = test.read()?;
            if screen(judge, solution, (&case, &answer), self.original.known.time_on(at))?.is_some()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
