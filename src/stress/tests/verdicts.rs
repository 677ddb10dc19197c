//! Whatever the program, the reference, the checker and the validator do, a verdict can be trusted.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::mocks::{Act, MockProgram, answer, crash, described_problem, learned_problem, number};
use crate::judge::Judge;
use crate::lock::lock;
use crate::monitor::Unattended;
use crate::problem::{
    AnyProblem, Assessment, Case, Checker, CustomChecker, End, Provenance, Run, Size, Stop,
    Validator,
};
use crate::search::{Cases, Plan, Resources, Search};
use crate::stress::{Decision, Finding, Outcome, Stress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    None,
    Wrong,
    Silent,
    Slow,
    /// It is wrong the first time that it meets an input.
    Flaky,
    Crashing,
}

/// A fault, which shows on the multiples of `step` from `least` on.
#[derive(Clone, Copy, Debug)]
struct Behaviour {
    fault: Fault,
    least: u32,
    step: u32,
}

#[derive(Clone, Debug)]
struct Scenario {
    program: Behaviour,
    reference: Option<Behaviour>,
    checker: Option<Behaviour>,
    validator: Option<Behaviour>,
    is_learned: bool,
    seed: u64,
}

fn behaviour() -> impl Strategy<Value = Behaviour> {
    use Fault::*;
    let faults = vec![None, None, None, Wrong, Silent, Slow, Flaky, Crashing];
    (select(faults), select(vec![0, 4, 150, 5000]), select(vec![1, 1, 3, 7]))
        .prop_map(|(fault, least, step)| Behaviour { fault, least, step })
}

fn scenario() -> impl Strategy<Value = Scenario> {
    let helper = |chance| proptest::option::weighted(chance, behaviour());
    (behaviour(), helper(0.8), helper(0.4), helper(0.4), any::<bool>(), 0..1000_u64).prop_map(
        |(program, reference, checker, validator, is_learned, seed)| Scenario {
            program,
            reference,
            checker,
            validator,
            is_learned,
            seed,
        },
    )
}

impl Behaviour {
    fn fault_on(self, n: u32) -> Fault {
        if n >= self.least && n.is_multiple_of(self.step) { self.fault } else { Fault::None }
    }

    fn act(self, n: u32, is_first: bool) -> Act {
        match self.fault_on(n) {
            Fault::Wrong => Act::Wrong,
            Fault::Flaky if is_first => Act::Wrong,
            Fault::None | Fault::Flaky => Act::Right,
            Fault::Silent => Act::Silent,
            Fault::Slow => Act::Take(1_000_000),
            Fault::Crashing => Act::Crash,
        }
    }

    fn program(self) -> Arc<MockProgram> {
        MockProgram::new(move |call| self.act(call.n, call.repeat == 0))
    }
}

/// A checker or a validator. A wrong one rejects what is right, and a silent one accepts anything.
struct MockHelper {
    behaviour: Behaviour,
    met: Mutex<HashSet<u32>>,
    accepted: Mutex<HashSet<u32>>,
}

impl MockHelper {
    fn new(behaviour: Behaviour) -> Arc<Self> {
        Arc::new(Self { behaviour, met: Mutex::default(), accepted: Mutex::default() })
    }

    fn assess(&self, n: u32, is_right: bool) -> Assessment {
        match self.behaviour.act(n, lock(&self.met).insert(n)) {
            Act::Right if !is_right => Assessment::Rejected(String::new()),
            Act::Right | Act::Silent | Act::Pad(_) => {
                lock(&self.accepted).insert(n);
                Assessment::Accepted
            }
            Act::Wrong | Act::Reject => Assessment::Rejected(String::new()),
            Act::Crash | Act::Exhaust | Act::Take(_) => Assessment::Crashed(Arc::new(crash())),
        }
    }
}

impl CustomChecker for MockHelper {
    fn title(&self) -> &str {
        "the checker"
    }

    fn check(&self, case: &Case, _: &str, output: &str) -> Result<Assessment, Stop> {
        let n = number(case.bytes());
        Ok(self.assess(n, output == answer(n)))
    }
}

impl Validator for MockHelper {
    fn objection(&self, input: &[u8], _: Provenance) -> Result<Option<String>, Stop> {
        match self.assess(number(input), true) {
            Assessment::Accepted => Ok(None),
            Assessment::Rejected(why) => Ok(Some(why)),
            Assessment::Crashed(run) => Err(Stop::failed("the validator", &run, input)),
        }
    }
}

/// A search's result, with the mocks that remember what really happened.
struct Trace {
    scenario: Scenario,
    outcome: Result<Outcome, Stop>,
    program: Arc<MockProgram>,
    reference: Option<Arc<MockProgram>>,
    validator: Option<Arc<MockHelper>>,
}

impl Trace {
    fn of(scenario: Scenario) -> Self {
        let (program, reference) =
            (scenario.program.program(), scenario.reference.map(Behaviour::program));
        let validator = scenario.validator.map(MockHelper::new);
        let plain = if scenario.is_learned { learned_problem() } else { described_problem() };
        let problem = AnyProblem {
            reference: reference.clone().map(|it| it as _),
            validators: validator.clone().into_iter().map(|it| it as _).collect(),
            checker: scenario
                .checker
                .map_or(plain.checker, |it| Checker::Custom(MockHelper::new(it))),
            ..plain
        };
        let plan = Plan::new(&problem, scenario.seed, Size::Max).unwrap().with_len(60);
        let cases = &Cases::new(&problem, plan);
        let search = Search {
            cases,
            judge: &Judge::new(&cases.oracle),
            program: &*program,
            resources: Resources { jobs: 1, budget: None },
            monitor: &Unattended,
            needs_answers: false,
        };
        let outcome = Stress { search, shrink_time: None }.run();
        Self { scenario, outcome, program, reference, validator }
    }

    fn last_answer(&self, n: u32) -> Option<Vec<u8>> {
        let mut runs = self.reference.iter().flat_map(|it| it.runs());
        runs.rfind(|(call, run)| call.n == n && run.end == End::Answered).map(|it| it.1.output)
    }

    /// Whether a run passes by all that could be seen of it, if anything could.
    fn passes(&self, n: u32, run: &Run) -> Option<bool> {
        match self.scenario.checker.map(|it| it.fault_on(n)) {
            _ if run.end != End::Answered => Some(false),
            None => self.last_answer(n).map(|it| it == run.output),
            Some(Fault::None | Fault::Flaky) => Some(run.output == answer(n).as_bytes()),
            Some(Fault::Silent) => Some(true),
            Some(Fault::Wrong) => Some(false),
            Some(Fault::Slow | Fault::Crashing) => None,
        }
    }

    /// A guess on which a helper breaks is taken to be outside the statement.
    fn is_excused(&self, n: u32) -> bool {
        let helpers = [self.scenario.reference, self.scenario.checker];
        self.scenario.is_learned && helpers.iter().flatten().any(|it| it.fault_on(n) != Fault::None)
    }

    fn check_pass(&self, judged: usize) {
        let runs = self.program.runs();
        let failed = runs.iter().find(|(call, run)| {
            self.passes(call.n, run) == Some(false) && !self.is_excused(call.n)
        });
        assert!(failed.is_none(), "dropped: {failed:?}");
        let checked = runs.iter().filter(|(call, run)| self.passes(call.n, run) == Some(true));
        assert!(judged <= HashSet::<u32>::from_iter(checked.clone().map(|it| it.0.n)).len());
        if self.scenario.reference.or(self.scenario.checker).is_some() {
            assert!(judged > 0 && checked.clone().any(|(_, run)| !run.output.is_empty()));
        }
    }

    fn check_finding(&self, finding: &Finding) {
        let (shrunk, scenario) = (&finding.smallest.shrunk, &self.scenario);
        let (n, shown) = (number(shrunk.case.bytes()), &shrunk.failure.run);
        assert!(!scenario.is_learned || n.is_multiple_of(2), "the generator never prints {n}");
        assert!(self.validator.iter().all(|it| lock(&it.accepted).contains(&n)));
        let is_shown = |run: &Run| run.end.is_like(&shown.end) && run.output == shown.output;
        assert!(self.program.runs().iter().any(|(call, run)| call.n == n && is_shown(run)));
        assert_eq!(self.passes(n, shown), Some(false));
        // Only a helper that is wrong every time can get a right program blamed.
        let is_misled = [scenario.reference, scenario.checker]
            .iter()
            .flatten()
            .any(|it| matches!(it.fault_on(n), Fault::Wrong | Fault::Silent));
        assert!(is_misled || scenario.program.fault_on(n) != Fault::None);
    }
}

fn config() -> ProptestConfig {
    let fixed = ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest::test_runner::contextualize_config(fixed)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_pass_rests_on_judged_cases_and_a_finding_on_a_certain_failure(scenario in scenario()) {
        let trace = Trace::of(scenario);
        match &trace.outcome {
            Ok(Outcome { decision: Decision::Pass, evidence }) => trace.check_pass(evidence.judged()),
            Ok(Outcome { decision: Decision::Finding(finding), .. }) => trace.check_finding(finding),
            // Neither is claimed, which needs a cause.
            _ => {
                let Scenario { program, reference, checker, validator, is_learned, .. } = trace.scenario;
                let has_fault = |it: Option<Behaviour>| it.is_some_and(|it| it.fault != Fault::None);
                let may_be_guess = is_learned && has_fault(Some(program));
                prop_assert!(may_be_guess || [reference, checker, validator].into_iter().any(has_fault));
            }
        }
    }
}

#[test]
fn the_scenarios_end_in_every_way() {
    let (mut runner, mut endings) = (TestRunner::deterministic(), [0; 5]);
    for _ in 0..1000 {
        let trace = Trace::of(scenario().new_tree(&mut runner).unwrap().current());
        endings[match trace.outcome.map(|it| it.decision) {
            Ok(Decision::Pass) => 0,
            Ok(Decision::Finding(_)) => 1,
            Ok(Decision::FailsOnGuess(_)) => 2,
            Ok(Decision::Doubt(_)) => 3,
            Err(_) => 4,
        }] += 1;
    }
    assert!(endings.iter().all(|&count| count >= 5), "{endings:?}");
}
