//! A package's time limit. Where none is stated, it follows from the slowest accepted submission.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::config::{Config, Version};
use super::programs::refusal;
use super::submissions::Submission;
use super::test_data::Tests;
use crate::load::{seconds, text_of};
use crate::lock::lock;
use crate::parallel::first_of;
use crate::problem::{End, Solution, Stop, Task, TimeMargins, all_cores};
use crate::program::{Kept, digest};

/// The limit of problem.yaml, or else of the file `.timelimit`.
pub(super) fn stated(package: &Path, config: &Config) -> Result<Option<Duration>, Stop> {
    if let Some(limit) = config.limits.number("time_limit")? {
        return seconds(&limit.to_string())
            .map(Some)
            .map_err(|why| config.limits.refusal("time_limit", why));
    }
    let file = package.join(".timelimit");
    let text = file.is_file().then(|| text_of(&file)).transpose()?;
    text.map(|it| seconds(it.trim()).or_else(|why| refusal(&file, why))).transpose()
}

pub(super) fn margins(config: &Config) -> Result<TimeMargins, Stop> {
    let (limits, multipliers) = (&config.limits, config.limits.below("time_multipliers")?);
    multipliers.allow_only("ac_to_time_limit time_limit_to_tle")?;
    let usual = match config.version {
        Version::Legacy => TimeMargins { right: 5.0, slow: 2.0, ..TimeMargins::USUAL },
        Version::Current => TimeMargins::USUAL,
    };
    let right = multipliers.number("ac_to_time_limit")?.or(limits.number("time_multiplier")?);
    let slow = multipliers.number("time_limit_to_tle")?.or(limits.number("time_safety_margin")?);
    Ok(TimeMargins {
        right: right.unwrap_or(usual.right).clamp(1.0, 1e3),
        slow: slow.unwrap_or(usual.slow).clamp(1.0, 1e3),
        step: limits.number("time_resolution")?.unwrap_or(usual.step).max(0.001),
    })
}

/// The longest run of these submissions on a test. That takes a while, so the cache keeps it.
pub(super) fn slowest_run(accepted: &[Submission], tests: &Tests) -> Result<Duration, Stop> {
    let sources = accepted.iter().filter_map(|it| it.solution.program.as_source());
    let files = Vec::from_iter(sources.flat_map(|it| it.files.clone()));
    let inputs = Vec::from_iter(tests.all.iter().map(|it| it.example.input.fingerprint));
    let key = digest(&[&format!("{inputs:?}")], &files);
    let kept = Kept::Seconds.path(&key).ok().and_then(|it| std::fs::read_to_string(it).ok());
    if let Some(known) = kept.and_then(|it| seconds(&it).ok()) {
        return Ok(known);
    }
    let slowest = Mutex::new(Duration::from_millis(1));
    first_of(accepted, all_cores(), |submission| {
        for test in &tests.all {
            let input = test.example.input.read()?;
            let task = Task::of_bytes(input.as_bytes());
            match submission.solution.run(task) {
                Ok(run) if run.end == End::Answered => {
                    let mut slowest = lock(&slowest);
                    *slowest = run.time.max(*slowest);
                }
                Err(Stop::Interrupted) => return Err(Stop::Interrupted),
                // Whatever is wrong with it is told when it is judged.
                _ => break,
            }
        }
        Ok(None::<()>)
    })?;
    let slowest = *lock(&slowest);
    _ = Kept::Seconds.write(&key, slowest.as_secs_f64().to_string().as_bytes());
    Ok(slowest)
}
