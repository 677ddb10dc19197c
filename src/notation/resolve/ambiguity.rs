//! Rules that could mean two things, as far as that shows once the fields are known.

use std::ops::Range;

use super::terms::Fraction;
use super::{Resolver, TermContext};
use crate::notation::domain::{Domain, alphabet_spelling, integer_spelling, lost_power};
use crate::notation::expr::Expr;
use crate::notation::fault::{Choice, Fault, ambiguous, fault};
use crate::notation::model::{ROOT, Role, VarId};
use crate::notation::syntax::{Chain, Claim, Form, Statement, Term, rises};

/// A bound on integers that is written as a decimal.
struct DecimalBound<'a> {
    term: &'a Term,
    /// The integer that bounds them alike.
    whole: i128,
    digits: u32,
    fields: Vec<VarId>,
}

impl Resolver<'_> {
    pub(super) fn refuse_ambiguous(&mut self, statement: &Statement) -> Result<(), Fault> {
        let parts = || statement.terms().into_iter().flat_map(Term::parts);
        if parts().any(|it| it.form == Form::Ellipsis)
            || parts().all(|it| self.names.certain(it).is_none())
        {
            self.refuse_idle_subscript(statement)?;
        }
        self.refuse_lookup(statement)?;
        let Claim::Chain(chain) = &statement.claim else { return Ok(()) };
        self.refuse_self_bound(statement, chain)?;
        self.refuse_decimal_bound(statement, chain)
    }

    pub(super) fn source(&self, span: Range<usize>) -> &str {
        &self.document.text[span]
    }

    /// `a_i` beside the field `i` or a later one, where it may be the element that `i` picks.
    fn refuse_lookup(&self, statement: &Statement) -> Result<(), Fault> {
        let terms = statement.terms();
        let latest = terms.iter().flat_map(|term| self.named(term)).max();
        let is_lookup = |part: &&Term| {
            let letters = self.names.mention(part).map_or(Vec::new(), |it| it.letters());
            letters
                .iter()
                .filter_map(|it| self.declared.get(&it.to_string()))
                .any(|&index| Some(index) <= latest)
        };
        match terms.iter().flat_map(|it| it.parts()).find(is_lookup) {
            Some(part) => fault(
                part.at,
                "is this every element, or the one that a field picks? For every one, leave the subscript out; for the other, use a `transform`",
            ),
            None => Ok(()),
        }
    }

    /// `a_i` where `a` does not repeat: a forgotten array, or the letters of a word.
    fn refuse_idle_subscript(&self, statement: &Statement) -> Result<(), Fault> {
        let is_of_words =
            matches!(&statement.claim, Claim::Chain(chain) if chain.relations.contains(&"≠"));
        let parts: Vec<&Term> = statement.terms().into_iter().flat_map(Term::parts).collect();
        let is_inside = |term: &Term, outer: fn(&Form) -> bool| {
            parts.iter().any(|it| {
                outer(&it.form) && it.parts().iter().any(|&part| std::ptr::eq(part, term))
            })
        };
        let idle = |&term: &&Term| {
            let (var, subscripts) =
                (self.var(term).ok()?, self.names.mention(term).ok()?.letters().len());
            let is_word = self.model.vars[var].domain.letters().is_some();
            // An alphabet and a `count` speak of a word's letters anyway.
            let is_of_letters = matches!(statement.claim, Claim::Alphabet { .. })
                || (is_word && is_inside(term, |form| matches!(form, Form::Call("count", _))));
            let is_whole_word =
                is_word && is_of_words && !is_inside(term, |form| matches!(form, Form::Bars(_)));
            let depth = self.model.path(self.model.vars[var].scope, self.model.test).count()
                + usize::from(is_of_letters)
                + usize::from(!is_whole_word && self.is_in_one_line_test(var));
            (subscripts > depth).then_some((var, term.span.clone(), is_whole_word))
        };
        let found: Vec<_> = parts.iter().filter_map(idle).collect();
        let Some((first, span, is_whole_word)) = found.first().cloned() else { return Ok(()) };
        let bare = || {
            found.iter().map(|(var, span, _)| (span.clone(), self.model.vars[*var].name.clone()))
        };
        let (written, name) = (self.source(span.clone()), &self.model.vars[first].name);
        if is_whole_word {
            let question = format!(
                "is `{written}` each letter, or the whole word? Letters that differ place by place need a `transform`"
            );
            let choices = self
                .without_letter(first, &parts, bare())
                .into_iter()
                .chain([Choice::former("the whole word", bare())]);
            return ambiguous(&self.document.text, span.start, question, choices);
        }
        let question =
            format!("is `{name}` an array? `{written}` says so, but the layout does not");
        let array = (self.model.vars[first].role == Role::Single).then(|| {
            let count = self.likely_count(first);
            let declarations =
                found.iter().map(|it| &self.model.vars[it.0]).filter(|it| it.role == Role::Single);
            let ends = declarations.map(|it| it.at + it.name.len());
            Choice::new(format!("{count} values"), ends.map(|end| (end..end, format!("[{count}]"))))
        });
        ambiguous(
            &self.document.text,
            span.start,
            question,
            array.into_iter().chain([Choice::former("one value", bare())]),
        )
    }

    /// Where each test is one line, statements number its fields by their test.
    fn is_in_one_line_test(&self, var: VarId) -> bool {
        let (model, test) = (&self.model, self.model.test);
        test != ROOT
            && model.vars[var].scope == test
            && self.lines.iter().filter(|line| model.encloses(test, line.scope)).count() == 1
    }

    /// The first integer of the line above a field's, which is most often a count.
    fn likely_count(&self, var: VarId) -> String {
        let above = self.lines.iter().rfind(|line| line.vars.iter().all(|&other| other < var));
        let is_count = |&&other: &&VarId| {
            let own = &self.model.vars[other];
            (own.role, &own.domain) == (Role::Single, &Domain::Integer)
                && !self.model.is_tests_count(other)
                && self.model.encloses(own.scope, self.model.vars[var].scope)
        };
        let count = above.and_then(|line| line.vars.iter().find(is_count));
        count.map_or("2".to_owned(), |&count| self.model.vars[count].name.clone())
    }

    /// For `s_i ≠ 'c'`: the word's alphabet without that letter.
    fn without_letter(
        &self,
        word: VarId,
        parts: &[&Term],
        bare: impl Iterator<Item = (Range<usize>, String)>,
    ) -> Option<Choice> {
        let letter = parts.iter().find_map(|it| {
            if let Form::Text(text) = &it.form {
                text.bytes().next().filter(|_| text.len() == 1)
            } else {
                None
            }
        })?;
        let (alphabet, mut letters) =
            self.document.statements.iter().find_map(|it| match &it.claim {
                Claim::Alphabet { names, letters }
                    if names.len() == 1 && self.var(&names[0]) == Ok(word) =>
                {
                    Some((it, letters.clone()))
                }
                _ => None,
            })?;
        letters.retain(|&other| other != letter);
        let rule = format!("{} in {}", self.model.vars[word].name, alphabet_spelling(&letters));
        Some(Choice::new("each letter", bare.chain([(alphabet.at..alphabet.end, rule)])))
    }

    /// `2 ≤ n, k ≤ n`, where a list would bound n by itself.
    fn refuse_self_bound(&self, statement: &Statement, chain: &Chain) -> Result<(), Fault> {
        let [start, list, bounds, ..] = &chain.lists[..] else { return Ok(()) };
        let bounding = self.named(&bounds[0]);
        if list.len() < 2
            || self.named(&list[0]).iter().all(|var| !bounding.contains(var))
            || list.iter().any(|it| it.form == Form::Ellipsis)
        {
            return Ok(());
        }
        let comma = list[0].span.end..list[1].span.start;
        let (before, after) = (
            self.source(start[0].span.start..list[0].span.start),
            self.source(list[list.len() - 1].span.end..statement.end),
        );
        let is_idle = list[0].form == bounds[0].form
            && chain.lists.len() == 3
            && matches!(chain.relations[1], "≤" | "≥");
        let both = format!("{}; {before}", if is_idle { "" } else { after });
        let choices = [
            Choice::new("two rules", [(comma.clone(), "; ".to_owned())]),
            Choice::former("one rule on all the names", [(comma.clone(), both)]),
        ];
        ambiguous(&self.document.text, comma.start, "is this one rule or two?", choices)
    }

    /// `n ≤ 100.000`, or `0.0 ≤ p ≤ 1.0` with no `decimals`.
    fn refuse_decimal_bound(&mut self, statement: &Statement, chain: &Chain) -> Result<(), Fault> {
        let mut bounds = Vec::new();
        for (left, relation, right) in self.pairs(chain)? {
            let Some(is_rising) = rises(relation) else { continue };
            let is_strict = matches!(relation, "<" | ">");
            bounds.extend(self.decimal_bound(right, left, is_rising != is_strict));
            bounds.extend(self.decimal_bound(left, right, is_rising == is_strict));
        }
        let Some(first) = bounds.first() else { return Ok(()) };
        let mut choices = Vec::new();
        let regrouped: Vec<_> = bounds
            .iter()
            .filter_map(|it| {
                Some((it.term.span.clone(), without_point(self.source(it.term.span.clone()))?))
            })
            .collect();
        choices.extend(
            regrouped.first().map(|(_, number)| Choice::new(number.clone(), regrouped.clone())),
        );
        let mut fields: Vec<VarId> = bounds.iter().flat_map(|it| it.fields.clone()).collect();
        fields.sort_unstable();
        fields.dedup();
        if fields
            .iter()
            .all(|&var| self.model.vars[var].domain == Domain::Integer && !self.model.is_count(var))
        {
            let digits = bounds.iter().map(|it| it.digits).max().unwrap_or(0).clamp(6, 18);
            let rules = fields
                .iter()
                .map(|&var| format!("; decimals({}) ≤ {digits}", self.model.vars[var].name));
            choices.push(Choice::new(
                "a decimal number",
                [(statement.end..statement.end, rules.collect())],
            ));
        }
        choices.push(Choice::former(
            "an integer",
            bounds.iter().map(|it| (it.term.span.clone(), integer_spelling(it.whole))),
        ));
        let (bound, name) =
            (self.source(first.term.span.clone()), &self.model.vars[first.fields[0]].name);
        ambiguous(
            &self.document.text,
            first.term.span.start,
            format!("`{name}` is an integer, so what does `{bound}` mean?"),
            choices,
        )
    }

    /// `bound`, if it is a decimal constant and `other` an integer. As an integer it `rounds_down`, or else up.
    fn decimal_bound<'t>(
        &mut self,
        bound: &'t Term,
        other: &Term,
        rounds_down: bool,
    ) -> Option<DecimalBound<'t>> {
        let has_point = |form: &Form| matches!(form, Form::Number { exponent: ..0, .. });
        let is_quotient = |form: &Form| matches!(form, Form::Binary("/", ..));
        let fields = self.named(other);
        let is_integer = !fields.is_empty()
            && fields.iter().all(|&var| self.model.vars[var].domain.unit() == 1)
            && !other.has(&|form| has_point(form) || is_quotient(form) || matches!(form, Form::Binary("^", _, it) if matches!(it.form, Form::Negative(_))));
        if !is_integer || !bound.is_constant() || bound.has(&is_quotient) {
            return None;
        }
        let Ok(Fraction { top: Expr::Constant(top), under: Expr::Constant(under) }) =
            self.fraction(bound, &TermContext::default())
        else {
            return None;
        };
        // `2.5·10^5` is a whole number that needs its point.
        let is_plain = !bound.has(&|form| matches!(form, Form::Binary("^", ..)));
        let whole = if rounds_down { top.div_euclid(under) } else { -(-top).div_euclid(under) };
        (top % under != 0 || (is_plain && bound.has(&has_point))).then(|| DecimalBound {
            term: bound,
            whole,
            digits: under.ilog10(),
            fields,
        })
    }
}

/// What a number means if its point is a sign for a product or stands between thousands.
fn without_point(number: &str) -> Option<String> {
    let (before, after) = number
        .split_once('.')
        .filter(|(before, _)| before.trim_start_matches(['-', '−']) != "0")?;
    match after.parse().ok().and_then(lost_power) {
        Some((power, _)) => Some(format!("{before}·{power}")),
        None => (after.len() == 3).then(|| format!("{before}{after}")),
    }
}
