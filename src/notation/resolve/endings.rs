//! What a layout needs where the input writes no count, or no space between two values.

use super::{Resolver, bounds};
use crate::notation::expr::{Comparison, Expr, Relation};
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::Interval;
use crate::notation::model::{Ending, Field, Law, Model, Node, Operand, Role, VarId};
use crate::notation::read::{alphabet, unclear_part, value};

impl Resolver<'_> {
    /// Says as a rule that a record's first line is not the closing line, so that drawing plans for it.
    pub(super) fn differ_from_closing(
        &mut self,
        body: &[Node],
        ending: &Ending,
    ) -> Result<(), Fault> {
        let (Some(Node::Line(line)), Some(closing)) = (body.first(), &ending.closing) else {
            return Ok(());
        };
        let ([fields], tokens) = (&line.kinds[..], Vec::from_iter(closing.split(' '))) else {
            return Ok(());
        };
        let pair = |(field, token): (&Field, &&str)| {
            let &Field::Single(var) = field else { return None };
            let own = &self.model.vars[var];
            let value = value(own, &alphabet(own), token, true)?;
            Some(match own.domain.letters() {
                Some(_) => (Operand::Word(var), Operand::Text((*token).to_owned())),
                None => (Operand::Number(Expr::Var(var)), Operand::Number(Expr::Constant(value))),
            })
        };
        let pairs: Option<Vec<_>> = fields.iter().zip(&tokens).map(pair).collect();
        let Some(pairs) = pairs.filter(|_| fields.len() == tokens.len()) else { return Ok(()) };
        let law = match pairs[..] {
            [(Operand::Number(ref left), Operand::Number(ref right))] => Law::Compare(Comparison {
                left: left.clone(),
                relation: Relation::Differs,
                right: right.clone(),
            }),
            _ => Law::Differ(pairs),
        };
        self.add_rule(law, line.at, format!("a record does not start with the line '{closing}'"))
    }

    /// An unwritten count is at least 1, unless a rule of its own lets it be 0. A padded integer has
    /// all the values that its digits allow, and no rule may allow more.
    pub(super) fn set_default_limits(&mut self) -> Result<(), Fault> {
        let is_bounded_by_default = |&var: &VarId| {
            let own = &self.model.vars[var];
            own.role == Role::Unwritten || own.padding > 0
        };
        for var in self.model.fields().filter(is_bounded_by_default).collect::<Vec<_>>() {
            let stated = bounds::stated(&self.model, |rule| rule.vars == [var])?[var];
            let own = &mut self.model.vars[var];
            if own.role == Role::Unwritten {
                own.limits = Interval::at_least((stated.lo != 0).into());
                continue;
            }
            own.limits = Interval::new(0, 10_i128.pow(own.padding as u32) - 1);
            let is_outside = |end: i128| end.abs() < bounds::MAX_VALUE && !own.limits.contains(end);
            if is_outside(stated.lo) || is_outside(stated.hi) {
                let (name, digits) = (&own.name, own.padding);
                return fault(
                    own.at,
                    format!(
                        "`{name}` has bounds beyond its {digits} digits; `digits` gives the exact number, with no sign"
                    ),
                );
            }
        }
        Ok(())
    }
}

/// Refuses a layout that two different cases could be written alike in. It needs the fields' limits.
pub(super) fn refuse_unreadable(model: &Model, nodes: &[Node]) -> Result<(), Fault> {
    for node in nodes {
        let line = match node {
            Node::Line(line) => line,
            Node::Repeat { body, ending, .. } => {
                if let Some(ending) = ending.as_ref().filter(|_| !starts_with_text(model, body)) {
                    let why = "with `until`, a record starts with a line that is never empty";
                    return fault(model.vars[ending.count].at, why);
                }
                refuse_unreadable(model, body)?;
                continue;
            }
        };
        let mut fields = line.kinds.iter().flatten();
        if let Some(var) = fields.find_map(|field| unclear_part(model, field.parts())) {
            let hint = "put text after it that it cannot hold, or fix its length, as by `digits`";
            return fault(var.at, format!("where does `{}` end? To say so, {hint}", var.name));
        }
        if matches!(line.kinds[0][..], [Field::Length(count), _] if model.vars[count].limits.lo == 0)
        {
            return fault(
                line.at,
                "a line of only `a[]` has at least one field, for readers skip blank lines",
            );
        }
    }
    Ok(())
}

fn starts_with_text(model: &Model, nodes: &[Node]) -> bool {
    let limits = model.limits();
    let is_filled = |scope: usize| model.scopes[scope].count.range(&limits).lo > 0;
    match &nodes[0] {
        Node::Line(line) => line.kinds[0].iter().any(|field| match *field {
            Field::Array(var) => is_filled(model.vars[var].scope),
            Field::Length(_) => false,
            _ => true,
        }),
        Node::Repeat { scope, body, ending, .. } => {
            ending.is_some() || (is_filled(*scope) && starts_with_text(model, body))
        }
    }
}
