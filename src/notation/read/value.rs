//! One field's text as its value.

use std::ops::RangeInclusive;

use crate::input::{counted, quoted};
use crate::notation::domain::{Domain, alphabet_spelling};
use crate::notation::model::Var;
use crate::scan::{array_at, leading_digits, long_number};

/// The most digits that `long_number` can convert.
const USUAL_DIGITS: usize = 12;

pub(in crate::notation) fn alphabet(var: &Var) -> [bool; 256] {
    let mut has = [false; 256];
    var.domain.letters().into_iter().flatten().for_each(|&letter| has[usize::from(letter)] = true);
    has
}

/// What `token` is kept as, if it is of the field's domain.
#[inline]
pub(in crate::notation) fn value(
    var: &Var,
    alphabet: &[bool; 256],
    token: &str,
    is_exact: bool,
) -> Option<i128> {
    match &var.domain {
        Domain::Integer if var.padding > 0 => {
            natural(token).filter(|_| !is_exact || token.len() == var.padding)
        }
        Domain::Integer => integer(token, is_exact),
        Domain::Word(_) => {
            let is_trimmed = !token.starts_with(' ') && !token.ends_with(' ');
            let is_letter = |byte: u8| alphabet[usize::from(byte)];
            (is_trimmed && token.bytes().all(is_letter)).then_some(token.len() as i128)
        }
        Domain::Set(set) => set.code(token).or_else(|| {
            integer(token, is_exact).filter(|&it| it < set.first_word && set.contains(it))
        }),
        &Domain::Decimal { digits, is_padded } => {
            let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
            let kept = if is_exact { fraction } else { fraction.trim_end_matches('0') };
            let missing = digits.checked_sub(kept.len().try_into().ok()?)?;
            let size = whole.strip_prefix('-').unwrap_or(whole);
            if token.ends_with('.') || (is_exact && is_padded && missing > 0) {
                return None;
            }
            let small = if kept.is_empty() { 0 } else { natural(kept)? * 10_i128.pow(missing) };
            let size = integer(size, is_exact).filter(|_| !size.starts_with('-'))?;
            let size = size.checked_mul(var.domain.unit())?.checked_add(small)?;
            if whole.starts_with('-') {
                (size > 0 || !is_exact).then_some(-size)
            } else {
                Some(size)
            }
        }
    }
}

/// For a field of plain integers: those of its limits that a usual one can reach.
pub(super) fn usual_limits(var: &Var) -> Option<RangeInclusive<i64>> {
    let limit = |it: i128| it.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    (var.domain == Domain::Integer && var.padding == 0)
        .then(|| limit(var.limits.lo)..=limit(var.limits.hi))
}

/// The short, exactly spelled integer that starts `text` and ends a field, with its length. It takes
/// no step for each digit, so lengths that vary cost no mispredicted branches.
#[inline(always)]
pub(super) fn usual_integer(text: &[u8]) -> Option<(i64, usize)> {
    let text: &[u8; 18] = text.first_chunk()?;
    let sign = usize::from(text[0] == b'-');
    let (window, after) = (array_at(text, sign), |digits: usize| text[sign + digits]);
    let digits = leading_digits(window);
    let is_exact = (digits.wrapping_sub(1) < USUAL_DIGITS)
        & ((window[0] != b'0') | (sign + digits == 1))
        & matches!(after(digits), b' ' | b'\n');
    is_exact.then(|| (long_number(window, digits) as i64 * (1 - 2 * sign as i64), sign + digits))
}

#[inline(always)]
fn integer(token: &str, is_exact: bool) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    if is_exact && digits.starts_with('0') && token.len() > 1 {
        return None;
    }
    natural(digits).map(|size| if digits.len() < token.len() { -size } else { size })
}

#[inline]
fn natural(digits: &str) -> Option<i128> {
    let step =
        |value: u64, byte: u8| byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'));
    match digits.len() {
        0 => None,
        1..=19 => digits.bytes().try_fold(0, step).map(i128::from),
        _ => digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit())),
    }
}

/// Why `token` is no value of the field.
#[cold]
pub(super) fn complaint(var: &Var, token: &str, is_exact: bool) -> String {
    let (name, found) = (&var.name, quoted(token));
    let ordinary = value(var, &alphabet(var), token, false).filter(|&it| var.limits.contains(it));
    let [lo, hi] = [var.limits.lo, var.limits.hi].map(|end| var.domain.spelling(end));
    let wanted = match (&var.domain, ordinary) {
        (Domain::Word(_), _) if value(var, &alphabet(var), token, is_exact).is_some() => {
            let lengths = if lo == hi { lo } else { format!("{lo} to {hi}") };
            return format!(
                "expected {name} of {lengths} characters, found {}: {found}",
                token.len()
            );
        }
        (Domain::Word(letters), _) => format!("of {}", alphabet_spelling(letters)),
        (_, Some(value)) => format!("as `{:0>1$}`", var.domain.spelling(value), var.padding),
        (Domain::Set(set), _) if set.hull() == var.limits => format!("in {}", set.spelling()),
        (Domain::Set(set), _) => format!("in {} and from {lo} to {hi}", set.spelling()),
        (Domain::Decimal { digits, is_padded }, _) => {
            let most = if *is_padded { "" } else { "at most " };
            format!(
                "from {lo} to {hi}, with {most}{} after the point",
                counted(*digits as usize, "digit")
            )
        }
        (Domain::Integer, _) => format!("from {lo} to {hi}"),
    };
    format!("expected {name} {wanted}, found {found}")
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_quick_reader_takes_each_short_exact_integer_and_nothing_else() {
        let starts = ["", "-", "0", "-0", "1", "-9", "+1", "--1", "/", ":", "é"];
        for (start, len) in starts.into_iter().flat_map(|it| (0..18).map(move |len| (it, len))) {
            for end in [" ", "\n", "\r\n", "x ", ". ", "é "] {
                let token = format!("{start}{}", &"987654321012345678"[..len]);
                let is_usual =
                    end.len() == 1 && token.trim_start_matches('-').len() <= USUAL_DIGITS;
                let right =
                    integer(&token, true).filter(|_| is_usual).map(|it| (it as i64, token.len()));
                assert_eq!(
                    usual_integer(format!("{token}{end}{}", "1".repeat(18)).as_bytes()),
                    right,
                    "{token}"
                );
            }
        }
    }
}
