//! From values to exact input.

use super::data::Data;
use super::domain::Domain;
use super::model::{Field, LayoutLine, Model, Node, VarId};

impl Data {
    pub(crate) fn write(&self, model: &Model) -> String {
        let mut out = Vec::with_capacity(self.cells() * 4);
        self.write_nodes(model, &model.layout, 0, &mut out);
        String::from_utf8(out).expect("alphabets and literals are ASCII")
    }

    fn write_nodes(&self, model: &Model, nodes: &[Node], row: usize, out: &mut Vec<u8>) {
        for node in nodes {
            match node {
                Node::Line(line) => self.write_line(model, line, row, out),
                Node::Repeat { scope, body, ending, .. } => {
                    self.under(*scope, row).for_each(|row| self.write_nodes(model, body, row, out));
                    if let Some(closing) = ending.as_ref().and_then(|it| it.closing.as_ref()) {
                        out.extend(closing.bytes().chain([b'\n']));
                    }
                }
            }
        }
    }

    pub(super) fn write_line(
        &self,
        model: &Model,
        line: &LayoutLine,
        row: usize,
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        let kind = line.kind.map_or(0, |kind| self.columns[kind].values[row] as usize);
        for field in &line.kinds[kind] {
            self.write_field(model, field, row, out);
        }
        out.truncate(start.max(out.len().saturating_sub(1)));
        out.push(b'\n');
    }

    /// With a space after each value.
    fn write_field(&self, model: &Model, field: &Field, row: usize, out: &mut Vec<u8>) {
        match *field {
            Field::Literal(ref text) => out.extend(text.bytes().chain([b' '])),
            Field::Single(var) => self.write_value(model, var, row, out),
            Field::Array(var) => {
                for row in self.under(model.vars[var].scope, row) {
                    self.write_value(model, var, row, out);
                }
            }
            Field::Length(_) => {}
            Field::Template(ref parts) => {
                for part in parts {
                    self.write_field(model, part, row, out);
                    out.pop();
                }
                out.push(b' ');
            }
        }
    }

    #[inline]
    fn write_value(&self, model: &Model, var: VarId, row: usize, out: &mut Vec<u8>) {
        let (own, column) = (&model.vars[var], &self.columns[var]);
        if own.padding > 0 {
            let digits = column.values[row].checked_ilog10().map_or(1, |it| it as usize + 1);
            out.extend(std::iter::repeat_n(b'0', own.padding.saturating_sub(digits)));
        }
        match &own.domain {
            Domain::Word(_) => out.extend_from_slice(column.word(row)),
            domain => domain.write(column.values[row], out),
        }
        out.push(b' ');
    }
}
