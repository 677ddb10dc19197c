//! The command that repeats a finding, quoted for a POSIX shell, or on Windows for PowerShell.

use std::ffi::OsStr;
use std::path::Path;

use os_display::Quotable;

use super::{OnTrial, StressCommand};
use crate::cli::input_file::STDIN;
use crate::load::Settings;
use crate::program::Owner;

pub(super) struct Replay<'a> {
    pub(super) flags: &'a StressCommand,
    /// This program's own path, and the problem as it was named.
    pub(super) invoked_as: &'a OsStr,
    pub(super) named: Option<&'a Path>,
    /// Where files were found beside the source: the flags that would name those.
    pub(super) found: Option<&'a Settings>,
    pub(super) seed: u64,
}

impl Replay<'_> {
    /// This command with its seed, and only the flags that bear on what is found. There is none for an
    /// input that came from a pipe.
    pub(super) fn command(&self, on_trial: &OnTrial, saved: Option<&Path>) -> Option<String> {
        let flags = self.flags;
        let from = saved.or(flags.from.as_deref());
        if from == Some(Path::new(STDIN)) {
            return None;
        }
        let searches = from.is_none();
        let own = [
            ("from", from.map(|path| path.as_os_str().to_owned())),
            ("seed", searches.then(|| self.seed.to_string().into())),
            ("cases", flags.cases.filter(|_| searches).map(|cases| cases.to_string().into())),
            ("max-size", flags.max_size.filter(|_| searches).map(|size| size.to_string().into())),
            (
                "budget",
                flags.budget.filter(|_| searches).map(|time| time.as_secs_f64().to_string().into()),
            ),
            ("jobs", flags.jobs.map(|jobs| jobs.to_string().into())),
            (
                "shrink-budget",
                flags.shrink_budget.map(|time| time.as_secs_f64().to_string().into()),
            ),
        ];
        // A search finds the same files again. With `--from`, nothing is looked for.
        let found = self.found.filter(|_| !searches).into_iter().flat_map(Settings::iter);
        let named = self.named.filter(|_| !searches || self.found.is_none());
        let settings = flags
            .settings
            .0
            .iter()
            .chain(found)
            .map(|given| (given.key.name(), Some(given.value.clone().into())));
        let flags = settings.chain(own).filter_map(|(name, value)| {
            let value = value?;
            // Otherwise it would pass for another flag.
            let glue = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
            Some(format!("--{name}{glue}{}", value.maybe_quote()))
        });
        let is_command = on_trial.is_command();
        let program = || on_trial.words.iter().map(|word| word.maybe_quote().to_string());
        let mut words = vec![self.invoked_as.maybe_quote().to_string(), "stress".to_owned()];
        words.extend(named.map(|name| name.maybe_quote().to_string()));
        // Named alone, it would be taken for the user's own.
        words.extend(match &on_trial.solution.program.owner {
            _ if self.flags.settings.0.is_sandbox_off => Some("--no-sandbox".to_owned()),
            Owner::Other { folder: Some(folder), .. } => {
                Some(format!("--untrusted={}", folder.maybe_quote()))
            }
            Owner::Other { folder: None, .. } => Some("--untrusted".to_owned()),
            Owner::User | Owner::UserAmongOthers => None,
        });
        words.extend(
            program().filter(|_| !is_command).chain(flags).chain(program().filter(|_| is_command)),
        );
        Some(words.join(" "))
    }
}
