//! The command that repeats a finding, quoted for the user's shell.

use std::ffi::OsStr;
use std::path::Path;

use os_display::Quotable;

use super::Hunt;
use super::entrants::Entrant;
use crate::cli::source::STDIN;

/// This command with its seed, and only the flags that bear on what is found. There is none for an
/// input that came from a pipe.
pub(super) fn command(hunt: &Hunt<'_>, entrant: &Entrant, saved: Option<&Path>) -> Option<String> {
    let flags = hunt.flags;
    let from = saved.or(flags.from.as_deref());
    if from == Some(Path::new(STDIN)) {
        return None;
    }
    let searches = from.is_none();
    let own = [
        ("from", from.map(|path| path.as_os_str().to_owned())),
        ("seed", searches.then(|| hunt.seed.to_string().into())),
        ("cases", flags.cases.filter(|_| searches).map(|cases| cases.to_string().into())),
        ("max-size", flags.max_size.filter(|_| searches).map(|size| size.to_string().into())),
        ("jobs", flags.jobs.map(|jobs| jobs.to_string().into())),
        ("shrink-budget", flags.shrink_budget.map(|time| time.as_secs_f64().to_string().into())),
    ];
    let settings =
        flags.settings.0.iter().map(|given| (given.key.name(), Some(given.value.clone().into())));
    let flags = settings.chain(own).filter_map(|(name, value)| {
        let value = value?;
        // Otherwise it would pass for another flag.
        let glue = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
        Some(format!("--{name}{glue}{}", shell_word(&value)))
    });
    let is_command = entrant.words[0] == "--";
    let program = || entrant.words.iter().map(|word| shell_word(word));
    let mut words = vec![shell_word(hunt.invoked_as), "stress".to_owned()];
    words.extend(hunt.named.map(|name| shell_word(name.as_os_str())));
    words.extend(
        program().filter(|_| !is_command).chain(flags).chain(program().filter(|_| is_command)),
    );
    Some(words.join(" "))
}

/// As a POSIX shell reads it, or on Windows as PowerShell does.
pub(super) fn shell_word(word: &OsStr) -> String {
    word.maybe_quote().to_string()
}
