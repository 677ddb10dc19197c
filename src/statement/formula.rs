//! A formula in one spelling, and its tokens.

use regex_lite::Captures;

use super::pattern::pattern;

pub(super) const RELATIONS: [char; 7] = ['≤', '<', '≥', '>', '=', '≠', '∈'];

/// Each sign, and the LaTeX commands that give it.
const COMMANDS: [(&str, &[&str]); 21] = [
    ("≤", &["le", "leq", "leqq", "leqslant"]),
    ("≥", &["ge", "geq", "geqq", "geqslant"]),
    ("≠", &["ne", "neq"]),
    ("<", &["lt"]),
    (">", &["gt"]),
    ("∈", &["in"]),
    ("·", &["cdot", "times"]),
    ("…", &["dots", "ldots", "cdots", "vdots", "ddots", "dotsc", "dotsb"]),
    ("∑", &["sum"]),
    ("|", &["vert", "lvert", "rvert", "mid"]),
    ("⌊", &["lfloor"]),
    ("⌋", &["rfloor"]),
    ("⌈", &["lceil"]),
    ("⌉", &["rceil"]),
    ("⦃", &["lbrace", "{"]),
    ("⦄", &["rbrace", "}"]),
    (" min", &["min"]),
    (" max", &["max"]),
    ("⅟", &["frac", "dfrac", "tfrac"]),
    ("l", &["ell"]),
    (
        " ",
        &[
            "left",
            "right",
            "big",
            "Big",
            "bigl",
            "bigr",
            "quad",
            "qquad",
            "displaystyle",
            "limits",
            "rm",
            "bf",
            "it",
            " ",
            ",",
            ";",
            ":",
            "!",
        ],
    ),
];

const GREEK: [&str; 6] = ["alpha", "beta", "gamma", "delta", "theta", "lambda"];

/// A name with its subscripts, such as `A_{i,1}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    pub(super) base: String,
    pub(super) subscripts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Symbol(Symbol),
    Number(String),
    /// What stood as code.
    Text(String),
    Sign(char),
}

pub(super) fn has_relation(formula: &str) -> bool {
    formula.contains(RELATIONS)
}

/// Whether a subscript is a letter that stands for any position.
pub(super) fn is_index(subscript: &str) -> bool {
    ["i", "j", "k"].contains(&subscript)
}

/// Without what only styles it, and with one sign for each meaning.
pub(super) fn normalized(latex: &str) -> String {
    let mut text =
        pattern!(r"\\(?:[hv]space|h?phantom)\{[^{}]*\}").replace_all(latex, " ").into_owned();
    text = pattern!(r"\\(?:texttt|mathtt)\{([^{}]*)\}").replace_all(&text, "‹$1›").into_owned();
    for _ in 0..2 {
        let styled = pattern!(
            r"\\(?:(?:text)?color\{\w+\}|math\w+|text\w*|operatorname|bf|rm|it|bm|pmb|bold\w*) ?\{((?:[^{}]|\{[^{}]*\})*)\}|\{\\(?:rm|bf|it) ([^{}]*)\}"
        );
        text = styled.replace_all(&text, "$1$2").into_owned();
    }
    text = pattern!(r"\\color\{\w+\}").replace_all(&text, " ").into_owned();
    text = pattern!(r"^( *[ij] *\S+ *[ij]) *\\(?:implies|(?:Long)?rightarrow)\b")
        .replace(&text, "$1;")
        .into_owned();
    let sign = |found: &Captures<'_>| {
        let known = COMMANDS.iter().find(|it| it.1.contains(&&found[1]));
        known.map_or_else(
            || {
                if ["#", "_"].contains(&&found[1]) || GREEK.contains(&&found[1]) {
                    found[1].to_owned()
                } else {
                    found[0].to_owned()
                }
            },
            |it| it.0.to_owned(),
        )
    };
    text = pattern!(r"\\not ?=|!=").replace_all(&text, "≠").into_owned();
    text = pattern!(r"\\([a-z]+|.)").replace_all(&text, sign).into_owned();
    for (signs, sign) in [
        ("≦⩽", "≤"),
        ("≧⩾", "≥"),
        ("×⋅∗*", "·"),
        ("−–", "-"),
        ("⋯⋮", "…"),
        ("∣", "|"),
        ("~", " "),
        ("Σ", "∑"),
    ] {
        text = text.replace(|c| signs.contains(c), sign);
    }
    text = pattern!(r"\.( ?\.)+|…+|···")
        .replace_all(&text.replace("<=", "≤").replace(">=", "≥"), "…")
        .into_owned();
    text = pattern!(r"(⅟|\}|[_^]) +\{").replace_all(&text, "$1{").into_owned();
    text = pattern!(r"(min|max) *⦃([^⦄]*)⦄").replace_all(&text, "$1($2)").into_owned();
    text =
        pattern!(r"(^|[ (≤<,])\{((?:[^{}]|\{[^{}]*\})*)\}").replace_all(&text, "$1$2").into_owned();
    // Digits in groups of three. After a comma and a space, or in a set, they are a list.
    let grouped = pattern!(r"(^|\^\{|[^\w{⦃,])(\d{1,3})((?:(?: +|\{,\}|,|')\d{3})+)\b");
    text = grouped
        .replace_all(&text, |it: &Captures<'_>| {
            format!("{}{}{}", &it[1], &it[2], it[3].replace(|c: char| !c.is_ascii_digit(), ""))
        })
        .into_owned();
    pattern!(r" *([_^]) *")
        .replace_all(&text, "$1")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// What the bracket at the start of `text` encloses, and the rest.
fn enclosed(text: &str, [open, close]: [char; 2]) -> Option<(&str, &str)> {
    let mut depth = 0;
    let end = text.strip_prefix(open).and(text.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    }))?;
    Some((&text[1..end], &text[end + 1..]))
}

fn split_while(text: &str, holds: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !holds(c)).unwrap_or(text.len()))
}

/// The subscript at the start of `text`: `_i`, `_12`, `_{i,j}` or `[i]`.
fn subscript(text: &str) -> Option<(&str, &str)> {
    let Some(text) = text.strip_prefix('_') else { return enclosed(text, ['[', ']']) };
    match text.chars().next()? {
        '{' => enclosed(text, ['{', '}']),
        '0'..='9' => Some(split_while(text, |c| c.is_ascii_digit())),
        letter => Some(text.split_at(letter.len_utf8())),
    }
}

/// A normalized formula's tokens. A space is one too.
pub(super) fn tokens(mut formula: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(first) = formula.chars().next() {
        let (token, rest) = if first.is_ascii_alphabetic() {
            let (base, mut rest) = split_while(formula, |c| c.is_ascii_alphabetic() || c == '\'');
            let mut subscripts = Vec::new();
            while let Some((below, after)) = subscript(rest) {
                subscripts
                    .extend(split_outside(below, &[',']).into_iter().map(|it| it.replace(' ', "")));
                rest = after;
            }
            (Token::Symbol(Symbol { base: base.to_owned(), subscripts }), rest)
        } else if let Some(number) = pattern!(r"^\d+(\.\d+)?").find(formula) {
            (Token::Number(number.as_str().to_owned()), &formula[number.end()..])
        } else if let Some((code, rest)) =
            formula.strip_prefix('‹').and_then(|it| it.split_once('›'))
        {
            (Token::Text(code.to_owned()), rest)
        } else {
            (Token::Sign(first), &formula[first.len_utf8()..])
        };
        tokens.push(token);
        formula = rest;
    }
    tokens
}

/// The parts between those of the signs that no bracket encloses.
pub(super) fn split_outside<'a>(formula: &'a str, signs: &[char]) -> Vec<&'a str> {
    let (mut parts, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in formula.char_indices() {
        depth += i32::from("([{⦃‹".contains(character)) - i32::from(")]}⦄›".contains(character));
        if depth == 0 && signs.contains(&character) {
            parts.push(formula[start..at].trim());
            start = at + character.len_utf8();
        }
    }
    parts.push(formula[start..].trim());
    parts
}

/// The one symbol that a formula is.
pub(super) fn symbol(formula: &str) -> Option<Symbol> {
    match &tokens(formula.trim())[..] {
        [Token::Symbol(symbol)] => Some(symbol.clone()),
        _ => None,
    }
}

impl Symbol {
    /// `A_{ij}` and `A_{1W}` as two subscripts.
    pub(super) fn with_pair_split(mut self) -> Self {
        if let [only] = &self.subscripts[..]
            && let Some(pair) = pattern!(r"^([a-z0-9])([a-z0-9](?:-1)?)$").captures(only)
        {
            self.subscripts = vec![pair[1].to_owned(), pair[2].to_owned()];
        }
        self
    }

    /// The place of the last subscript in which another element of the same array differs.
    pub(super) fn differs_at(&self, other: &Self) -> Option<usize> {
        let is_alike = self.base == other.base && self.subscripts.len() == other.subscripts.len();
        (0..self.subscripts.len())
            .rfind(|&at| is_alike && self.subscripts[at] != other.subscripts[at])
    }
}

/// Whether a formula orders or separates values, as a definition does not.
pub(super) fn has_bound(formula: &str) -> bool {
    formula.contains(['≤', '<', '≥', '>', '≠'])
}
