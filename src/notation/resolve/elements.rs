//! Subscripts that mean certain elements or neighbours, as in `a_n = 0` and `a_i ≠ a_{i+1}`.
//!
//! Such a rule holds in the rows of its last element, and sees any other as an earlier row's value.

use super::names::{Mention, certain_elements};
use super::numbering::constant_difference;
use super::{Resolver, TermContext};
use crate::notation::expr::{Comparison, Expr, Relation};
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Role, ScopeId, VarId};
use crate::notation::syntax::{Form, Term};

/// One of a name's subscripts.
#[derive(Clone, PartialEq)]
pub(super) enum Index {
    /// A letter for every position, and what is added to it.
    Each(String, i128),
    /// A position, from 1.
    At(Expr),
}

/// A name in a rule, with its subscripts.
pub(super) struct Element<'t> {
    pub(super) term: &'t Term,
    pub(super) var: VarId,
    /// Those of the repetitions around the innermost.
    pub(super) outer: Vec<Index>,
    pub(super) last: Index,
}

/// The rows that a rule speaks of.
#[derive(Default)]
pub(super) struct Placement {
    pub(super) only_if: Vec<Comparison>,
    /// How far past `i` those rows are.
    pub(super) shift: i128,
}

fn equal(position: VarId, index: Expr) -> Comparison {
    Comparison { left: Expr::Var(position), relation: Relation::Equal, right: index }
}

impl Resolver<'_> {
    /// The subscript of a field's first element, if the description says that it is not 1.
    pub(super) fn first_index(&self, var: VarId) -> Option<i128> {
        let listed = self.first_indices.get(&self.model.vars[var].name).copied();
        listed.or(self.parents.contains(&var).then_some(2))
    }

    /// The repetitions of a field within its test, outermost first.
    pub(super) fn dimensions(&self, var: VarId) -> Vec<ScopeId> {
        let mut scopes =
            Vec::from_iter(self.model.path(self.model.vars[var].scope, self.model.test));
        scopes.reverse();
        scopes
    }

    pub(super) fn element<'t>(&mut self, term: &'t Term) -> Result<Element<'t>, Fault> {
        let Some(Mention { name, subscript }) = term.name().and_then(|it| self.names.split(it))
        else {
            return self.var(term).and_then(|_| certain_elements(term.at));
        };
        let (var, mut outer) = (self.declared[name], Vec::new());
        let mut texts: Vec<&str> = subscript.split(',').collect();
        let last = texts.pop().unwrap_or_default();
        for text in texts {
            outer.push(self.index(text, name, 1, term.at)?);
        }
        let is_own = outer.len() < self.dimensions(var).len();
        let first = self.first_index(var).filter(|_| is_own).unwrap_or(1);
        Ok(Element { term, var, outer, last: self.index(last, name, first, term.at)? })
    }

    fn index(&mut self, text: &str, field: &str, first: i128, at: usize) -> Result<Index, Fault> {
        let Some(term) = Term::read(if text.is_empty() { "i" } else { text }, at) else {
            return certain_elements(at);
        };
        let (letter, shift) = match &term.form {
            Form::Binary(sign @ ("+" | "-"), letter, amount) => match amount.form {
                Form::Number { digits, exponent: 0 } => {
                    (&**letter, if *sign == "+" { digits } else { -digits })
                }
                _ => (&term, 0),
            },
            _ => (&term, 0),
        };
        if let Some(letter) =
            letter.name().filter(|it| text.is_empty() || self.names.is_index(it, field))
        {
            return Ok(Index::Each(letter.to_owned(), shift));
        }
        let context = TermContext { is_count: true, ..TermContext::default() };
        let index =
            self.integer(&term, &context).or_else(|_| certain_elements(at))?.plus(1 - first);
        if index.constant().is_some_and(|it| it < 1) {
            let hint = format!("if it starts at 0, list it so: `{field}_0 … {field}_{{n-1}}`");
            return fault(at, format!("the first subscript of `{field}` is {first}; {hint}"));
        }
        Ok(Index::At(index))
    }

    /// Finds the rows that these terms speak of, and makes each name stand for its value there.
    /// `has_each` says that their rule also has a plain `a_i`, so that a lone `a_{i+1}` means any element.
    pub(super) fn place(&mut self, terms: &[&Term], has_each: bool) -> Result<Placement, Fault> {
        self.elements.clear();
        let parts = || terms.iter().flat_map(|it| it.parts());
        let Some(certain) = parts().find(|it| self.names.certain(it).is_some()) else {
            return Ok(Placement::default());
        };
        let lead = self.element(certain)?;
        let (at, scope) = (certain.at, self.model.vars[lead.var].scope);
        let mut elements = Vec::new();
        for part in parts() {
            if self.names.certain(part).is_some()
                || self.var(part).is_ok_and(|it| self.model.vars[it].scope == scope)
            {
                elements.push(self.element(part)?);
            }
        }
        let is_alike = |it: &Element<'_>| {
            let own = &self.model.vars[it.var];
            own.scope == scope
                && it.outer == lead.outer
                && own.presence.is_none_or(|_| own.role == Role::Element)
        };
        if !elements.iter().all(is_alike) {
            return certain_elements(at);
        }
        let mut placement = Placement { only_if: self.outer_rows(&lead)?, shift: 0 };
        let position = self.model.scopes[scope].position;
        let first = Index::At(Expr::Constant(1));
        let rank = |index: &&Index| match index {
            Index::Each(_, shift) => (2, *shift),
            Index::At(_) => ((**index != first).into(), 0),
        };
        let latest = elements.iter().map(|it| &it.last).max_by_key(rank).unwrap_or(&lead.last);
        let mut has_neighbours = false;
        for Element { term, var, last, .. } in &elements {
            let role = match (last, latest) {
                _ if last == latest => None,
                _ if *last == first => Some(Role::First(*var)),
                (Index::Each(own, less), Index::Each(letter, shift))
                    if own == letter && *less == shift - 1 =>
                {
                    has_neighbours = true;
                    Some(Role::Previous(*var))
                }
                _ => return certain_elements(term.at),
            };
            let var = role.map_or(Ok(*var), |role| self.earlier_value(role, *var, term))?;
            self.elements.insert(term.at, var);
        }
        let is_first_row = |index: &Index| matches!((index, latest), (Index::Each(a, _), Index::Each(b, _)) if a == b);
        match latest {
            Index::At(index) => placement.only_if.push(self.at_position(scope, index, at)?),
            // The diagonal, `a_{i,i}`.
            Index::Each(_, shift) if lead.outer.iter().any(is_first_row) => {
                if *shift != 0 || has_neighbours || lead.outer.len() > 1 {
                    return certain_elements(at);
                }
                let row = self.model.scopes[self.model.scopes[scope].parent].position;
                placement.only_if.push(equal(position, Expr::Var(row)));
            }
            &Index::Each(_, shift) if has_neighbours => {
                placement.only_if.push(Comparison::at_most(Expr::Constant(2), Expr::Var(position)));
                placement.shift = shift;
            }
            Index::Each(_, 0) => {}
            Index::Each(..) => {
                if !has_each || parts().any(|it| self.names.is_position(&it.form)) {
                    return certain_elements(at);
                }
            }
        }
        Ok(placement)
    }

    /// What the subscripts before an element's last say of the rows around it.
    fn outer_rows(&self, element: &Element<'_>) -> Result<Vec<Comparison>, Fault> {
        let (at, own) = (element.term.at, &self.model.vars[element.var]);
        let mut scopes = self.dimensions(element.var);
        let Some(innermost) = scopes.pop() else {
            return fault(at, format!("`{}` does not repeat, so it has no such element", own.name));
        };
        // An array with a count of its own in each record is a list, and no row of a table.
        let is_list = self.model.scopes[innermost]
            .count
            .vars()
            .iter()
            .any(|&it| scopes.last() == Some(&self.model.vars[it].scope));
        match element.outer.len() {
            0 if is_list => Ok(Vec::new()),
            count if count == scopes.len() => self.rows_of(&scopes, &element.outer, at),
            _ => fault(
                at,
                format!(
                    "is this a row or a column? `{}` takes a subscript for each repetition, as in `a_{{i,1}}`",
                    own.name
                ),
            ),
        }
    }

    pub(super) fn rows_of(
        &self,
        scopes: &[ScopeId],
        indices: &[Index],
        at: usize,
    ) -> Result<Vec<Comparison>, Fault> {
        let row = |(&scope, index): (&ScopeId, &Index)| match index {
            Index::Each(_, 0) => None,
            Index::Each(..) => Some(certain_elements(at)),
            Index::At(index) => Some(self.at_position(scope, index, at)),
        };
        scopes.iter().zip(indices).filter_map(row).collect()
    }

    fn at_position(&self, scope: ScopeId, index: &Expr, at: usize) -> Result<Comparison, Fault> {
        let (model, own) = (&self.model, &self.model.scopes[scope]);
        let first_field = model.fields().find(|&var| model.encloses(scope, model.vars[var].scope));
        let is_known = |&var: &VarId| {
            Some(var) < first_field && model.encloses(model.vars[var].scope, own.parent)
        };
        if !index.vars().iter().all(is_known) {
            return fault(at, "a subscript is made of fields that stand once, before the elements");
        }
        if constant_difference(index, &own.count).is_some_and(|beyond| beyond > 0) {
            let hint = "to start at 0 or 2, list the array so: `p_2 … p_n`";
            return fault(
                at,
                format!("this is past the last of {} elements; {hint}", own.spelling),
            );
        }
        Ok(equal(own.position, index.clone()))
    }

    fn earlier_value(&mut self, role: Role, of: VarId, term: &Term) -> Result<VarId, Fault> {
        if let Some(known) = self.model.vars.iter().position(|var| var.role == role) {
            return Ok(known);
        }
        let own = self.model.vars[of].clone();
        let which = if role == Role::First(of) { "first" } else { "previous" };
        let var = self.add_var(format!("the {which} {}", own.name), term.at, own.scope, role)?;
        self.model.vars[var].domain = own.domain;
        Ok(var)
    }
}
