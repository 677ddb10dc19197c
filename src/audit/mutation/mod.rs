//! The small changes to a right source that people make by mistake.

mod statements;
mod tokens;
mod values;

use std::ops::Range;

use serde::Serialize;
use tokens::Tokens;

use crate::problem::{Gen, Size};
use crate::program::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MistakeKind {
    NarrowType,
    MissingModulus,
    MissingReset,
    SmallLimit,
    Comparison,
    Bound,
    DroppedStatement,
    DroppedCase,
    Operator,
}

/// One change.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mutation {
    pub(super) kind: MistakeKind,
    bytes: Range<usize>,
    replacement: String,
}

/// The mutations of one source, as they are collected.
struct Mutations<'a> {
    tokens: &'a Tokens<'a>,
    all: Vec<Mutation>,
}

impl MistakeKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::NarrowType => "a narrow type",
            Self::MissingModulus => "a missing modulus",
            Self::MissingReset => "a missing reset",
            Self::SmallLimit => "a small array or limit",
            Self::Comparison => "a wrong comparison",
            Self::Bound => "a bound that is off by one",
            Self::DroppedStatement => "a dropped statement",
            Self::DroppedCase => "a dropped case",
            Self::Operator => "a wrong operator",
        }
    }
}

impl Mutations<'_> {
    fn replace(
        &mut self,
        kind: MistakeKind,
        positions: Range<usize>,
        replacement: impl Into<String>,
    ) {
        if !positions.is_empty() && positions.end <= self.tokens.len() {
            self.all.push(Mutation {
                kind,
                bytes: self.tokens.span(positions),
                replacement: replacement.into(),
            });
        }
    }
}

pub(super) fn can_mutate(language: Language) -> bool {
    matches!(language, Language::C | Language::Cpp | Language::Python | Language::Java)
}

/// The kinds take turns, each in an order of its own, so that any start of the list is a fair sample.
pub(super) fn mutations(source: &str, language: Language, seed: u64) -> Vec<Mutation> {
    let tokens = &Tokens::of(source, language == Language::Python);
    let mut mutations = Mutations { tokens, all: Vec::new() };
    mutations.change_values(language);
    mutations.change_statements(language);
    let mut all = mutations.all;
    all.sort_by(|a, b| {
        (a.bytes.start, a.bytes.end, &a.replacement).cmp(&(
            b.bytes.start,
            b.bytes.end,
            &b.replacement,
        ))
    });
    all.dedup_by(|a, b| (&a.bytes, &a.replacement) == (&b.bytes, &b.replacement));
    Gen::new(Size::Tiny, seed, &[]).shuffle(&mut all);
    all.sort_by_key(|it| it.kind);
    let mut turns = Vec::from_iter(
        all.chunk_by(|a, b| a.kind == b.kind).flat_map(|alike| alike.iter().cloned().enumerate()),
    );
    turns.sort_by_key(|it| it.0);
    turns.into_iter().map(|it| it.1).collect()
}

impl Mutation {
    pub(super) fn apply(&self, source: &str) -> String {
        [&source[..self.bytes.start], &self.replacement, &source[self.bytes.end..]].concat()
    }

    /// Its line's number, and that line before and after it.
    pub(super) fn line(&self, source: &str) -> (usize, String, String) {
        let start = source[..self.bytes.start].rfind('\n').map_or(0, |at| at + 1);
        let line = |text: &str| text[start..].lines().next().unwrap_or_default().trim().to_owned();
        (source[..start].matches('\n').count() + 1, line(source), line(&self.apply(source)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_mutants(source: &str, language: Language, made: &[&str], never: &[&str]) {
        let lines =
            Vec::from_iter(mutations(source, language, 1).iter().map(|it| it.line(source).2));
        made.iter()
            .for_each(|line| assert!(lines.iter().any(|it| it == line), "no {line} in {lines:#?}"));
        never.iter().for_each(|part| {
            assert!(lines.iter().all(|it| !it.contains(part)), "{part} in {lines:#?}")
        });
    }

    #[test]
    fn cpp_gets_each_kind_of_mistake_and_keeps_its_types_texts_and_comments() {
        let source = "#include <vector>\nint a[200005]; // a < b\nint main() {\nstd::vector<std::pair<int, int>> v;\nwhile (t--) {\n\
            long long sum = 0;\nv.clear();\nfor (int i = 0; i < n; i++)\nsum = (sum + 1LL * a[i]) % MOD;\nif (n == 1 && k > 2) puts(\"1 < 2\");\n}\n}\n";
        let made = [
            "int a[100002]; // a < b",
            "int sum = 0;",
            "static long long sum = 0;",
            ";",
            "for (int i = 0; i <= n; i++)",
            "for (int i = 1; i < n; i++)",
            "for (int i = 0; i + 1 < n; i++)",
            "sum = (sum + 1 * a[i]) % MOD;",
            "sum = (sum + 1LL * a[i]) ;",
            "if (0 > 1) puts(\"1 < 2\");",
            "if (n == 1 || k > 2) puts(\"1 < 2\");",
            "if (k > 2) puts(\"1 < 2\");",
        ];
        assert_mutants(
            source,
            Language::Cpp,
            &made,
            &["vector<=", "pair<=", "1 <= 2", "a <= b", "include"],
        );
    }

    #[test]
    fn a_narrow_type_takes_its_formats_along() {
        let source = "long long int a;\nlong long b;\nscanf(\"%lld%lld\", &a, &b);\n";
        let mutants = mutations(source, Language::C, 1);
        assert!(
            mutants
                .iter()
                .any(|it| it.apply(source) == "int a;\nint b;\nscanf(\"%d%d\", &a, &b);\n")
        );
    }

    #[test]
    fn python_and_java_get_theirs() {
        let source = "'''a < b'''\nfor _ in range(t):\n    seen = set()\n    best = float('inf')\n    for i in range(1, n):\n        if a[i] in seen: continue\n        best = min(best, abs(a[i]) % 998244353)\nprint(1 + f(a) * b // g(c, d) - 1)\n";
        let made = [
            "seen = locals().get('seen', set())",
            "best = 10**9",
            "print(1 + int(f(a) * b / g(c, d)) - 1)",
            "for i in range(1, n - 1):",
            "for i in range(2, n):",
            "if False: continue",
            "pass",
            "best = max(best, abs(a[i]) % 998244353)",
            "best = min(best, (a[i]) % 998244353)",
            "best = min(best, abs(a[i]) )",
        ];
        assert_mutants(source, Language::Python, &made, &["a <= b"]);
        let source =
            "class A { void f() {\nlong x = Long.MAX_VALUE;\nList<Long> y = g((long) a * b);\n} }";
        assert_mutants(
            source,
            Language::Java,
            &["long x = Integer.MAX_VALUE;", "List<Long> y = g((int) a * b);"],
            &["List<=", "static"],
        );
    }
}
