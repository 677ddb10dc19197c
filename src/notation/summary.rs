//! How a description was read, in words.

use super::Format;
use super::domain::{Domain, alphabet_spelling, in_quotes};
use super::model::{Field, Law, Model, Node, Var, VarId};
use crate::input::counted;

impl Format {
    /// Each rule with one spelling, its constants worked out and its grouping shown.
    pub(crate) fn rule_readings(&self) -> &[String] {
        &self.model.readings
    }

    pub(crate) fn layout_reading(&self) -> Vec<String> {
        let mut lines = Vec::new();
        layout(&self.model, &self.model.layout, "", &mut lines);
        lines
    }

    /// Each field's name, and the values that it can have.
    pub(crate) fn field_readings(&self) -> Vec<[String; 2]> {
        let reading = |var: VarId| {
            let (own, mut laws) = (&self.model.vars[var], self.model.laws());
            let is_long = laws.any(|law| matches!(law, Law::LongInteger(it) if it.var == var));
            let as_long = || format!("an integer of up to {} characters", own.limits.hi);
            [own.name.clone(), if is_long { as_long() } else { values(own) }]
        };
        self.model.fields().map(reading).collect()
    }
}

fn layout(model: &Model, nodes: &[Node], indent: &str, lines: &mut Vec<String>) {
    for node in nodes {
        match node {
            Node::Line(line) => {
                let kinds = line.kinds.iter().map(|kind| {
                    kind.iter().filter_map(|it| field(model, it)).collect::<Vec<_>>().join(" ")
                });
                lines.push(format!("{indent}{}", kinds.collect::<Vec<_>>().join(" or ")));
            }
            Node::Repeat { scope, body, ending, .. } => {
                let noun = if *scope == model.test { "tests" } else { "times" };
                let count = &model.scopes[*scope].spelling;
                // An unnamed count is described in words.
                let count = if ending.is_some() && count.contains(' ') {
                    String::new()
                } else {
                    format!("{count} ")
                };
                let until = ending.as_ref().map_or(String::new(), |it| {
                    format!(" until {}", it.closing.as_deref().map_or("EOF".to_owned(), in_quotes))
                });
                lines.push(format!("{indent}{count}{noun}{until}:"));
                layout(model, body, &format!("{indent}    "), lines);
            }
        }
    }
}

fn field(model: &Model, field: &Field) -> Option<String> {
    Some(match *field {
        Field::Literal(ref text) => in_quotes(text),
        Field::Single(var) => model.vars[var].name.clone(),
        Field::Array(var) => {
            format!("{}[{}]", model.vars[var].name, model.scopes[model.vars[var].scope].spelling)
        }
        Field::Length(_) => return None,
        Field::Template(ref parts) => template(model, parts),
    })
}

pub(super) fn template(model: &Model, parts: &[Field]) -> String {
    let part = |part: &Field| match part {
        Field::Literal(text) => text.clone(),
        _ => format!("{{{}}}", field(model, part).unwrap_or_default()),
    };
    format!("`{}`", parts.iter().map(part).collect::<String>())
}

fn values(var: &Var) -> String {
    let [lo, hi] = [var.limits.lo, var.limits.hi].map(|end| var.domain.spelling(end));
    match &var.domain {
        _ if var.is_unbounded() => format!("any count from {lo} on, drawn up to {}", var.range.hi),
        Domain::Integer => format!("an integer from {lo} to {hi}"),
        Domain::Decimal { digits, is_padded } => {
            let (most, digits) =
                (if *is_padded { "" } else { "at most " }, counted(*digits as usize, "digit"));
            format!("a decimal from {lo} to {hi}, with {most}{digits} after the point")
        }
        Domain::Word(letters) => {
            format!("a word of {lo} to {hi} characters of {}", alphabet_spelling(letters))
        }
        Domain::Set(set) => format!("one of {}", set.spelling()),
    }
}

/// The literal fields of a layout. A word that equals one may be taken for it.
pub(super) fn literals(nodes: &[Node]) -> Vec<String> {
    let text =
        |field: &Field| if let Field::Literal(text) = field { Some(text.clone()) } else { None };
    let of = |node: &Node| match node {
        Node::Line(line) => line.kinds.iter().flatten().filter_map(text).collect(),
        Node::Repeat { body, .. } => literals(body),
    };
    nodes.iter().flat_map(of).collect()
}
