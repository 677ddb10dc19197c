//! A problem whose input is one number and whose answer is its double, with scripted programs.

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::input::Mode;
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::problem::compare::TokenComparison;
use crate::problem::{
    AnyProblem, AnyShape, Assessment, Case, Checker, Crash, CrashKind, CustomChecker, EditId, End,
    Error, Gen, InputFormat, Limit, Phase, Provenance, Reach, Rules, Run, Size, Solution, Start,
    Stop, Structure, Task, Turns,
};

pub(super) const TIME_LIMIT: Duration = Duration::from_secs(2);

/// Time that passes only when a test says so.
pub(super) struct Clock(Mutex<Instant>);

impl Clock {
    pub(super) fn new() -> Self {
        Self(Instant::now().into())
    }

    pub(super) fn advance(&self, time: Duration) {
        *lock(&self.0) += time;
    }
}

impl Monitor for Clock {
    fn now(&self) -> Instant {
        *lock(&self.0)
    }
}

pub(super) fn number(input: &[u8]) -> u32 {
    str::from_utf8(input).unwrap().trim().parse().unwrap()
}

pub(super) fn answer(n: u32) -> String {
    format!("{}\n", 2 * n)
}

/// It shrinks by halving and by taking 1, if it `is_editable`.
struct Number {
    is_editable: bool,
}

pub(super) fn case(n: u32) -> Case {
    Case::new(format!("{n}\n"), Provenance::Stated, Number { is_editable: true })
}

/// Too long to count as a short input.
pub(super) fn long_case(n: u32) -> Case {
    Case::new(
        format!("{n}{}", "\n".repeat(3000)),
        Provenance::Stated,
        Number { is_editable: false },
    )
}

pub(super) fn generated_case(n: u32) -> Case {
    Case::new(format!("{n}\n"), Provenance::Stated, Number { is_editable: false })
}

pub(super) fn guessed_case(n: u32) -> Case {
    Case::new(format!("{n}\n"), Provenance::Learned, Number { is_editable: true })
}

impl Structure for Number {
    fn reach(&self, _: &Case) -> Result<Reach, Error> {
        Ok(Reach::Unknown)
    }

    fn edits(&self) -> Vec<Phase> {
        vec![Phase::Cut; if self.is_editable { 2 } else { 0 }]
    }

    fn edit_len(&self, _: &Case, _: EditId) -> usize {
        1
    }

    fn edited(&self, old: &Case, edit: EditId, _: Range<usize>) -> Option<Case> {
        let n = number(old.bytes());
        let n = [n / 2, n.saturating_sub(1)][edit];
        Some(if old.provenance() == Provenance::Stated { case(n) } else { guessed_case(n) })
    }
}

struct Numbers {
    is_learned: bool,
}

impl InputFormat for Numbers {
    fn read(&self, input: &[u8], _: Mode) -> Result<Case, Error> {
        Ok(case(number(input)))
    }

    fn under_learned_rules(&self, case: &Case) -> Option<Case> {
        self.is_learned.then(|| guessed_case(number(case.bytes())))
    }
}

/// Each larger size has ten times the numbers.
fn shape(is_generator: bool, make: fn(u32) -> Case) -> AnyShape {
    let draw = move |g: &mut Gen| Ok(Some(make(g.int(1..=10_u32.pow(1 + g.size() as u32)))));
    let (name, sizes) = ("any".to_owned(), &Size::ALL);
    AnyShape {
        name,
        about: "",
        sizes,
        turns: Turns::Weighted([1, 1]),
        is_generator,
        draw: Arc::new(draw),
    }
}

/// With a description, and no programs yet.
pub(super) fn described_problem() -> AnyProblem {
    AnyProblem {
        id: "double".to_owned(),
        statement: "",
        format: Arc::new(Numbers { is_learned: false }),
        rules: Rules::Written,
        validators: Vec::new(),
        space: None,
        is_interactive: false,
        examples: Vec::new(),
        shapes: vec![shape(false, case)],
        reference: None,
        voters: Vec::new(),
        optimized: Vec::new(),
        mistakes: Vec::new(),
        checker: Checker::Tokens(TokenComparison::EXACT),
    }
}

/// Its generator prints only even numbers, which the learned rules do not know.
pub(super) fn learned_problem() -> AnyProblem {
    AnyProblem {
        format: Arc::new(Numbers { is_learned: true }),
        rules: Rules::Learned { note: String::new(), is_confirmed: false },
        shapes: vec![shape(true, |n| generated_case(2 * n)), shape(false, guessed_case)],
        ..described_problem()
    }
}

/// What a mock does in one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Right,
    Wrong,
    Silent,
    Crash,
    /// Runs out of stack.
    Exhaust,
    /// Is right, with so many blank lines after the answer.
    Pad(usize),
    /// Says that the input is outside the statement.
    Reject,
    /// Is right, after so many milliseconds.
    Take(u64),
}

/// One run that a mock is asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    pub(super) n: u32,
    pub(super) start: Start,
    /// How often it has met this input before.
    pub(super) repeat: usize,
}

pub(super) type Script = fn(Call) -> Act;

pub(super) const RIGHT: Script = |_| Act::Right;
pub(super) const WRONG: Script = |_| Act::Wrong;
pub(super) const ENDLESS: Script = |_| Act::Take(1_000_000);

/// The problem with such a reference, and that reference.
pub(super) fn with_reference(script: Script) -> (AnyProblem, Arc<MockProgram>) {
    let reference = MockProgram::new(script);
    (AnyProblem { reference: Some(Arc::clone(&reference) as _), ..described_problem() }, reference)
}

/// The same under learned rules, so that a guessed case is not certain.
pub(super) fn with_learned_rules(reference: Script) -> AnyProblem {
    AnyProblem { rules: learned_problem().rules, ..with_reference(reference).0 }
}

/// A checker that accepts where the function, given the answer and the output, is true.
pub(super) fn checker(accepts: impl Fn(&str, &str) -> bool + Send + Sync + 'static) -> Checker {
    Checker::Custom(Arc::new(MockChecker(accepts)))
}

struct MockChecker<F>(F);

impl<F: Fn(&str, &str) -> bool + Send + Sync> CustomChecker for MockChecker<F> {
    fn title(&self) -> &str {
        "the checker"
    }

    fn check(&self, _: &Case, answer: &str, output: &str) -> Result<Assessment, Stop> {
        Ok((!self.0(answer, output)).then(String::new).into())
    }
}

pub(super) struct MockProgram {
    script: Box<dyn Fn(Call) -> Act + Send + Sync>,
    runs: Mutex<Vec<(Call, Run)>>,
}

impl MockProgram {
    pub(super) fn new(script: impl Fn(Call) -> Act + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self { script: Box::new(script), runs: Mutex::default() })
    }

    pub(super) fn runs(&self) -> Vec<(Call, Run)> {
        lock(&self.runs).clone()
    }
}

pub(super) fn crash() -> Run {
    crash_of(CrashKind::Exit)
}

fn crash_of(kind: CrashKind) -> Run {
    let (why, signature) = ("it crashes".to_owned(), String::new());
    Run::ended(End::Crashed(Crash { kind, why, signature }))
}

impl Solution for MockProgram {
    fn name(&self) -> &str {
        "mock"
    }

    fn is_program(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Duration {
        TIME_LIMIT
    }

    fn run(&self, task: Task<'_>) -> Result<Run, Stop> {
        let (n, mut runs) = (number(task.input), lock(&self.runs));
        let repeat = runs.iter().filter(|(call, _)| call.n == n).count();
        let (call, timeout) =
            (Call { n, start: task.start, repeat }, task.timeout.unwrap_or(TIME_LIMIT));
        let printing = |text: String| Run { output: text.into(), ..Run::default() };
        let run = match (self.script)(call) {
            Act::Right => printing(answer(n)),
            Act::Wrong => printing(answer(n + 1)),
            Act::Silent => Run::default(),
            Act::Crash => crash(),
            Act::Exhaust => crash_of(CrashKind::Exhausted),
            Act::Pad(lines) => printing(answer(n) + &"\n".repeat(lines)),
            Act::Reject => Run::ended(End::Rejected),
            Act::Take(millis) => match Duration::from_millis(millis) {
                time if time < timeout => Run { time, cpu_time: time, ..printing(answer(n)) },
                _ => Run { time: timeout, ..Run::ended(End::Over(Limit::Time(timeout))) },
            },
        };
        let run = Run { was_quick: task.start == Start::Quick, ..run };
        runs.push((call, run.clone()));
        Ok(run)
    }
}
