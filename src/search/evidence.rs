//! What a search has really compared, which is all that a pass rests on.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use super::{Cases, Origin, Place};
use crate::judge::{Observation, Verdict};
use crate::oracle::NoAnswer;
use crate::problem::compare::count_tokens;
use crate::problem::{AnyProblem, Case, Dimension, Fingerprint, Run, Scale, Size};

/// The checked build runs on one case in this many, within these bounds.
const CHECKED_EVERY: usize = 100;
const FEWEST_CHECKED: usize = 20;
const MOST_CHECKED: usize = 100;
/// Answers of up to so many bytes are counted by their value.
const SHORT_ANSWER_BYTES: usize = 20;

#[derive(Default)]
pub(crate) struct Evidence {
    /// The problem's. Where it has none, a case's one extent is its number of tokens.
    pub(crate) dimensions: Vec<Dimension>,
    /// Cases on which the program did not fail, repeats included.
    pub(crate) passed: usize,
    /// How many of those were variations on earlier ones.
    pub(crate) varied: usize,
    /// Cases that a validator or the reference turned away.
    pub(crate) invalid: usize,
    /// Runs of the climb toward slow inputs.
    pub(crate) climbed: usize,
    /// Each different input that passed.
    inputs: HashMap<Fingerprint, Passed>,
    /// The numbers of the cases that had no answer to compare with, repeats included.
    unjudged: Vec<usize>,
    /// The greatest extents of the inputs that were judged, and of all that ran.
    pub(crate) judged_extents: Vec<i128>,
    pub(crate) extents: Vec<i128>,
    /// How many different inputs have each short answer.
    pub(crate) short_answers: BTreeMap<String, usize>,
    /// The checker has judged some output with no answer beside it.
    pub(crate) has_unaided_checks: bool,
    /// Some output or answer that was compared is not empty.
    pub(crate) has_content: bool,
    /// How many cases a user's generator gave, and whether any two differ.
    pub(crate) generated: usize,
    pub(crate) generator_varies: bool,
    first_generated: Option<Fingerprint>,
    /// How many runs of the checked build came to their end.
    pub(crate) sanitized: usize,
    pub(crate) unfinished_sanitized: usize,
    pub(crate) slowest: Option<(Duration, Place)>,
    /// In bytes.
    pub(crate) most_memory: Option<(u64, Place)>,
    /// The first complaint on standard error of a run that passed.
    pub(crate) warning: Option<(String, Place)>,
    /// A likely cause, should the outputs turn out to say nothing.
    pub(crate) hint: Option<&'static str>,
    pub(crate) checker_crash: Option<CheckerCrash>,
    pub(crate) checker_crashes: usize,
    /// How many cases of a complete search a budget or Ctrl-C left out.
    pub(crate) untried: usize,
    /// Every input that the format accepts has had its turn.
    pub(crate) is_exhaustive: bool,
    /// By size, each case's number and scale, for the checked build to choose from.
    candidates: BTreeMap<Option<Size>, Vec<(usize, Scale)>>,
}

struct Passed {
    index: usize,
    /// Why its output was not checked, unless it was.
    no_answer: Option<NoAnswer>,
}

/// The shortest input on whose output the checker crashed.
pub(crate) struct CheckerCrash {
    pub(crate) place: Place,
    pub(crate) case: Case,
    pub(crate) observation: Observation,
    pub(crate) checker_run: Arc<Run>,
}

fn raise(extents: &mut Vec<i128>, new: &[i128]) {
    extents.resize(new.len(), 0);
    extents.iter_mut().zip(new).for_each(|(most, &new)| *most = new.max(*most));
}

impl Evidence {
    pub(crate) fn new(problem: &AnyProblem) -> Self {
        Self { dimensions: problem.format.dimensions(), ..Self::default() }
    }

    /// Notes a case on which the program has not failed.
    pub(crate) fn add(
        &mut self,
        cases: &Cases<'_>,
        place: Place,
        case: &Case,
        observation: Observation,
    ) {
        let index = place.index().unwrap_or(0);
        let (no_answer, run) = match (&observation.verdict, observation.runs.last()) {
            (Verdict::Correct, Some(run)) => (None, run),
            (Verdict::Unchecked(cause), Some(run)) => (Some(cause.clone()), run),
            (Verdict::CheckerCrashed(checker_run), _) => {
                let (checker_run, case) = (Arc::clone(checker_run), case.clone());
                let crashes = self.checker_crash.take().into_iter().chain([CheckerCrash {
                    place,
                    case,
                    observation,
                    checker_run,
                }]);
                self.checker_crash = crashes.min_by_key(|it| (it.case.bytes().len(), it.place));
                self.checker_crashes += 1;
                return;
            }
            // A time-out that another job's has made needless.
            (Verdict::NotReproduced, _) => return,
            // Of the other verdicts, a search meets only `Invalid`.
            _ => return self.invalid += 1,
        };
        self.passed += 1;
        self.unjudged.extend(no_answer.is_some().then_some(index));
        self.add_run(place, run);
        self.note_origin(cases, place, case);

        let known = self.inputs.get(&case.fingerprint());
        if known.is_none() {
            self.candidates
                .entry(place.index().and_then(|index| cases.plan.origin(index).size()))
                .or_default()
                .push((index, case.scale()));
        }
        let extents = match self.dimensions.len() {
            0 => vec![count_tokens(case.text()) as i128],
            _ => case.structure().extents(),
        };
        raise(&mut self.extents, &extents);
        if no_answer.is_none() && known.is_none_or(|it| it.no_answer.is_some()) {
            raise(&mut self.judged_extents, &extents);
            self.has_unaided_checks |= observation.answer.is_none();
            let output = run.text();
            let answer = observation.answer.as_ref().map_or(&*output, |it| &it.text).trim();
            self.has_content |=
                run.interaction.is_some() || !answer.is_empty() || !output.trim().is_empty();
            if answer.len() <= SHORT_ANSWER_BYTES && run.interaction.is_none() {
                *self.short_answers.entry(answer.to_owned()).or_default() += 1;
            }
        }
        // A judged case counts before one that was not, and then the earlier, however the jobs ran.
        if known.is_none_or(|it| (no_answer.is_some(), index) < (it.no_answer.is_some(), it.index))
        {
            self.inputs.insert(case.fingerprint(), Passed { index, no_answer });
        }
    }

    /// Notes a case that was not run, since an earlier one had the same input.
    pub(super) fn add_repeat(&mut self, cases: &Cases<'_>, index: usize, case: &Case) {
        let Some(first) = self.inputs.get_mut(&case.fingerprint()) else {
            return self.invalid += 1;
        };
        first.index = first.index.min(index);
        self.passed += 1;
        self.unjudged.extend(first.no_answer.is_some().then_some(index));
        self.note_origin(cases, Place::Planned(index), case);
    }

    /// Notes a run of the climb that has not failed. Its output was not looked at.
    pub(super) fn add_climbed(&mut self, observation: &Observation) {
        if let Some(run) = observation.answered_run() {
            self.climbed += 1;
            self.add_run(Place::Climbed, run);
        }
    }

    fn note_origin(&mut self, cases: &Cases<'_>, place: Place, case: &Case) {
        let origin = place.index().map(|index| cases.plan.origin(index));
        self.varied += usize::from(matches!(origin, Some(Origin::Mutated(_))));
        if origin.is_some_and(|it| it.of_generator(cases.problem()).is_some()) {
            self.generated += 1;
            self.generator_varies |=
                *self.first_generated.get_or_insert(case.fingerprint()) != case.fingerprint();
        }
    }

    fn add_run(&mut self, place: Place, run: &Run) {
        if self.slowest.is_none_or(|(slowest, _)| run.time > slowest) {
            self.slowest = Some((run.time, place));
        }
        if self.most_memory.is_none_or(|(most, _)| run.memory > most) {
            self.most_memory = Some((run.memory, place));
        }
        let warnings =
            self.warning.take().into_iter().chain(run.warning.clone().map(|it| (it, place)));
        self.warning = warnings.min_by_key(|&(_, place)| place);
        self.hint = self.hint.or(run.hint);
    }

    /// How many different inputs passed.
    pub(crate) fn different(&self) -> usize {
        self.inputs.len()
    }

    /// How many different inputs had their output checked, of the cases before this number. Other jobs
    /// may have run past a failing case, by chance.
    pub(crate) fn judged_before(&self, index: usize) -> usize {
        self.inputs.values().filter(|it| it.no_answer.is_none() && it.index < index).count()
    }

    pub(crate) fn judged(&self) -> usize {
        self.judged_before(usize::MAX)
    }

    pub(crate) fn unjudged_before(&self, index: usize) -> usize {
        self.unjudged.iter().filter(|&&other| other < index).count()
    }

    /// How many different inputs had no answer, for each cause.
    pub(crate) fn unanswered(&self) -> BTreeMap<&NoAnswer, usize> {
        let mut counts = BTreeMap::new();
        self.inputs
            .values()
            .flat_map(|it| &it.no_answer)
            .for_each(|cause| *counts.entry(cause).or_default() += 1);
        counts
    }

    /// The cases for the checked build, smallest size first. Of each size, half have the largest
    /// values, where overflow shows, and the others are spread over the rest.
    pub(crate) fn sample(&mut self) -> Vec<usize> {
        let mut wanted = (self.passed / CHECKED_EVERY).clamp(FEWEST_CHECKED, MOST_CHECKED);
        let mut sizes: Vec<_> = self.candidates.iter_mut().collect();
        // A size with too few cases leaves its share to the others.
        sizes.sort_by_key(|(_, cases)| cases.len());
        let mut chosen = Vec::new();
        for (left, (&size, cases)) in (1..=sizes.len()).rev().zip(sizes) {
            let share = wanted.div_ceil(left).min(cases.len());
            wanted -= share;
            cases.sort_by(|(a, one), (b, other)| {
                let weight = |scale: &Scale| scale.magnitude * scale.records;
                weight(other).total_cmp(&weight(one)).then(a.cmp(b))
            });
            let (largest, rest) = cases.split_at(share.div_ceil(2));
            let spread = (1..=share / 2).map(|at| &rest[at * rest.len() / (share / 2) - 1]);
            chosen.extend(largest.iter().chain(spread).map(|&(index, _)| (size, index)));
        }
        chosen.sort_unstable();
        chosen.into_iter().map(|(_, index)| index).collect()
    }
}
