//! Small inputs, grouped by the kind of their right answer. Every group gets as many mutations as any
//! other, so the inputs with rare answers get far more than chance would give them.
//!
//! A case draws only on rounds that ended a whole round before it. So a seed gives the same cases with
//! any number of jobs, and a job seldom has to wait for another.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use super::answer_kind::{AnswerKind, Outline};
use crate::lock::lock;
use crate::problem::{Case, Fingerprint, Gen};

/// The first rounds have so many cases, and a later one this share of all before it.
const SHORTEST_ROUND: usize = 24;
const ROUND_SHARE: usize = 8;

/// A longer input is not kept.
const MOST_BYTES: usize = 1 << 10;
const INPUTS_PER_GROUP: usize = 12;

#[derive(Default)]
pub(super) struct Corpus(Mutex<State>);

#[derive(Default)]
struct State {
    /// The inputs that no round has taken in yet.
    pending: HashMap<Fingerprint, Entry>,
    /// The groups of all the cases before each of these numbers.
    rounds: BTreeMap<usize, Arc<Groups>>,
}

struct Entry {
    /// The first number under which it came, of those that count.
    index: usize,
    input: Arc<str>,
    kinds: Vec<AnswerKind>,
}

/// By outline, and then by value. An outline with many values has one group, with no value.
#[derive(Clone, Default)]
struct Groups(BTreeMap<Outline, BTreeMap<Option<Fingerprint>, Group>>);

#[derive(Clone, Default)]
struct Group {
    /// How many inputs have belonged to it, and the latest of those.
    count: usize,
    inputs: Vec<Arc<str>>,
}

/// The case of this number draws on the cases before the number that is returned.
pub(super) fn horizon(index: usize) -> usize {
    round_starts(index)[0]
}

/// Where the round before a case's starts, and where its own does.
fn round_starts(index: usize) -> [usize; 2] {
    let next = |&start: &usize| start.checked_add(SHORTEST_ROUND.max(start / ROUND_SHARE));
    let starts = std::iter::successors(Some(0), next).take_while(|&start| start <= index);
    starts.fold([0, 0], |[_, last], start| [last, start])
}

impl Corpus {
    /// Notes a case with its answer, or with none where it is a repeat. One with no `index` joins only
    /// if it comes again with one.
    pub(super) fn add(&self, index: Option<usize>, case: &Case, answer: Option<&str>) {
        let (index, mut state) = (index.unwrap_or(usize::MAX), lock(&self.0));
        let is_late = state.rounds.last_key_value().is_some_and(|(&end, _)| index < end);
        let input = case.draft().text();
        if input.len() > MOST_BYTES || is_late {
            return;
        }
        if let Some(known) = state.pending.get_mut(&case.fingerprint()) {
            // Several drafts may give one input.
            if index < known.index {
                (known.index, known.input) = (index, input.into());
            }
        } else if let Some(answer) = answer {
            let entry = Entry { index, input: input.into(), kinds: AnswerKind::of_lines(answer) };
            state.pending.insert(case.fingerprint(), entry);
        }
    }

    /// An input for the case of this number to be made from. All cases before its horizon must be in.
    pub(super) fn pick(&self, index: usize, g: &mut Gen) -> Option<Arc<str>> {
        let groups = lock(&self.0).groups_before(horizon(index));
        // Of two groups, the one with the rarer answer.
        let group = [groups.pick(g)?, groups.pick(g)?].into_iter().min_by_key(|it| it.count)?;
        Some(Arc::clone(g.pick(&group.inputs)))
    }
}

impl State {
    fn groups_before(&mut self, end: usize) -> Arc<Groups> {
        if let Some(known) = self.rounds.get(&end) {
            return Arc::clone(known);
        }
        // The round before it is made first, so that the order in which jobs ask changes nothing.
        let Some(before) = end.checked_sub(1) else { return Arc::default() };
        let mut groups = Groups::clone(&self.groups_before(round_starts(before)[1]));
        let mut entries: Vec<Entry> =
            self.pending.extract_if(|_, entry| entry.index < end).map(|it| it.1).collect();
        entries.sort_unstable_by_key(|entry| entry.index);
        for entry in entries {
            entry.kinds.iter().for_each(|&kind| groups.add(kind, &entry.input));
        }
        Arc::clone(self.rounds.entry(end).or_insert(groups.into()))
    }
}

impl Groups {
    fn add(&mut self, kind: AnswerKind, input: &Arc<str>) {
        let by_value = self.0.entry(kind.outline).or_default();
        let value = Some(kind.value).filter(|_| !by_value.contains_key(&None));
        by_value.entry(value).or_default().add(input);
        if by_value.len() > Outline::FEW_VALUES {
            let mut merged = Group::default();
            by_value.values().flat_map(|it| &it.inputs).for_each(|input| merged.add(input));
            *by_value = BTreeMap::from([(None, merged)]);
        }
    }

    fn pick(&self, g: &mut Gen) -> Option<&Group> {
        let by_value = self.0.values().nth(g.int(0..=self.0.len().checked_sub(1)?))?;
        by_value.values().nth(g.int(0..=by_value.len() - 1))
    }
}

impl Group {
    fn add(&mut self, input: &Arc<str>) {
        match self.inputs.get_mut(self.count % INPUTS_PER_GROUP) {
            Some(oldest) => *oldest = Arc::clone(input),
            None => self.inputs.push(Arc::clone(input)),
        }
        self.count += 1;
    }
}
