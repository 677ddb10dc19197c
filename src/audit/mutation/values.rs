//! Mistakes in a token or two: comparisons, bounds, types, constants and operators.

use super::tokens::is_name;
use super::{MistakeKind, Mutations};
use crate::program::Language;

/// Tokens, and what may stand in their place.
const SWAPS: [(MistakeKind, &[(&str, &str)]); 4] = [
    (
        MistakeKind::Comparison,
        &[
            ("<", "<="),
            ("<=", "<"),
            (">", ">="),
            (">=", ">"),
            ("==", ">="),
            ("==", "<="),
            ("!=", "<"),
            ("!=", ">"),
        ],
    ),
    (
        MistakeKind::Operator,
        &[
            ("&&", "||"),
            ("||", "&&"),
            ("and", "or"),
            ("or", "and"),
            ("min", "max"),
            ("max", "min"),
            ("+=", "="),
            ("break", "continue"),
            ("continue", "break"),
        ],
    ),
    (
        MistakeKind::Bound,
        &[
            ("lower_bound", "upper_bound"),
            ("upper_bound", "lower_bound"),
            ("bisect_left", "bisect_right"),
            ("bisect_right", "bisect_left"),
            ("ceil", "floor"),
        ],
    ),
    (
        MistakeKind::SmallLimit,
        &[
            ("LLONG_MAX", "INT_MAX"),
            ("LLONG_MIN", "INT_MIN"),
            ("LONG_MAX", "INT_MAX"),
            ("INT64_MAX", "INT32_MAX"),
            ("INT_MAX", "1000000"),
            ("INT_MIN", "0"),
            ("LLONG_MIN", "0"),
        ],
    ),
];
const NARROWER: [(&str, &str); 8] = [
    ("ll", "int"),
    ("LL", "int"),
    ("i64", "int"),
    ("int64_t", "int"),
    ("uint64_t", "unsigned"),
    ("ull", "unsigned"),
    ("__int128", "long long"),
    ("double", "float"),
];
/// A smaller literal is a bound, and a larger one the size of an array, a limit or a modulus.
const LEAST_LIMIT: f64 = 100.0;
/// A literal from here on stands for infinity, and is too small once it fits 32 bits.
const LEAST_INFINITY: f64 = 1e12;

impl Mutations<'_> {
    pub(super) fn change_values(&mut self, language: Language) {
        let (tokens, type_brackets) = (self.tokens, self.tokens.type_brackets());
        for at in (0..tokens.len()).filter(|&at| !type_brackets[at]) {
            for (kind, swaps) in SWAPS {
                swaps
                    .iter()
                    .filter(|it| it.0 == tokens.at(at))
                    .for_each(|it| self.replace(kind, at..at + 1, it.1));
            }
            self.change_operator(at);
            self.change_number(at);
            match language {
                Language::Python => self.change_python_call(at),
                _ => self.narrow_type(at),
            }
        }
        self.narrow_types_and_formats();
    }

    /// `int` alone breaks a `%lld`, and any test catches that. Whoever makes the mistake writes `%d` too.
    fn narrow_types_and_formats(&mut self) {
        let tokens = self.tokens;
        let Some(first) = (0..tokens.len()).find(|&at| tokens.at(at) == "long") else { return };
        let rest = tokens.text(first..tokens.len());
        if rest.contains("%lld") {
            let narrow = rest.replace("long long int", "int").replace("long long", "int");
            self.replace(
                MistakeKind::NarrowType,
                first..tokens.len(),
                narrow.replace("%lld", "%d"),
            );
        }
    }

    fn change_operator(&mut self, at: usize) {
        let (tokens, next) = (self.tokens, self.tokens.at(at + 1));
        let is_whole = !["(", "[", ".", "::", "**"].contains(&tokens.at(at + 2));
        let is_modulus = is_whole
            && (next.to_lowercase().contains("mod")
                || ["M", "P", "md"].contains(&next)
                || value_of(next).is_some_and(|it| it >= 1e3));
        match tokens.at(at) {
            "%" | "+" if is_modulus => self.replace(MistakeKind::MissingModulus, at..at + 2, ""),
            "%" if next == "(" && value_of(tokens.at(at + 2)).is_some() => self.replace(
                MistakeKind::MissingModulus,
                at..tokens.end_from(at + 2, |_| false) + 1,
                "",
            ),
            "+" | "-"
                if next == "1"
                    && (is_name(tokens.before(at)) || [")", "]"].contains(&tokens.before(at))) =>
            {
                self.replace(MistakeKind::Bound, at..at + 2, "")
            }
            // Python's integers have no limit, but its floats do.
            "//" => {
                let (start, end) = (tokens.start_of_product(at), tokens.end_of_operand(at + 1));
                if start < at && at + 1 < end {
                    self.replace(
                        MistakeKind::NarrowType,
                        start..end,
                        format!("int({} / {})", tokens.text(start..at), tokens.text(at + 1..end)),
                    );
                }
            }
            // The condition of a loop.
            "<" if tokens.before(at.wrapping_sub(1)) == ";" => {
                self.replace(MistakeKind::Bound, at..at + 1, "+ 1 <")
            }
            "abs" | "llabs" | "fabs" if next == "(" => {
                let owner = if [".", "::"].contains(&tokens.before(at)) { 2 } else { 0 };
                self.replace(MistakeKind::Operator, at.saturating_sub(owner)..at + 1, "");
            }
            _ => {}
        }
    }

    fn change_number(&mut self, at: usize) {
        let (tokens, token) = (self.tokens, self.tokens.at(at));
        let Some(value) = value_of(token) else { return };
        let own = at..at + 1;
        if let Some(bare) =
            ["LL", "ll", "L"].iter().find_map(|it| token.strip_suffix(it)).filter(|_| value < 2e9)
        {
            self.replace(MistakeKind::NarrowType, own.clone(), bare);
        }
        match value {
            _ if tokens.at(at + 1) == "**" && value_of(tokens.at(at + 2)).is_some() => {}
            LEAST_INFINITY.. => self.replace(MistakeKind::SmallLimit, own, "1000000000"),
            LEAST_LIMIT.. => {
                self.replace(MistakeKind::SmallLimit, own, (value / 2.0).floor().to_string())
            }
            // An exponent or a number of bits.
            5.0.. if ["**", "<<"].contains(&tokens.before(at)) => {
                self.replace(MistakeKind::SmallLimit, own, (value / 2.0).floor().to_string())
            }
            0.0 if tokens.before(at) == "return" && tokens.at(at + 3).is_empty() => {}
            _ if value.fract() != 0.0 => self.replace(
                MistakeKind::SmallLimit,
                own,
                if value < 1e-3 { "1e-3" } else { "0.0" },
            ),
            _ => {
                self.replace(MistakeKind::Bound, own.clone(), (value + 1.0).to_string());
                if value > 0.0 {
                    self.replace(MistakeKind::Bound, own, (value - 1.0).to_string());
                }
            }
        }
    }

    fn narrow_type(&mut self, at: usize) {
        let (tokens, token) = (self.tokens, self.tokens.at(at));
        match token {
            "long" if tokens.before(at) != "long" => {
                let words = (at..)
                    .take_while(|&it| ["long", "int", "double"].contains(&tokens.at(it)))
                    .count();
                self.replace(
                    MistakeKind::NarrowType,
                    at..at + words,
                    if tokens.at(at + 1) == "double" { "float" } else { "int" },
                );
            }
            "Long" if tokens.at(at + 2).ends_with("_VALUE") => {
                self.replace(MistakeKind::SmallLimit, at..at + 1, "Integer")
            }
            // Those are the name that is being defined.
            _ if ["long", "define", "using"].contains(&tokens.before(at)) => {}
            _ => NARROWER
                .iter()
                .filter(|it| it.0 == token)
                .for_each(|it| self.replace(MistakeKind::NarrowType, at..at + 1, it.1)),
        }
    }

    fn change_python_call(&mut self, at: usize) {
        let tokens = self.tokens;
        let end =
            if tokens.at(at + 1) == "(" { tokens.end_from(at + 2, |_| false) } else { return };
        match tokens.at(at) {
            "float" if tokens.at(at + 2).to_lowercase().contains("inf") => {
                self.replace(
                    MistakeKind::SmallLimit,
                    at..end + 1,
                    if tokens.at(at + 2).contains('-') { "0" } else { "10**9" },
                );
            }
            "range" => {
                let first_end = tokens.end_from(at + 2, |it| tokens.at(it) == ",");
                let stop_end = if first_end < end {
                    tokens.end_from(first_end + 1, |it| tokens.at(it) == ",")
                } else {
                    end
                };
                self.replace(
                    MistakeKind::Bound,
                    stop_end..stop_end + 1,
                    format!(" - 1{}", tokens.at(stop_end)),
                );
                if first_end == end {
                    self.replace(MistakeKind::Bound, at + 1..at + 2, "(1, ");
                }
            }
            "sorted" | "set" if at + 2 < end => {
                self.replace(MistakeKind::DroppedStatement, at..at + 1, "list")
            }
            _ => {}
        }
    }
}

fn value_of(token: &str) -> Option<f64> {
    let digits = token.trim_end_matches(['L', 'l', 'U', 'u']).replace(['_', '\''], "");
    digits.parse().ok().filter(|_| token.starts_with(|c: char| c.is_ascii_digit()))
}
