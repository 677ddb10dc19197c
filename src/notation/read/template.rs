//! Where one part of a field such as `12:30` ends and the next begins.

use crate::notation::domain::Domain;
use crate::notation::model::{Field, Model, Var};

const DIGITS: &[u8] = b"0123456789";

/// The length of the longest value of the field that `text` could start with.
pub(super) fn longest_value(var: &Var, text: &str) -> usize {
    let run = |from: usize, letters: &[u8], most: usize| {
        from + text[from..].bytes().take(most).take_while(|it| letters.contains(it)).count()
    };
    let whole = run(usize::from(text.starts_with('-')), DIGITS, usize::MAX);
    match &var.domain {
        Domain::Integer if var.padding > 0 => run(0, DIGITS, var.padding),
        Domain::Decimal { .. } if text[whole..].starts_with('.') => {
            run(whole + 1, DIGITS, usize::MAX)
        }
        Domain::Integer | Domain::Decimal { .. } => whole,
        Domain::Word(letters) if var.limits.lo == var.limits.hi => {
            run(0, letters, var.limits.hi as usize)
        }
        Domain::Word(letters) => run(0, letters, usize::MAX),
        Domain::Set(set) => {
            let words = set.words.iter().filter(|word| text.starts_with(*word)).map(String::len);
            words.chain(set.has_numbers().then_some(whole)).max().unwrap_or(0)
        }
    }
}

/// A field among these parts whose value could run on into the part after it.
pub(in crate::notation) fn unclear_part<'a>(model: &'a Model, parts: &[Field]) -> Option<&'a Var> {
    parts.windows(2).find_map(|two| {
        let Field::Single(var) = two[0] else { return None };
        let starts = match &two[1] {
            Field::Literal(text) => text.bytes().take(1).collect(),
            &Field::Single(next) => first_bytes(&model.vars[next]),
            _ => Vec::new(),
        };
        Some(&model.vars[var]).filter(|own| further_bytes(own).iter().any(|it| starts.contains(it)))
    })
}

fn first_bytes(var: &Var) -> Vec<u8> {
    let of_numbers = DIGITS.iter().copied().chain((var.limits.lo < 0).then_some(b'-'));
    match &var.domain {
        Domain::Word(letters) => letters.clone(),
        Domain::Set(set) => {
            let of_words = set.words.iter().map(|word| word.as_bytes()[0]);
            of_words.chain(of_numbers.filter(|_| set.has_numbers())).collect()
        }
        _ => of_numbers.collect(),
    }
}

/// What could go on from a whole value as part of it.
fn further_bytes(var: &Var) -> Vec<u8> {
    match &var.domain {
        Domain::Integer if var.padding > 0 => Vec::new(),
        Domain::Integer => DIGITS.to_vec(),
        Domain::Decimal { .. } => [DIGITS, b"."].concat(),
        Domain::Word(_) if var.limits.lo == var.limits.hi => Vec::new(),
        Domain::Word(letters) => letters.clone(),
        Domain::Set(set) => {
            let extends_another = |word: &&String| {
                set.words.iter().any(|other| other != *word && word.starts_with(other))
                    || (set.has_numbers()
                        && word.starts_with(|c: char| c == '-' || c.is_ascii_digit()))
            };
            let of_words =
                set.words.iter().filter(extends_another).flat_map(|it| it.bytes().skip(1));
            of_words.chain(DIGITS.iter().copied().filter(|_| set.has_numbers())).collect()
        }
    }
}
