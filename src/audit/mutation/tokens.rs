//! A source as tokens. No language is parsed: a mutant that makes no sense just does not compile.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

const CODE: &str = r#"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d(?:[eE][-+]\d|'\d|[\w.])*|\w+|<<=|>>=|//=|\*\*|//|<<|>>|&&|\|\||\+\+|--|->|::|[-+*/%&|^<>=!]=|\S"#;

/// What its first group matches is left out.
fn pattern(skipped: &str) -> Regex {
    Regex::new(&format!("({skipped}){CODE}")).expect("the pattern is a constant")
}

static C_LIKE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"//.*|(?s:/\*.*?\*/)|#\s*(?:include|pragma).*"));
static PYTHON: LazyLock<Regex> = LazyLock::new(|| pattern(r#"#.*|(?s:""".*?"""|'''.*?''')"#));

pub(super) struct Tokens<'a> {
    pub(super) source: &'a str,
    pub(super) is_python: bool,
    spans: Vec<Range<usize>>,
}

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

impl<'a> Tokens<'a> {
    pub(super) fn of(source: &'a str, is_python: bool) -> Self {
        let matches = if is_python { &PYTHON } else { &C_LIKE }.captures_iter(source);
        let spans = matches
            .filter(|it| it.get(1).is_none())
            .filter_map(|it| Some(it.get(0)?.range()))
            .collect();
        Self { source, is_python, spans }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// Empty beyond either end.
    pub(super) fn at(&self, position: usize) -> &'a str {
        self.spans.get(position).map_or("", |span| &self.source[span.clone()])
    }

    pub(super) fn before(&self, position: usize) -> &'a str {
        self.at(position.wrapping_sub(1))
    }

    /// The bytes from the first of these tokens to the last.
    pub(super) fn span(&self, positions: Range<usize>) -> Range<usize> {
        self.spans[positions.start].start..self.spans[positions.end - 1].end
    }

    pub(super) fn text(&self, positions: Range<usize>) -> &'a str {
        &self.source[self.span(positions)]
    }

    pub(super) fn starts_line(&self, position: usize) -> bool {
        position == 0
            || position >= self.len()
            || self.source[self.spans[position - 1].end..self.spans[position].start].contains('\n')
    }

    /// The first position from this one on that `is_end`, outside any brackets that open on the way, or
    /// that closes a bracket from before it.
    pub(super) fn end_from(&self, start: usize, is_end: impl Fn(usize) -> bool) -> usize {
        let mut depth = 0;
        let ends = |&at: &usize| {
            let has_ended = depth == 0 && is_end(at);
            depth += i32::from(["(", "[", "{"].contains(&self.at(at)))
                - i32::from([")", "]", "}"].contains(&self.at(at)));
            has_ended || depth < 0
        };
        (start..self.len()).find(ends).unwrap_or(self.len())
    }

    /// Of a name, a number or a bracket, with its calls, indices and members.
    pub(super) fn end_of_operand(&self, start: usize) -> usize {
        let goes_on = |at: usize| {
            ["(", "[", ".", "**"].contains(&self.at(at)) || [".", "**"].contains(&self.before(at))
        };
        self.end_from(start, |at| at > start && (self.starts_line(at) || !goes_on(at)))
    }

    /// Of the factors that stand before this operator.
    pub(super) fn start_of_product(&self, operator: usize) -> usize {
        let mut depth = 0;
        let is_outside = |&at: &usize| {
            let token = self.at(at);
            depth +=
                i32::from([")", "]"].contains(&token)) - i32::from(["(", "["].contains(&token));
            let is_keyword = ["return", "if", "elif", "else", "while", "in", "and", "or", "not"]
                .contains(&token);
            let is_factor = token.starts_with(|c: char| c.is_alphanumeric() || "_([.".contains(c))
                || ["*", "**", "//", "%"].contains(&token);
            depth < 0 || (depth == 0 && (is_keyword || !is_factor)) || self.starts_line(at + 1)
        };
        (0..operator).rev().find(is_outside).map_or(0, |at| at + 1)
    }

    /// For each token, whether it is a bracket around a type's arguments.
    pub(super) fn type_brackets(&self) -> Vec<bool> {
        let mut are_brackets = vec![false; self.len()];
        for start in (0..self.len())
            .filter(|&at| !self.is_python && self.at(at) == "<" && is_name(self.before(at)))
        {
            let mut depth = 0;
            for at in start..self.len().min(start + 60) {
                match self.at(at) {
                    "<" => depth += 1,
                    ">" => depth -= 1,
                    ">>" => depth -= 2,
                    "," | "::" | "*" | "&" | "[" | "]" | "?" | "." => {}
                    token if token.starts_with(|c: char| c.is_alphanumeric() || c == '_') => {}
                    _ => break,
                }
                if depth <= 0 {
                    (are_brackets[start], are_brackets[at]) = (true, true);
                    break;
                }
            }
        }
        are_brackets
    }
}
