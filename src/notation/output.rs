//! The `output` setting, which says how answers are compared.

use super::fault::{Fault, fault};
use super::resolve;
use super::syntax::Term;
use crate::problem::compare::TokenComparison;

const ABSOLUTE: &str = " absolute";
const EITHER: &str = " absolute or relative";

pub(crate) fn comparison(text: &str) -> Result<TokenComparison, Fault> {
    let mut comparison = TokenComparison::EXACT;
    for part in text.split(',') {
        match part.split_whitespace().collect::<Vec<_>>()[..] {
            ["any", "case"] if !comparison.ignores_case => comparison.ignores_case = true,
            ["ignore", "prompts"] if !comparison.ignores_prompts => {
                comparison.ignores_prompts = true
            }
            ["within", ref words @ ..] if comparison.absolute_error.is_none() => {
                let words = words.join(" ");
                let (absolute, either) = (words.strip_suffix(ABSOLUTE), words.strip_suffix(EITHER));
                let number = absolute.or(either).unwrap_or(&words);
                let Some(error) = constant(number).filter(|&error| error > 0.0) else {
                    return fault(0, "expected an error above 0, as in `within 1e-6`");
                };
                if error >= 1.0 && number == words {
                    return Err(too_wide(text, part.trim(), number));
                }
                comparison.absolute_error = Some(error);
                comparison.relative_error = absolute.is_none().then_some(error);
            }
            _ => {
                return fault(
                    0,
                    "expected `any case`, `within 1e-6` or `ignore prompts`, with commas between several",
                );
            }
        }
    }
    Ok(comparison)
}

fn constant(text: &str) -> Option<f64> {
    resolve::constant(&Term::read(text, 0)?)
}

/// A relative error of 1 lets 0 pass for any answer. Most often a sign or a `^` has been lost.
fn too_wide(text: &str, part: &str, number: &str) -> Fault {
    let plain = number.replace('−', "-").replace(' ', "");
    let mended =
        [("10-", "10^-"), ("^", "^-"), ("e", "e-")].map(|(old, new)| plain.replacen(old, new, 1));
    let small = mended.into_iter().find(|it| constant(it).is_some_and(|it| 0.0 < it && it < 1.0));
    let choices = small.map(|it| ("a small error", it)).into_iter().chain([
        ("an absolute error alone", format!("{number}{ABSOLUTE}")),
        ("either error, as version 0.2 read it", format!("{number}{EITHER}")),
    ]);
    let line = |(meaning, error)| {
        format!(
            "\nfor {meaning}, write\n  output: {}",
            text.replacen(part, &format!("within {error}"), 1)
        )
    };
    let message =
        format!("a relative error of `{number}` lets nearly every number pass; is that meant?");
    Fault { at: 0, message, help: choices.map(line).collect() }
}
