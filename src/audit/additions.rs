//! The few tests that `--add` writes. They close the holes, and then bring what no test has yet, since
//! real mistakes are more varied than mutants.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Audit;
use super::pool::Candidate;
use super::test_set::TestSet;
use super::traits::Traits;
use crate::load::entries;
use crate::new_files::NewFiles;
use crate::problem::{Fingerprint, Stop};
use crate::search::{Cases, Outline};
use crate::suite::sound_answer;

const MOST_TESTS: usize = 25;
/// A mistake that is much like a hole's often needs another input, so each hole is closed so many times.
const TESTS_PER_HOLE: usize = 3;
/// An input of more bytes is a large one.
const SMALL_BYTES: usize = 2_000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Feature {
    /// Each with whether the input is large.
    Category(usize, u8, bool),
    Answer(Outline, bool),
    Verdict(String, bool),
    /// A field at the least, or the greatest, that it can be.
    Limit(String, bool),
}

fn features(traits: &Traits, bytes: usize, possible: &Traits) -> Vec<Feature> {
    let is_large = bytes > SMALL_BYTES;
    let mut features = Vec::from_iter(
        traits.categories.iter().zip(0..).map(|(&it, at)| Feature::Category(at, it, is_large)),
    );
    features.extend(traits.outlines.iter().map(|&it| Feature::Answer(it, is_large)));
    features.extend(
        traits
            .verdicts
            .intersection(&possible.verdicts)
            .map(|it| Feature::Verdict(it.clone(), is_large)),
    );
    for (name, (has, can)) in traits
        .ranges
        .iter()
        .filter_map(|(name, has)| Some((name, (has, possible.ranges.get(name)?))))
    {
        let ends = [(has.lo <= can.lo, false), (has.hi >= can.hi, true)];
        features.extend(
            ends.into_iter().filter(|it| it.0).map(|it| Feature::Limit(name.clone(), it.1)),
        );
    }
    features
}

/// `closing` has, for each hole, the inputs that close it. Also gives how many holes stay open.
pub(super) fn choose(
    cases: &Cases<'_>,
    set: &TestSet,
    pool: &[Candidate],
    closing: &[Vec<Candidate>],
) -> Result<(Vec<Candidate>, usize), Stop> {
    let possible = Traits::union(pool.iter().map(|it| &it.traits));
    let mut known: HashSet<Feature> =
        set.tests.iter().flat_map(|it| features(&it.traits, it.input.bytes, &possible)).collect();
    let mut inputs: HashSet<Fingerprint> =
        set.tests.iter().map(|it| it.input.fingerprint).collect();
    let mut left = Vec::from_iter(
        pool.iter()
            .chain(closing.iter().flatten())
            .filter(|it| inputs.insert(it.case.fingerprint())),
    );
    let (mut chosen, mut times_closed) = (Vec::new(), vec![0; closing.len()]);
    let holes_of = |it: &Candidate| {
        Vec::from_iter((0..closing.len()).filter(|&hole| {
            closing[hole].iter().any(|other| other.case.fingerprint() == it.case.fingerprint())
        }))
    };
    while chosen.len() < MOST_TESTS {
        let worth = |it: &Candidate| {
            let closed = |times: fn(usize) -> bool| {
                holes_of(it).into_iter().filter(|&hole| times(times_closed[hole])).count()
            };
            let new = features(&it.traits, it.case.bytes().len(), &possible)
                .iter()
                .filter(|it| !known.contains(it))
                .count();
            (closed(|times| times == 0), new + closed(|times| times < TESTS_PER_HOLE))
        };
        // Of equals the shortest is taken, which is the first.
        let Some(best) = (0..left.len())
            .rev()
            .max_by_key(|&at| worth(left[at]))
            .filter(|&at| worth(left[at]) > (0, 0))
        else {
            break;
        };
        let best = left.remove(best);
        let Some(answer) = sound_answer(cases, None, &best.case)? else { continue };
        holes_of(best).into_iter().for_each(|hole| times_closed[hole] += 1);
        known.extend(features(&best.traits, best.case.bytes().len(), &possible));
        chosen.push(Candidate { answer, ..best.clone() });
    }
    chosen.sort_by_key(|it| it.case.bytes().len());
    Ok((chosen, times_closed.iter().filter(|&&times| times == 0).count()))
}

/// Writes each as `audit-NN`, with the first numbers that are free, and gives the inputs' paths. With no
/// `folder`, they go among the package's secret tests.
pub(super) fn write(
    audit: &Audit<'_>,
    folder: Option<&Path>,
    tests: &[Candidate],
    files: &mut NewFiles,
) -> Result<Vec<PathBuf>, Stop> {
    let (mut written, mut numbers) = (Vec::new(), 1..);
    for test in tests {
        let folders = match (folder, audit.package) {
            (None, Some(package)) => package.folders_for(test.case.text())?,
            _ => folder.map(Path::to_owned).into_iter().collect(),
        };
        let there = Vec::from_iter(folders.iter().flat_map(|it| entries(it).unwrap_or_default()));
        let is_free = |name: &String| {
            !there
                .iter()
                .any(|it| it.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
        };
        let name =
            numbers.by_ref().map(|it| format!("audit-{it:02}")).find(is_free).unwrap_or_default();
        let has_ans =
            folder.is_none() || there.iter().any(|it| it.extension().is_some_and(|it| it == "ans"));
        for folder in folders {
            let input = folder.join(&name).with_extension("in");
            files.allow_folder(&folder);
            files.write(&input, test.case.text())?;
            files.write(
                &input.with_extension(if has_ans { "ans" } else { "out" }),
                &*test.answer.text,
            )?;
            written.push(input);
        }
    }
    Ok(written)
}
