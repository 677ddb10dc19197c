//! How a description was read, in words.

use super::Format;
use super::domain::{Domain, alphabet_spelling};
use super::model::{Field, Model, Node, Var};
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
        let fields = self.model.fields().map(|var| &self.model.vars[var]);
        fields.map(|var| [var.name.clone(), values(var)]).collect()
    }
}

fn layout(model: &Model, nodes: &[Node], indent: &str, lines: &mut Vec<String>) {
    let field = |field: &Field| match *field {
        Field::Literal(ref text) => super::domain::in_quotes(text),
        Field::Single(var) => model.vars[var].name.clone(),
        Field::Array(var) => {
            format!("{}[{}]", model.vars[var].name, model.scopes[model.vars[var].scope].spelling)
        }
    };
    for node in nodes {
        match node {
            Node::Line(line) => {
                let kinds = line
                    .kinds
                    .iter()
                    .map(|kind| kind.iter().map(field).collect::<Vec<_>>().join(" "));
                lines.push(format!("{indent}{}", kinds.collect::<Vec<_>>().join(" or ")));
            }
            Node::Repeat { scope, body, .. } => {
                let noun = if *scope == model.test { "tests" } else { "times" };
                lines.push(format!("{indent}{} {noun}:", model.scopes[*scope].spelling));
                layout(model, body, &format!("{indent}    "), lines);
            }
        }
    }
}

fn values(var: &Var) -> String {
    let [lo, hi] = [var.limits.lo, var.limits.hi].map(|end| var.domain.spelling(end));
    match &var.domain {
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
