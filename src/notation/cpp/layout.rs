//! The C++ that reads the layout, and holds each field to its limits.

use super::code::{Code, letters, list, number, text};
use crate::notation::domain::{Domain, Set};
use crate::notation::interval::Interval;
use crate::notation::model::{Ending, Field, LayoutLine, Node, ScopeId, Var, VarId};

fn words(set: &Set) -> String {
    list(set.words.iter().map(|it| text(it)))
}

/// The text of one field among the parts of a template.
fn part_of(own: &Var) -> String {
    match &own.domain {
        Domain::Integer if own.padding > 0 => {
            format!("parts.letters(\"0123456789\", {})", own.padding)
        }
        Domain::Integer => "parts.number()".to_owned(),
        Domain::Decimal { .. } => "parts.number(true)".to_owned(),
        Domain::Word(all) if own.limits.lo == own.limits.hi => {
            format!("parts.letters({}, {})", letters(all), own.limits.hi)
        }
        Domain::Word(all) => format!("parts.letters({})", letters(all)),
        Domain::Set(set) => format!("parts.longest({}, {})", words(set), set.has_numbers()),
    }
}

impl Code<'_> {
    pub(super) fn read_nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(line) => self.read_line(line),
                Node::Repeat { scope, body, ending: Some(ending), .. } => {
                    self.read_until(*scope, body, ending)
                }
                Node::Repeat { scope, body, .. } => {
                    self.for_rows(*scope, |code| code.read_nodes(body))
                }
            }
        }
    }

    fn read_until(&mut self, scope: ScopeId, body: &[Node], ending: &Ending) {
        let (index, count) = (self.index(scope).to_owned(), self.cell(ending.count));
        let is_over = match &ending.closing {
            Some(line) => format!(
                "closes({})",
                list(line.split(' ').map(text)).replacen('{', "vector<string>{", 1)
            ),
            None => "in.is_at_end()".to_owned(),
        };
        self.line(&format!("{count} = 0;"));
        self.block(&format!("for (size_t {index} = 0; !{is_over}; {count} = ++{index})"), |code| {
            code.read_nodes(body)
        });
        self.keep(ending.count, &count);
    }

    fn read_line(&mut self, line: &LayoutLine) {
        match line.kind {
            None => self.read_fields(&line.kinds[0]),
            Some(var) => {
                self.read_value(var, "in.field()");
                for (kind, fields) in line.kinds.iter().enumerate().filter(|it| it.1.len() > 1) {
                    self.block(&format!("if ({} == {kind})", self.cell(var)), |code| {
                        code.read_fields(&fields[1..])
                    });
                }
            }
        }
        self.line("in.end_line();");
    }

    fn read_fields(&mut self, fields: &[Field]) {
        let model = self.model;
        let whole = |var: VarId| {
            if model.vars[var].domain.has_space() { "in.field(\"\\n\")" } else { "in.field()" }
        };
        for (position, field) in fields.iter().enumerate() {
            match *field {
                Field::Literal(ref literal) => self.line(&format!("literal({});", text(literal))),
                Field::Single(var) => self.read_value(var, whole(var)),
                Field::Array(var) => {
                    self.for_rows(model.vars[var].scope, |code| code.read_value(var, whole(var)))
                }
                Field::Length(var) => match fields.len() - position - 2 {
                    0 => self.keep(var, "fields_left().size()"),
                    after => self.keep(var, &format!("Int(fields_left().size()) - {after}")),
                },
                Field::Template(ref parts) => self.block("", |code| code.read_parts(parts)),
            }
        }
    }

    fn read_parts(&mut self, parts: &[Field]) {
        self.line("Parts parts;");
        for part in parts {
            match *part {
                Field::Single(var) => self.read_value(var, &part_of(&self.model.vars[var])),
                Field::Literal(ref literal) => {
                    self.line(&format!("parts.skip({});", text(literal)))
                }
                _ => {}
            }
        }
        self.line("parts.end();");
    }

    fn read_value(&mut self, var: VarId, token: &str) {
        let own = &self.model.vars[var];
        let value = match &own.domain {
            Domain::Integer if own.padding > 0 => format!("padded({token}, {})", own.padding),
            Domain::Integer => format!("integer({token})"),
            Domain::Decimal { digits, is_padded } => {
                format!("decimal({token}, {digits}, {is_padded})")
            }
            Domain::Word(all) => format!("{token}, {}", letters(all)),
            Domain::Set(set) => {
                let numbers =
                    set.ranges.iter().map(|it| it.meet(Interval::at_most(set.first_word - 1)));
                let ranges = list(
                    numbers.filter(|it| !it.is_empty()).map(|it| list([it.lo, it.hi].map(number))),
                );
                format!("member({token}, {ranges}, {}, {})", words(set), number(set.first_word))
            }
        };
        self.keep(var, &value);
    }

    fn keep(&mut self, var: VarId, value: &str) {
        let (own, check) =
            (&self.model.vars[var], if self.is_word(var) { "word" } else { "within" });
        let [least, most] = [own.limits.lo, own.limits.hi].map(number);
        self.line(&format!(
            "{} = {check}({}, {value}, {least}, {most});",
            self.cell(var),
            text(&own.name)
        ));
    }
}
