//! A statement's `(1 ≤ i ≤ n)`, which says nothing if it covers all that its rule is about.

use super::numbering::constant_difference;
use super::{Resolver, TermContext};
use crate::notation::fault::{Fault, fault, line_around};
use crate::notation::model::{ROOT, VarId};
use crate::notation::syntax::{Chain, Claim, Statement, Term, rises};

impl<'a> Resolver<'a> {
    /// The statements, but for those that only name an index.
    pub(super) fn rules(&mut self) -> Result<Vec<&'a Statement>, Fault> {
        let mut rules: Vec<&Statement> = Vec::new();
        for statement in &self.document.statements {
            match self.as_index_range(statement) {
                Some(chain) => {
                    let line = line_around(&self.document.text, statement.at);
                    let rule = rules.last().copied().filter(|it| line.contains(&it.at));
                    self.refuse_partial_range(statement, chain, rule)?;
                }
                None if statement.is_trailing => {
                    let hint = "`distinct a` says that all differ, and `;` ends a rule";
                    return fault(
                        statement.at,
                        format!(
                            "after a rule, parentheses hold only its index, as `(1 ≤ i ≤ n)`; {hint}"
                        ),
                    );
                }
                None => rules.push(statement),
            }
        }
        Ok(rules)
    }

    fn as_index_range<'s>(&self, statement: &'s Statement) -> Option<&'s Chain> {
        let Claim::Chain(chain) = &statement.claim else { return None };
        let [first, letters, last] = &chain.lists[..] else { return None };
        let is_letter = |term: &Term| match term.name() {
            Some("i" | "j" | "k") if statement.is_trailing => true,
            Some("i") => {
                !self.names.has("i") && matches!(self.chain_position(&statement.terms()), Ok(None))
            }
            Some(letter @ ("j" | "k")) => !self.names.has(letter),
            _ => false,
        };
        let is_range = chain.relations.iter().all(|it| rises(it) == Some(true))
            && matches!((&first[..], &last[..]), ([first], [_]) if first.is_constant());
        Some(chain).filter(|_| is_range && letters.iter().all(is_letter))
    }

    fn refuse_partial_range(
        &mut self,
        range: &Statement,
        chain: &Chain,
        rule: Option<&Statement>,
    ) -> Result<(), Fault> {
        let context = TermContext { is_count: true, ..TermContext::default() };
        let gap = |at: usize| i128::from(chain.relations[at] == "<");
        let first = self.integer(&chain.lists[0][0], &context)?.plus(gap(0));
        let size =
            self.integer(&chain.lists[2][0], &context)?.plus(1 - gap(1)).minus(first.clone());

        let terms = rule.map_or(Vec::new(), Statement::terms);
        let fields: Vec<VarId> = match rule {
            Some(_) => terms.iter().flat_map(|term| self.named(term)).collect(),
            None => self.line_at(range.line).map_or(Vec::new(), |line| line.vars.clone()),
        };
        let parts = || terms.iter().flat_map(|it| it.parts());
        let has_shift = |sign| {
            parts().filter_map(|it| self.names.certain(it)).any(|it| it.subscript.contains(sign))
        };
        let (looks_back, missing) = (has_shift('-'), i128::from(has_shift('+') || has_shift('-')));
        let model = &self.model;
        let scopes =
            Vec::from_iter(fields.iter().flat_map(|&var| model.path(model.vars[var].scope, ROOT)));
        let lengths = fields.iter().any(|&var| {
            model.vars[var].domain.letters().is_some() && !model.is_repeated(model.vars[var].scope)
        });
        if !lengths && scopes.is_empty() {
            return fault(chain.lists[1][0].at, "this is an index, but nothing here repeats");
        }
        let is_whole =
            |scope: usize| constant_difference(&model.scopes[scope].count, &size) == Some(missing);
        let start = fields.iter().find_map(|&var| self.first_index(var)).unwrap_or(1)
            + i128::from(looks_back);
        let starts_alike =
            first.constant() == Some(start) || !parts().any(|it| self.names.is_position(&it.form));
        let covers_word = lengths && first.constant().is_some_and(|it| it <= start);
        if (covers_word || scopes.into_iter().any(is_whole)) && starts_alike {
            return Ok(());
        }
        let hint = "for an array that starts at 0 or 2, list it so: `p_2 … p_n`";
        fault(
            range.at,
            format!("a rule holds for all elements, and these are not just those; {hint}"),
        )
    }
}
