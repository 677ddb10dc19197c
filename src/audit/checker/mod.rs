//! Is the checker lax? It gets damaged outputs. One that it accepts is a fault only if it is plainly
//! wrong, since a change may well give another right answer. One that crashes it is a fault.

mod damage;
mod habits;
mod output;

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use damage::Damage;
use habits::Habits;
use output::{Output, Sample};

use super::findings::{Example, Fault, Subject};
use crate::input::quoted;
use crate::load::Loaded;
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::oracle::{Need, Reply};
use crate::parallel::map_all;
use crate::problem::{
    AnyProblem, Assessment, Case, Checker, CustomChecker, End, Gen, Size, Start, Stop, Task,
};
use crate::search::{Cases, Plan};

/// So many small inputs are answered, and each kind of damage is done to the outputs of so many.
const INPUTS: usize = 240;
const ROUNDS: usize = 30;
const MOST_TIME: Duration = Duration::from_secs(15);
const LONGEST_OUTPUT_BYTES: usize = 4 << 10;
/// A kind of damage that is accepted so often, and never rejected, is one that the checker cannot see.
const ENOUGH_TRIALS: usize = 15;

struct Trial<'a> {
    damage: Damage,
    sample: &'a Sample,
    output: Output,
    assessment: Assessment,
}

/// The faults of the problem's checker, and notes on it.
pub(crate) fn check(
    loaded: &Loaded,
    seed: u64,
    jobs: usize,
    monitor: &dyn Monitor,
) -> Result<(Vec<Fault>, Vec<String>), Stop> {
    let problem = &AnyProblem { examples: Vec::new(), ..loaded.problem.clone() };
    let checker = match &problem.checker {
        Checker::Custom(checker)
            if !loaded.is_built_in
                && !problem.is_interactive
                && checker.answers_are_outputs()? =>
        {
            &**checker
        }
        Checker::Custom(_) if !loaded.is_built_in => {
            return Ok((
                Vec::new(),
                vec![
                    "the checker was not given damaged outputs, since no plain answer is known"
                        .to_owned(),
                ],
            ));
        }
        _ => return Ok(Default::default()),
    };
    let (samples, others) = samples(loaded, problem, seed, jobs)?;
    if samples.is_empty() {
        return Ok((
            Vec::new(),
            vec![
                "the checker was not given damaged outputs, since no small input has an answer"
                    .to_owned(),
            ],
        ));
    }
    let answered = samples.len();
    let all = Vec::from_iter(samples.into_iter().chain(others));
    let (habits, samples) = (Habits::of(&all), &all[..answered]);
    let trials = try_damage(checker, samples, &habits, (seed, jobs), monitor)?;
    Ok((faults(checker.title(), &trials, &habits), notes(&trials, &habits)))
}

/// Small inputs with their answers, and with those of the other right solutions.
fn samples(
    loaded: &Loaded,
    problem: &AnyProblem,
    seed: u64,
    jobs: usize,
) -> Result<(Vec<Sample>, Vec<Sample>), Stop> {
    let (cases, deadline) = (
        Cases::new(problem, Plan::new(problem, seed, Size::Small)?.with_len(INPUTS)),
        Instant::now() + MOST_TIME,
    );
    let given = loaded.problem.examples.iter().filter(|it| it.input.bytes <= LONGEST_OUTPUT_BYTES);
    let mut samples = Vec::new();
    for example in given {
        let Some(answer) = example.answer.as_ref().map(|it| it.read()).transpose()? else {
            continue;
        };
        samples.push(Sample::new(Case::of_valid_text(example.input.read()?), &answer));
    }
    let seen = Mutex::new(HashSet::new());
    let drawn = map_all(&Vec::from_iter(0..cases.plan.len()), jobs, |&index| {
        let case =
            if Instant::now() < deadline { cases.make(cases.plan.origin(index))? } else { None };
        let Some(case) =
            case.filter(|it| problem.is_certain(it) && lock(&seen).insert(it.fingerprint()))
        else {
            return Ok(None);
        };
        let Reply::Answer(answer) = cases.oracle.ask(&case, Need::Optional, Start::Quick)? else {
            return Ok(None);
        };
        Ok(cases.oracle.accepts_answer(&case, &answer)?.then(|| Sample::new(case, &answer.text)))
    });
    samples.extend(drawn?.into_iter().flatten());
    samples.retain(|it| it.answer.len() <= LONGEST_OUTPUT_BYTES);
    samples.sort_by_key(|it| (it.case.bytes().len(), it.case.fingerprint()));
    samples.dedup_by_key(|it| it.case.fingerprint());
    // In a file of several tests, neither a length nor a range goes by the first numbers.
    if loaded.described.as_ref().is_some_and(|it| it.format.has_tests())
        && samples.iter().any(|it| it.case.text().starts_with("1\n"))
    {
        samples.retain(|it| it.case.text().starts_with("1\n"));
        samples.iter_mut().for_each(|it| _ = it.leading.remove(0));
    }
    let pairs = Vec::from_iter(samples.iter().flat_map(|sample| {
        problem.optimized.iter().chain(&problem.voters).map(move |it| (sample, it))
    }));
    let others = map_all(&pairs, jobs, |(sample, solution)| {
        let run = (Instant::now() < deadline)
            .then(|| solution.run(Task::new(&sample.case, Start::Quick)).ok())
            .flatten();
        Ok(run.filter(|it| it.end == End::Answered).map(|run| Sample {
            leading: sample.leading.clone(),
            ..Sample::new(sample.case.clone(), &run.text())
        }))
    })?;
    Ok((samples, others.into_iter().flatten().collect()))
}

fn try_damage<'a>(
    checker: &dyn CustomChecker,
    samples: &'a [Sample],
    habits: &Habits,
    (seed, jobs): (u64, usize),
    monitor: &dyn Monitor,
) -> Result<Vec<Trial<'a>>, Stop> {
    let (mut g, mut damaged, deadline) =
        (Gen::new(Size::Tiny, seed, &[]), Vec::new(), Instant::now() + MOST_TIME);
    for damage in Damage::ALL.into_iter().cycle().take(ROUNDS * Damage::ALL.len()) {
        // Not every damage can be done to every output.
        let new = (0..20).find_map(|_| {
            let sample = g.pick(samples);
            let is_alike = |it: &&Sample| {
                it.output != sample.output && it.output.length() == sample.output.length()
            };
            let alike = Vec::from_iter(samples.iter().filter(is_alike));
            let other =
                if alike.is_empty() || g.chance(20) { g.pick(samples) } else { *g.pick(&alike) };
            Some((
                damage,
                sample,
                damage.apply(
                    &sample.output,
                    &other.output,
                    habits.claim_of_none.as_ref(),
                    &mut g,
                )?,
            ))
        });
        damaged.extend(new);
    }
    let trials = map_all(&damaged, jobs, |&(damage, sample, ref output)| {
        monitor.advanced(damaged.len());
        let assessment = (Instant::now() < deadline)
            .then(|| checker.check(&sample.case, &sample.answer, &output.text()))
            .transpose()?;
        Ok(assessment.map(|assessment| Trial {
            damage,
            sample,
            output: output.clone(),
            assessment,
        }))
    });
    let mut trials = Vec::from_iter(trials?.into_iter().flatten());
    trials.sort_by_key(|it| it.sample.case.bytes().len());
    Ok(trials)
}

/// One for each reason, on the shortest input that shows it.
fn faults(title: &str, trials: &[Trial<'_>], habits: &Habits) -> Vec<Fault> {
    let mut shown = BTreeMap::new();
    let accepted = || trials.iter().filter(|it| it.assessment.is_accepted());
    for trial in accepted() {
        if let Some(why) = habits.objection(trial.sample, &trial.output) {
            shown.entry(format!("{title} accepts an output that is wrong: {why}")).or_insert(trial);
        }
    }
    let swapped = "the output of any other test, if that is as long";
    let always = [
        (Damage::AnotherTests, swapped),
        (Damage::AnotherTestsRest, swapped),
        (Damage::FarBelow, "any real number that is too low"),
        (Damage::FarAbove, "any real number that is too high"),
    ];
    for (damage, what) in always {
        let counts = |it: &&Trial<'_>| match damage {
            Damage::FarBelow | Damage::FarAbove => it.sample.output.has_fractions(),
            _ => {
                it.output.length() == it.sample.output.length()
                    && habits.objection(it.sample, &it.output).is_none()
            }
        };
        let alike = Vec::from_iter(trials.iter().filter(|it| it.damage == damage).filter(counts));
        if alike.len() >= ENOUGH_TRIALS && alike.iter().all(|it| it.assessment.is_accepted()) {
            shown.entry(format!("{title} accepts {what}")).or_insert(alike[0]);
        }
    }
    let crash = trials.iter().find_map(|it| {
        if let Assessment::Crashed(run) = &it.assessment {
            Some((run.complaint(), it))
        } else {
            None
        }
    });
    shown.extend(
        crash.map(|(why, trial)| (format!("{title} crashes on a damaged output: {why}"), trial)),
    );
    let fault = |(message, trial): (String, &Trial<'_>)| {
        let example = Example {
            input: trial.sample.case.text().to_owned(),
            expected: Some(trial.sample.answer.clone()),
            actual: Some(trial.output.text()),
        };
        Fault { subject: Subject::Checker, message, example: Some(example) }
    };
    shown.into_iter().map(fault).collect()
}

fn notes(trials: &[Trial<'_>], habits: &Habits) -> Vec<String> {
    let is_doubtful = |it: &&Trial<'_>| {
        it.assessment.is_accepted()
            && habits.objection(it.sample, &it.output).is_none()
            && habits.is_unusual(&it.output)
    };
    let one_line = |text: &str| quoted(&text.trim_end().replace('\n', " / "));
    let note = |it: &Trial<'_>| {
        let (output, input) = (one_line(&it.output.text()), one_line(it.sample.case.text()));
        format!(
            "the checker accepts {output} for the input {input}, which is unlike any right output; does the statement allow it?"
        )
    };
    trials.iter().find(is_doubtful).map(note).into_iter().collect()
}
