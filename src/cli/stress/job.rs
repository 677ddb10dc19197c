//! One program's turn, with all that the programs of one command share.

use std::path::{Path, PathBuf};

use super::{OnTrial, Replay, StressCommand};
use crate::cli::remembered::Remembered;
use crate::cli::watcher::Watcher;
use crate::input::counted;
use crate::judge::Judge;
use crate::problem::{Case, FailureKind, Solution, Stop};
use crate::program::keep_input;
use crate::report::{Conclusion, Details, Report, RunContext};
use crate::search::{Place, Resources, Search};
use crate::stress::{Decision, Outcome, Stress};

pub(super) struct StressJob<'a> {
    pub(super) flags: &'a StressCommand,
    pub(super) context: RunContext<'a>,
    pub(super) replay: Replay<'a>,
    /// The user's input, which is tried in place of a search.
    pub(super) own: Option<Case>,
    pub(super) resources: Resources,
    pub(super) watcher: Watcher,
}

impl StressJob<'_> {
    /// `saved` is a file that will have the failing input, for the replay to start from. `preview`
    /// gets a finding before the checked build is waited for.
    pub(super) fn report(
        &self,
        on_trial: &OnTrial,
        saved: Option<&Path>,
        mut remembered: Option<Remembered<'_>>,
        preview: &mut dyn FnMut(&Details),
    ) -> Result<Report, Stop> {
        let (program, cases, resources) = (&*on_trial.solution, self.context.cases, self.resources);
        let title = format!("{}, seed {}:", program.name(), self.context.seed);
        let (judge, monitor) = (&Judge::new(&cases.oracle), &self.watcher);
        let search = Search { cases, judge, program, resources, monitor, needs_answers: false };
        let stress = Stress { search, shrink_time: self.flags.shrink_budget };
        let (mut context, mut recurs, mut fixed) = (self.context, false, 0);
        let outcome = self.watcher.during(&title, |_| {
            if let Some(case) = &self.own {
                return stress.run_on(case);
            }
            // A seed promises the same run every time.
            let earlier = remembered.as_mut().filter(|_| self.flags.seed.is_none());
            let again =
                earlier.map(|it| try_remembered(stress, it, &mut fixed)).transpose()?.flatten();
            recurs = again.is_some();
            again.map_or_else(|| stress.run(), Ok)
        });
        if recurs {
            context.own_input = Some("a remembered failure");
        }
        let mut outcome = outcome.map_err(|stop| match stop {
            Stop::Failed(error) => {
                Stop::Broken(format!("the fault is ours, not your program's: {error}"))
            }
            other => other,
        })?;
        if matches!(outcome.decision, Decision::Finding(_)) && program.checked().is_some() {
            context.report(&program.program.name, &outcome)?.details.iter().for_each(preview);
        }
        stress.ask_checked_build(&mut outcome)?;
        remembered.iter_mut().for_each(|it| it.add(&outcome));
        let mut report = context.report(&program.program.name, &outcome)?;
        report.notes.extend(
            (fixed > 0).then(|| format!("it now passes {}", counted(fixed, "remembered failure"))),
        );
        if let Some(details) =
            report.details.as_mut().filter(|it| it.input.is_some() || it.smaller.is_some())
        {
            let saved = saved.filter(|_| details.input.is_some());
            let saved = saved.map(Path::to_owned);
            details.shown.replay = match (&outcome.decision, &details.input) {
                // No seed leads there again.
                (Decision::Finding(it), Some(input))
                    if recurs || it.first_place == Place::Climbed =>
                {
                    let file = saved.or_else(|| self.file_for_replay(input));
                    file.and_then(|file| self.replay.command(on_trial, Some(&file)))
                }
                _ => self.replay.command(on_trial, saved.as_deref()),
            };
        }
        if report.totals.verdict == Conclusion::Flaky && on_trial.is_command() && resources.jobs > 1
        {
            report.notes.push(
                "jobs share a folder, so a program that writes a file needs --jobs 1".to_owned(),
            );
        }
        Ok(report)
    }

    /// The file of `--save`, or else one in the cache. JSON has the input itself, and no replay.
    fn file_for_replay(&self, input: &str) -> Option<PathBuf> {
        let own = self.flags.save.clone().filter(|_| !self.flags.saves_to_stdout());
        own.or_else(|| (!self.flags.json).then(|| keep_input(input).ok()).flatten())
    }
}

/// The first remembered failure that fails again. `fixed` counts those before it that pass.
fn try_remembered(
    stress: Stress<'_>,
    remembered: &mut Remembered<'_>,
    fixed: &mut usize,
) -> Result<Option<Outcome>, Stop> {
    for failure in remembered.failures()? {
        let Some(mut outcome) = stress.try_test(&failure.case, failure.expected())? else {
            remembered.forget(&failure);
            continue;
        };
        if failure.was(FailureKind::UndefinedBehavior) {
            stress.check_test(&failure.case, &mut outcome)?;
        }
        match outcome.decision {
            Decision::Finding(_) => {
                return stress.shrink_test(&mut outcome).map(|()| Some(outcome));
            }
            Decision::Pass => *fixed += 1,
            Decision::Doubt(_) | Decision::FailsOnGuess(_) => {}
        }
    }
    Ok(None)
}
