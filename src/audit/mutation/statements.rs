//! Mistakes of omission: a statement, a reset, a special case or a part of a condition is left out.

use std::ops::Range;

use super::tokens::is_name;
use super::{MistakeKind, Mutations};
use crate::program::Language;

/// A statement that starts with one of these is no simple one, or no program runs without it.
const KEYWORDS: &str = "if elif else for while do switch case default return try except finally with def class struct \
    import from using typedef template namespace package global nonlocal public private static const # @ { }";
/// Without its input or output, a program fails every test.
const STREAMS: &str = "cin cout scanf printf puts print println input readline stdin ios ios_base";
const RESETS: &str = "clear memset fill assign iota resize";

fn is_one_of(words: &str, token: &str) -> bool {
    words.split(' ').any(|it| it == token)
}

impl Mutations<'_> {
    pub(super) fn change_statements(&mut self, language: Language) {
        let (tokens, mut parentheses, mut braces) = (self.tokens, 0, 0);
        for at in 0..tokens.len() {
            let starts = match tokens.before(at) {
                _ if parentheses > 0 => false,
                before if tokens.is_python => {
                    braces == 0 && (tokens.starts_line(at) || [":", ";"].contains(&before))
                }
                before => braces > 0 && [";", "{", "}", ")", "else"].contains(&before),
            };
            if ["if", "elif"].contains(&tokens.at(at)) && (starts || !tokens.is_python) {
                self.change_condition(at);
            } else if starts
                && (is_name(tokens.at(at)) || ["++", "--"].contains(&tokens.at(at)))
                && !is_one_of(KEYWORDS, tokens.at(at))
            {
                let end = tokens.end_from(at + 1, |it| {
                    tokens.at(it) == ";" || (tokens.is_python && tokens.starts_line(it))
                });
                self.change_statement(at..end, language, braces);
            }
            parentheses += i32::from(["(", "["].contains(&tokens.at(at)))
                - i32::from([")", "]"].contains(&tokens.at(at)));
            braces += i32::from(tokens.at(at) == "{") - i32::from(tokens.at(at) == "}");
        }
    }

    fn change_condition(&mut self, keyword: usize) {
        let tokens = self.tokens;
        let start = keyword + if tokens.is_python { 1 } else { 2 };
        let end = tokens.end_from(start, |it| tokens.is_python && tokens.at(it) == ":");
        if start >= end
            || tokens.at(start) == "__name__"
            || (!tokens.is_python && tokens.at(keyword + 1) != "(")
        {
            return;
        }
        // C has no `false`, and Java takes no 0.
        self.replace(
            MistakeKind::DroppedCase,
            start..end,
            if tokens.is_python { "False" } else { "0 > 1" },
        );
        let next_joint = |from: usize| {
            tokens.end_from(from, |it| {
                it >= end || ["&&", "||", "and", "or"].contains(&tokens.at(it))
            })
        };
        let mut joint = next_joint(start);
        if joint + 1 < end {
            self.replace(MistakeKind::DroppedCase, start..end, tokens.text(joint + 1..end));
        }
        while joint < end {
            let next = next_joint(joint + 1);
            self.replace(MistakeKind::DroppedCase, joint..next, "");
            joint = next;
        }
    }

    fn change_statement(&mut self, own: Range<usize>, language: Language, braces: i32) {
        let (tokens, first) = (self.tokens, own.start);
        let has = |words: &str| own.clone().any(|at| is_one_of(words, tokens.at(at)));
        if has(STREAMS) || (!tokens.is_python && tokens.at(own.end) != ";") {
            return;
        }
        let equals = tokens.end_from(first, |it| it >= own.end || tokens.at(it) == "=");
        let is_constant = equals < own.end
            && (equals + 1..own.end).all(|at| {
                !is_name(tokens.at(at))
                    || is_one_of("set dict list true false True False", tokens.at(at))
            });
        let is_declaration = !tokens.is_python
            && (is_name(tokens.at(first + 1))
                || tokens.at(first + 1) == "<"
                || tokens.at(first + 3) == "<"
                || tokens.at(first + 2) == "]");
        let is_indented =
            !tokens.source[..tokens.span(own.clone()).start].ends_with('\n') && first > 0;
        match language {
            // In a loop, a static variable keeps its value from the round before.
            Language::C | Language::Cpp
                if is_declaration
                    && (is_constant || (equals == own.end && has("<")))
                    && (braces > 1 || tokens.before(first) != "{") =>
            {
                self.replace(
                    MistakeKind::MissingReset,
                    first..first + 1,
                    format!("static {}", tokens.at(first)),
                );
            }
            _ if is_declaration => {}
            Language::Python if is_constant && equals == first + 1 && equals + 1 < own.end => {
                if is_indented {
                    let kept = format!(
                        "locals().get('{}', {})",
                        tokens.at(first),
                        tokens.text(equals + 1..own.end)
                    );
                    self.replace(MistakeKind::MissingReset, equals + 1..own.end, kept);
                    self.replace(MistakeKind::DroppedStatement, own, "pass");
                }
            }
            _ => {
                let kind = match () {
                    () if has("%=") => MistakeKind::MissingModulus,
                    () if is_constant || has(RESETS) => MistakeKind::MissingReset,
                    () => MistakeKind::DroppedStatement,
                };
                self.replace(kind, own, if tokens.is_python { "pass" } else { "" });
            }
        }
    }
}
