//! The right answer to a case, or why there is none.
//!
//! The oracle runs every twin that reaches a case, and holds each against the first. An example's
//! known answer checks them, and stands in where none of them answers.

mod cache;
mod reach;
mod reference;
mod reply;
mod soundness;
mod vote;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use cache::Cache;
pub(crate) use reference::Need;
use reference::Reference;
pub(crate) use reply::{Answer, Disagreement, NoAnswer, Reply, Vote};
use soundness::CheckerRecord;

use crate::problem::{
    AnyExample, AnyProblem, Assessment, Case, Checker, Error, Fingerprint, Provenance, Run,
    Solution, Start, Stop, StoredText, Task,
};
use crate::spool::Spool;

/// An example that is longer than this is asked of the reference like any other large case.
const LONG_EXAMPLE_BYTES: usize = 2_000;

pub(crate) struct Oracle<'a> {
    pub(crate) problem: &'a AnyProblem,
    reference: Option<Reference>,
    examples: HashMap<Fingerprint, &'a AnyExample>,
    cache: Cache,
    checker_record: CheckerRecord,
    beyond_reach: AtomicUsize,
    has_unjudgeable_case: AtomicBool,
    /// A quick start has given another answer than a plain one.
    starts_plainly: AtomicBool,
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(problem: &'a AnyProblem) -> Self {
        Self {
            problem,
            reference: problem.reference.clone().map(Reference::new),
            examples: problem.examples.iter().rev().map(|it| (it.input.fingerprint, it)).collect(),
            cache: Cache::default(),
            checker_record: CheckerRecord::default(),
            beyond_reach: AtomicUsize::new(0),
            has_unjudgeable_case: false.into(),
            starts_plainly: false.into(),
        }
    }

    /// Keeps every reply from now on, for several programs to meet.
    pub(crate) fn keep_all_replies(&mut self) -> Result<(), Stop> {
        self.cache.spool = Some(Spool::new()?);
        Ok(())
    }

    /// How often the reference has given no answer.
    pub(crate) fn beyond_reach(&self) -> usize {
        self.beyond_reach.load(Relaxed)
    }

    /// Whether an input of learned rules was left out, since the checker did not accept its answer.
    pub(crate) fn has_unjudgeable_case(&self) -> bool {
        self.has_unjudgeable_case.load(Relaxed)
    }

    /// Whether the reference has shown that it has a say in what is valid.
    pub(crate) fn has_rejected(&self) -> bool {
        self.reference.as_ref().is_some_and(Reference::has_rejected)
    }

    /// The solvers' answer to a case that the validators accept, or why there is none.
    pub(crate) fn ask(&self, case: &Case, need: Need, start: Start) -> Result<Reply, Stop> {
        let quick_answer = match self.cache.get(case.fingerprint())? {
            Some(Reply::Answer(answer)) if answer.was_quick && start == Start::Plain => {
                Some(answer)
            }
            Some(Reply::Answer(answer))
                if answer.author.is_some() && vote::is_full(self.problem, need) =>
            {
                None
            }
            Some(Reply::NoAnswer(_)) if need != Need::Optional => None,
            Some(known) => return Ok(known),
            None => None,
        };
        let start = if self.starts_plainly.load(Relaxed) { Start::Plain } else { start };
        let reply = match self.examples.get(&case.fingerprint()) {
            Some(example) => {
                // What lies beside a hidden input is no output, and only a checker may know what it is.
                let is_used =
                    !self.problem.is_interactive || self.problem.checker.comparison().is_none();
                let known = example
                    .answer
                    .as_ref()
                    .filter(|_| is_used)
                    .map(StoredText::read)
                    .transpose()?;
                self.ask_of_example(case, known.as_deref())?
            }
            None => match self.run_twins(case, Task::new(case, start), need) {
                // This is not kept, since the same text may yet come as a certain input.
                Err(Stop::Broken(_)) | Ok(Reply::Disagreement(_))
                    if !self.problem.is_certain(case) =>
                {
                    return Ok(Reply::Invalid);
                }
                reply => reply?,
            },
        };
        if let (Some(quick), Reply::Answer(plain)) = (quick_answer, &reply) {
            self.starts_plainly.fetch_or(quick.text != plain.text, Relaxed);
        }
        self.cache.put(case.fingerprint(), &reply)?;
        Ok(reply)
    }

    /// A guess that breaks a helper most likely breaks a rule that was not learned, and gives `None`.
    fn unless_guess<T>(&self, case: &Case, result: Result<T, Stop>) -> Result<Option<T>, Stop> {
        match result {
            Err(Stop::Broken(_)) if !self.problem.is_certain(case) => Ok(None),
            result => result.map(Some),
        }
    }

    fn ask_of_example(&self, case: &Case, known: Option<&str>) -> Result<Reply, Stop> {
        let need =
            if case.bytes().len() > LONG_EXAMPLE_BYTES { Need::Optional } else { Need::UsersInput };
        Ok(match (self.run_twins(case, Task::new(case, Start::Plain), need)?, known) {
            (Reply::Invalid, _) => return Err(invalid_input_error(case)),
            (Reply::NoAnswer(_), Some(known)) => Reply::Answer(Answer::known(known)),
            (Reply::Answer(answer), Some(known)) => {
                self.require_known_answer(case, &answer, known)?;
                // For a checker, a known answer may be only a hint, and no right output itself.
                let is_output =
                    answer.author.is_some() && self.problem.checker.comparison().is_some();
                Reply::Answer(Answer::known(if is_output { known } else { &answer.text }))
            }
            (reply, _) => reply,
        })
    }

    /// Holds the twins' answer against the one that came with an input.
    pub(crate) fn require_known_answer(
        &self,
        case: &Case,
        answer: &Answer,
        known: &str,
    ) -> Result<(), Stop> {
        let Some(why) = self.objection_to_output(case, known, answer.text.as_bytes())? else {
            return Ok(());
        };
        let why = format!("does not give its answer: {why}");
        Err(match &answer.author {
            Some(author) => {
                Stop::broken(&format!("the reference `{}`", author.name()), &why, "", case.bytes())
            }
            None => Error::Fault(format!("the reference {why}")).into(),
        })
    }

    /// What the checker has against a twin's output. It must not crash on that.
    fn objection_to_output(
        &self,
        case: &Case,
        answer: &str,
        output: &[u8],
    ) -> Result<Option<String>, Stop> {
        match self.problem.checker.assess(case, Some(answer), output)? {
            Assessment::Accepted => Ok(None),
            Assessment::Rejected(why) => Ok(Some(why)),
            Assessment::Crashed(run) => Err(Stop::failed("the checker", &run, case.bytes())),
        }
    }

    /// What the checker makes of a program's output. `None` if it would need an answer and has none,
    /// or if the case is a guess and it fails on the answer itself.
    pub(crate) fn check(
        &self,
        case: &Case,
        answer: Option<&Answer>,
        run: &Run,
    ) -> Result<Option<Assessment>, Stop> {
        let (checker, answer) = (&self.problem.checker, answer.map(|it| &*it.text));
        let interactors = run.interaction.as_ref().and_then(|it| it.assessment.as_ref());
        if let Some(assessment) =
            interactors.filter(|it| !it.is_accepted() || checker.comparison().is_some())
        {
            return Ok(Some(assessment.clone()));
        }
        let Checker::Custom(custom) = checker else {
            return answer.map(|_| checker.assess(case, answer, &run.output)).transpose();
        };
        // A judge in Rust is promised the reference's answer.
        if answer.is_none() && self.problem.twins().any(|twin| !twin.is_program()) {
            return Ok(None);
        }
        let assessment = match checker.assess(case, answer, &run.output) {
            // Even a package's validator often leaves out the promise that there is a solution.
            Err(Stop::Broken(_)) if case.provenance() == Provenance::Learned => {
                self.has_unjudgeable_case.store(true, Relaxed);
                return Ok(None);
            }
            assessment => assessment?,
        };
        let (record, output) = (&self.checker_record, run.text());
        record.note(&**custom, case, answer.unwrap_or(&output), &assessment)?;
        let is_shown = answer.is_some()
            || !assessment.is_accepted()
            || record.accepts_unaided(&**custom, case, &output)?;
        Ok(is_shown.then_some(assessment))
    }

    /// Whether a checker accepts the answer as an output. False only where that shows the case not to be valid.
    pub(crate) fn accepts_answer(&self, case: &Case, answer: &Answer) -> Result<bool, Stop> {
        if self.problem.checker.comparison().is_some() || answer.author.is_none() {
            return Ok(true);
        }
        let run = Run { output: answer.text.as_bytes().into(), ..Run::default() };
        Ok(self.check(case, Some(answer), &run)?.is_some_and(|it| it.is_accepted()))
    }

    /// Whether the checker has been seen to need an answer where there was none.
    pub(crate) fn checker_lacks_answers(&self) -> bool {
        self.checker_record.reads_answer()
    }

    /// Tests the program that gave an answer, before anything rests on it: under sanitizers, and if
    /// `runs_again`, by a second run. False if that shows a guess not to be valid.
    pub(crate) fn verify(
        &self,
        case: &Case,
        answer: &Answer,
        runs_again: bool,
    ) -> Result<bool, Stop> {
        if answer.vote == Vote::Won {
            return Ok(true);
        }
        let verified =
            soundness::require_defined_behaviour(case, answer).and_then(|()| match runs_again {
                true => soundness::require_same_answer(&self.problem.checker, case, answer),
                false => Ok(()),
            });
        Ok(self.unless_guess(case, verified)?.is_some())
    }

    /// Like `ask`, with no cache and no examples. The task's input may be any spelling of the case.
    pub(crate) fn run_twins(&self, case: &Case, task: Task<'_>, need: Need) -> Result<Reply, Stop> {
        let reply = match &self.reference {
            Some(reference) => {
                self.put_to_vote(reference.ask(case, task, need), case, task, need)?
            }
            None => Reply::NoAnswer(NoAnswer::NoReference),
        };
        let mut answer = match &reply {
            Reply::Answer(answer) => Some(answer.clone()),
            Reply::NoAnswer(_) => None,
            Reply::Invalid | Reply::Disagreement(_) => return Ok(reply),
        };
        self.beyond_reach.fetch_add(answer.is_none().into(), Relaxed);
        for solver in &self.problem.optimized {
            let run = solver.run(task)?;
            let Some(why) = self.difference(case, answer.as_ref(), &**solver, &run)? else {
                answer = answer.or_else(|| Some(Answer::of(solver, &run)));
                continue;
            };
            if task.start == Start::Quick
                && (run.was_quick || answer.as_ref().is_some_and(|it| it.was_quick))
            {
                return self.run_twins(case, Task { start: Start::Plain, ..task }, need);
            }
            return Ok(Reply::Disagreement(Disagreement::new(
                &**solver,
                why,
                answer.as_ref(),
                run,
            )));
        }
        Ok(answer.map_or(reply, Reply::Answer))
    }

    /// The reference's reply, unless the voters have another. They also stand in where it fails.
    fn put_to_vote(
        &self,
        own: Result<Reply, Stop>,
        case: &Case,
        task: Task<'_>,
        need: Need,
    ) -> Result<Reply, Stop> {
        let answer = match &own {
            _ if !vote::is_due(self.problem, case, need) => return own,
            Ok(Reply::Answer(answer)) => Some(answer.clone()),
            Ok(Reply::NoAnswer(NoAnswer::Fails(_))) | Err(Stop::Broken(_)) => None,
            _ => return own,
        };
        vote::hold(self.problem, (case, task), need, answer)?.map(Reply::Answer).map_or(own, Ok)
    }

    /// How a twin's run parts from the answer so far, if it does.
    fn difference(
        &self,
        case: &Case,
        answer: Option<&Answer>,
        solver: &dyn Solution,
        run: &Run,
    ) -> Result<Option<String>, Stop> {
        let (checker, complaint) = (&self.problem.checker, run.end.complaint());
        let Some(answer) =
            answer.filter(|it| complaint.is_none() && it.text.as_bytes() != run.output)
        else {
            return Ok(complaint);
        };
        // Twins in this process must agree to the byte, unless there are several right answers.
        let is_exact = !solver.is_program() && checker.comparison().is_some();
        let objection = self.objection_to_output(case, &answer.text, &run.output)?;
        Ok(objection.or_else(|| is_exact.then(|| "only the white space differs".to_owned())))
    }

    /// Twins that disagree, where work needs their answer. In this process, that is a fault of ours.
    pub(crate) fn disagreement_error(&self, case: &Case, cause: &Disagreement) -> Stop {
        let stop = Stop::broken(&cause.to_string(), "", &cause.run.stderr, case.bytes());
        if self.problem.twins_are_programs() { stop } else { Error::from(stop).into() }
    }

    /// At the end of a search with so many `valid` cases: the validators have accepted one, the
    /// reference has answered one, and the checker can reject.
    pub(crate) fn require_working_helpers(&self, valid: usize) -> Result<(), Stop> {
        let rejecter = if self.has_rejected() {
            "the reference (by exit code 43)"
        } else {
            self.problem.rejecter()
        };
        let why = match &self.reference {
            _ if valid == 0 => format!(
                "no case was valid: {rejecter} turned every one away; a `generator` can supply some"
            ),
            Some(reference) if reference.solution.is_program() && !reference.has_answered() => {
                let cause = match reference.last_failure() {
                    NoAnswer::Fails(why) => why,
                    _ => "it ran out of time, or was kept from them all by `reach`".to_owned(),
                };
                format!("{} answered no case: {cause}", reference.title())
            }
            _ => return self.require_sound_checker(),
        };
        Err(Stop::Broken(why))
    }

    pub(crate) fn require_sound_checker(&self) -> Result<(), Stop> {
        let Checker::Custom(checker) = &self.problem.checker else { return Ok(()) };
        self.checker_record.require_rejection(&**checker)
    }
}

/// The reference rejects an input that the user gave as valid.
pub(crate) fn invalid_input_error(case: &Case) -> Stop {
    Stop::broken("the reference", "says that the input is outside the statement", "", case.bytes())
}
