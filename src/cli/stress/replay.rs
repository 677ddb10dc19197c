//! The command that repeats a finding, quoted for the user's shell.

use std::ffi::OsStr;
use std::path::Path;

use super::Hunt;
use super::entrants::Entrant;
use crate::cli::source::STDIN;
use crate::input::visible;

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

pub(super) fn shell_word(word: &OsStr) -> String {
    if cfg!(windows) { cmd_word(&word.to_string_lossy()) } else { posix_word(word) }
}

/// Control characters and stray bytes need the form `$'…'`.
fn posix_word(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "+,-./:=@_".contains(c);
    match word.to_str() {
        Some(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        Some(word) if visible(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// For `cmd`, and then for the program's own splitting of its line.
fn cmd_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"+-./:@_\".contains(c)) {
        return word.to_owned();
    }
    // Backslashes count only before a quote, and `cmd` expands `%` even between quotes.
    let (mut quoted, mut backslashes) = (String::from('"'), 0);
    for character in visible(word).chars() {
        let doubled = "\\".repeat(backslashes);
        match character {
            '"' => quoted += &format!("{doubled}\"\""),
            '%' => quoted += &format!("{doubled}\"^%\""),
            _ => quoted.push(character),
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    format!("{quoted}{}\"", "\\".repeat(backslashes))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    #[test]
    fn a_word_is_quoted_as_cmd_reads_it() {
        let words = [r"C:\a\sol.exe", "n <= 20", r"my dir\", r#"say "hi""#, "%PATH%", ""];
        let quoted = [
            r"C:\a\sol.exe",
            r#""n <= 20""#,
            r#""my dir\\""#,
            r#""say ""hi""""#,
            r#"""^%"PATH"^%"""#,
            r#""""#,
        ];
        assert_eq!(words.map(super::cmd_word), quoted);
    }
}
