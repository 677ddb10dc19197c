//! Programs that help to judge, and so are never blamed for a finding: one that breaks is named.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::solution::{run_of, stop};
use crate::input::{cut, visible};
use crate::lock::lock;
use crate::problem::{Fingerprint, Provenance, Stop, Validator};
use crate::program::diagnosis::Diagnosis;
use crate::program::{Execution, Exit, Program, Termination};

/// An exception that is a fault in the validator's own text, whatever the input.
const OWN_FAULTS: [&str; 8] = [
    "NameError",
    "TypeError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "SyntaxError",
    "FileNotFoundError",
    "PermissionError",
];
const ABORT: i32 = 6;

/// A validator may hang on what is far from its format. On a probed input of up to so many bytes
/// it is waited for only this long, beyond a few times the slowest run that accepted one.
const SHORT_INPUT_BYTES: usize = 4 << 10;
const SHORT_WAIT: Duration = Duration::from_millis(300);

const MOST_OBJECTIONS: usize = 50_000;
const CONFIRMED_FAILURES: u64 = 3;

/// An input for a validator, with its arguments.
type Question = (Fingerprint, Provenance, Vec<String>);

pub(crate) struct Helper {
    pub(crate) program: Program,
    /// "the validator `v.py`".
    pub(crate) title: String,
    /// As a validator, it says that an input is valid by these exit codes.
    pub(crate) valid_codes: &'static [i32],
    /// In milliseconds, of the runs that accepted a short input; 0 until one has.
    slowest_yes: AtomicU64,
    /// A quick start has ended otherwise than a plain one.
    starts_plainly: AtomicBool,
    /// How many of a validator's quick runs have ended as a failed `assert` does.
    quick_failures: AtomicU64,
    /// What a validator has said of the inputs so far, since small ones are drawn again and again.
    objections: Mutex<HashMap<Question, Option<String>>>,
}

impl Helper {
    pub(crate) fn new(role: &str, program: Program) -> Self {
        Self {
            title: format!("the {role} `{}`", visible(&program.name)),
            program,
            valid_codes: &[0, 42],
            slowest_yes: AtomicU64::new(0),
            starts_plainly: false.into(),
            quick_failures: AtomicU64::new(0),
            objections: Mutex::default(),
        }
    }

    pub(crate) fn prepare(&self) -> Result<(), Stop> {
        self.program.prepare().map_err(|error| stop(&self.title, error))
    }

    /// A quick start is trusted only where its result `is_usual`. Any other is a plain run's.
    pub(super) fn run(
        &self,
        time: Duration,
        arguments: &[OsString],
        input: &[u8],
        is_usual: impl Fn(&Execution) -> bool,
    ) -> Result<Execution, Stop> {
        let run = |may_be_quick| {
            self.program
                .run(arguments, input, time, may_be_quick)
                .map_err(|error| stop(&self.title, error))
        };
        let first = run(!self.starts_plainly.load(Relaxed))?;
        if !first.was_quick || is_usual(&first) || first.end == Termination::TimeLimit {
            return Ok(first);
        }
        let plain = run(false)?;
        self.starts_plainly.fetch_or(plain.end != first.end, Relaxed);
        Ok(plain)
    }

    pub(super) fn failure(&self, execution: Execution, input: &[u8]) -> Stop {
        Stop::failed(
            &self.title,
            &run_of(execution, &self.program, self.program.limits.time),
            input,
        )
    }

    /// As a generator: what it prints for a seed.
    pub(super) fn generate(&self, seed: u64) -> Result<Vec<u8>, Stop> {
        let execution = self.run(
            self.program.limits.time,
            &[seed.to_string().into()],
            b"",
            Execution::is_success,
        )?;
        if execution.is_success() {
            return Ok(execution.stdout);
        }
        let run = run_of(execution, &self.program, self.program.limits.time);
        let why = format!("fails with seed {seed}: {}", run.complaint());
        Err(Stop::broken(&self.title, &why, &run.stderr, b""))
    }
}

impl Validator for Helper {
    fn objection(&self, input: &[u8], provenance: Provenance) -> Result<Option<String>, Stop> {
        self.objection_with(&[], input, provenance)
    }
}

impl Helper {
    /// As a validator that gets these arguments.
    pub(crate) fn objection_with(
        &self,
        arguments: &[String],
        input: &[u8],
        provenance: Provenance,
    ) -> Result<Option<String>, Stop> {
        let key =
            (Fingerprint::of(&String::from_utf8_lossy(input)), provenance, arguments.to_vec());
        if let Some(known) = lock(&self.objections).get(&key) {
            return Ok(known.clone());
        }
        let objection = self.validate(arguments, input, provenance)?;
        let mut objections = lock(&self.objections);
        if objections.len() < MOST_OBJECTIONS {
            objections.insert(key, objection.clone());
        }
        Ok(objection)
    }

    /// Whether a quick start's rejection stands with no plain run. The first few are confirmed, and
    /// then one now and then. A false one would only lose a case.
    fn trusts_quick_failure(&self) -> bool {
        let earlier = self.quick_failures.fetch_add(1, Relaxed);
        earlier >= CONFIRMED_FAILURES && !earlier.is_power_of_two()
    }

    fn validate(
        &self,
        arguments: &[String],
        input: &[u8],
        provenance: Provenance,
    ) -> Result<Option<String>, Stop> {
        // Such an input may be far from the format, so that any crash only means no.
        let is_probed = provenance == Provenance::Learned;
        let is_short = input.len() <= SHORT_INPUT_BYTES;
        let time = match self.slowest_yes.load(Relaxed) {
            slowest @ 1.. if is_probed && is_short => {
                SHORT_WAIT + Duration::from_millis(5 * slowest)
            }
            _ => self.program.limits.time,
        };
        let is_clear = |run: &Execution| match run.code() {
            Some(0 | 42 | 43) => true,
            Some(_) => is_probed || (!is_own_fault(run) && self.trusts_quick_failure()),
            None => false,
        };
        let run =
            self.run(time, &Vec::from_iter(arguments.iter().map(OsString::from)), input, is_clear)?;
        let is_valid = run.code().is_some_and(|it| self.valid_codes.contains(&it));
        if is_short && is_valid {
            self.slowest_yes.fetch_max(run.time.as_millis() as u64 + 1, Relaxed);
        }
        match run.end {
            _ if is_valid => return Ok(None),
            _ if is_probed => {}
            Termination::Exited(Exit::Code(126 | 127)) => return Err(self.failure(run, input)),
            Termination::Exited(Exit::Code(_) | Exit::Signal(ABORT)) if !is_own_fault(&run) => {}
            _ => return Err(self.failure(run, input)),
        }
        Ok(Some(format!(
            "{} rejects it{}",
            self.title,
            last_words(&run).map_or(String::new(), |it| format!(": {it}"))
        )))
    }
}

fn is_own_fault(run: &Execution) -> bool {
    Diagnosis::of(&run.stderr).is_some_and(|it| OWN_FAULTS.contains(&it.what.as_str()))
}

/// The last line that a program wrote, which is where it gives its reason.
pub(super) fn last_words(run: &Execution) -> Option<String> {
    let stdout = String::from_utf8_lossy(&run.stdout);
    let line = [&run.stderr[..], &stdout]
        .into_iter()
        .find_map(|text| text.lines().rfind(|it| !it.trim().is_empty()).map(str::to_owned));
    line.map(|line| cut(line.trim(), 200))
}
