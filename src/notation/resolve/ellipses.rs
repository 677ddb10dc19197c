//! `a_1, a_2, …, a_n` in a rule, which speaks of every element.

use super::names::certain_elements;
use super::{Resolver, TermContext};
use crate::notation::expr::Expr;
use crate::notation::fault::{Fault, fault};
use crate::notation::syntax::{Chain, Form, Term, rises};

impl Resolver<'_> {
    /// Turns `a_1, a_2, …, a_n` and `a_1 < a_2 < … < a_n` into `a_i`, the second with its order.
    /// It returns the equations on the ends of an order, as in `0 = a_1 < … < a_n`.
    pub(super) fn close_ellipses(&mut self, chain: &mut Chain) -> Result<Vec<Chain>, Fault> {
        let mut equations = Vec::new();
        let is_dots = |term: &Term| term.form == Form::Ellipsis;
        for list in chain.lists.iter_mut().filter(|list| list.len() > 1) {
            while let Some(dots) = list.iter().position(is_dots) {
                let (run, each) = self.run_around(list, dots)?;
                list.splice(run, [each]);
            }
        }
        while let Some(dots) = chain.lists.iter().position(|list| is_dots(&list[0])) {
            let terms: Vec<Term> = chain.lists.iter().map(|list| list[0].clone()).collect();
            let (run, each) = self.run_around(&terms, dots)?;
            let relations: Vec<_> = chain.relations.drain(run.start..run.end - 1).collect();
            let is_plain = chain.lists[run.clone()].iter().all(|list| list.len() == 1);
            let word = match relations[0] {
                _ if !is_plain || relations.iter().any(|it| *it != relations[0]) => None,
                "<" => Some("increasing"),
                "≤" => Some("non-decreasing"),
                ">" => Some("decreasing"),
                "≥" => Some("non-increasing"),
                _ => None,
            };
            let Some(word) = word else {
                return fault(terms[dots].at, "an order has the same one of `< ≤ > ≥` all along");
            };
            for (beside, lists) in
                [(run.start.wrapping_sub(1), run.start.wrapping_sub(1)), (run.start, run.end - 1)]
            {
                if let Some(relation @ &mut "=") = chain.relations.get_mut(beside) {
                    *relation = if rises(relations[0]) == Some(true) { "≤" } else { "≥" };
                    let lists = chain.lists[lists..lists + 2].to_vec();
                    equations.push(Chain { lists, relations: vec!["="], is_per_test: false });
                }
            }
            // Only then does a bound at either end hold for every element.
            let mut beside = chain.relations[run.start.saturating_sub(1)..]
                .iter()
                .take(1 + usize::from(run.start > 0));
            if beside.any(|relation| rises(relation) != rises(relations[0])) {
                return certain_elements(terms[run.start].at);
            }
            self.property(word, &each)?;
            chain.lists.splice(run, [vec![each]]);
        }
        Ok(equations)
    }

    /// The elements around an ellipsis, which must be all of one field, and a term for each of them.
    fn run_around(
        &mut self,
        terms: &[Term],
        dots: usize,
    ) -> Result<(std::ops::Range<usize>, Term), Fault> {
        let element = |term: &Term| {
            let mention = self.names.split(term.name()?)?;
            Some((mention.name.to_owned(), Term::read(mention.subscript, term.at)?))
        };
        let elements: Vec<_> = terms.iter().map(element).collect();
        let at = terms[dots].at;
        let Some(Some((name, _))) = elements.get(dots + 1).cloned() else {
            return certain_elements(at);
        };
        let is_own =
            |it: &&Option<(String, Term)>| it.as_ref().is_some_and(|(own, _)| *own == name);
        let run = dots - elements[..dots].iter().rev().take_while(is_own).count()
            ..dots + 1 + elements[dots + 1..].iter().take_while(is_own).count();
        let context = TermContext { is_count: true, ..TermContext::default() };
        let mut indices = Vec::new();
        for (_, index) in elements[run.clone()].iter().flatten() {
            indices.push(self.integer(index, &context).or_else(|_| certain_elements(index.at))?);
        }
        let var = self.declared[&name];
        let count = &self.model.scopes[self.model.vars[var].scope].count;
        let is_whole = [1009, 77_003].into_iter().all(|sample: i128| {
            let value = |expr: &Expr| expr.value(&|var| sample + 13 * var as i128);
            let values: Option<Vec<i128>> = indices.iter().map(value).collect();
            values.zip(value(count)).is_some_and(|(values, count)| {
                let (head, tail) = values.split_at(dots - run.start);
                let rises_by_one = |part: &[i128]| {
                    part.windows(2).all(|two| two[1].checked_sub(two[0]) == Some(1))
                };
                let is_start =
                    |first: &i128| (0..=1).contains(first) || Some(*first) == self.first_index(var);
                head.first().is_some_and(is_start)
                    && rises_by_one(head)
                    && rises_by_one(tail)
                    && tail[tail.len() - 1].checked_sub(head[0] - 1) == Some(count)
            })
        });
        if !is_whole {
            return certain_elements(terms[run.start].at);
        }
        Ok((run.clone(), Term::new(terms[run.start].at, Form::Name(name))))
    }
}
