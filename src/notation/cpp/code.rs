//! Lines of C++, and the C++ for a model's names, expressions and loops.

use crate::input::visible;
use crate::notation::expr::{Comparison, Expr, Operator, Relation};
use crate::notation::model::{Model, Presence, ROOT, Role, ScopeId, VarId};

/// The words of two letters that C++ or the library has taken. A longer name gets a `_`, since there are many.
const TAKEN: [&str; 4] = ["do", "if", "in", "or"];

pub(super) struct Code<'a> {
    pub(super) model: &'a Model,
    names: Vec<String>,
    /// The index of a loop at each depth.
    indices: Vec<String>,
    text: String,
    depth: usize,
}

/// A string literal.
pub(super) fn text(text: &str) -> String {
    let escaped = visible(text).replace('\\', "\\\\").replace('"', "\\\"");
    // Two question marks may start a trigraph.
    format!("\"{}\"", escaped.replace("??", "?\\?").replace("??", "?\\?"))
}

pub(super) fn letters(letters: &[u8]) -> String {
    text(&String::from_utf8_lossy(letters))
}

/// A backslash at its end would join the next line to it.
pub(super) fn comment(words: &str) -> String {
    let line = format!("// {}", visible(&words.replace('\t', "    "))).trim_end().to_owned();
    if line.ends_with('\\') || line.ends_with("??/") { line + " //" } else { line }
}

pub(super) fn number(value: i128) -> String {
    if value.unsigned_abs() <= i64::MAX as u128 {
        value.to_string()
    } else {
        format!("integer(\"{value}\")")
    }
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", Vec::from_iter(items).join(", "))
}

impl<'a> Code<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut names = Vec::<String>::new();
        let unique = |wanted: String, names: &[String]| {
            let mut numbered =
                (1..).map(|it| if it == 1 { wanted.clone() } else { format!("{wanted}{it}") });
            numbered.find(|it| !names.contains(it)).unwrap_or_default()
        };
        for var in &model.vars {
            let plain = var.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let plain = plain.trim_matches('_');
            let wanted = match plain.len() {
                _ if !var.is_field() => String::new(),
                _ if !plain.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                    format!("field{plain}_")
                }
                1 | 2 if !TAKEN.contains(&plain) => plain.to_owned(),
                _ => format!("{plain}_"),
            };
            names.push(if var.is_field() { unique(wanted, &names) } else { wanted });
        }
        let mut indices = Vec::new();
        for letter in ["i", "j", "k"].into_iter().cycle().take(model.scopes.len()) {
            indices.push(unique(letter.to_owned(), &[&names[..], &indices].concat()));
        }
        Self { model, names, indices, text: String::new(), depth: 0 }
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    pub(super) fn line(&mut self, line: &str) {
        self.text += format!("{}{line}", "    ".repeat(self.depth)).trim_end();
        self.text.push('\n');
    }

    pub(super) fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.line(format!("{head} {{").trim_start());
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    pub(super) fn is_word(&self, var: VarId) -> bool {
        self.model.vars[var].domain.letters().is_some()
    }

    pub(super) fn type_of(&self, var: VarId) -> &'static str {
        if self.is_word(var) { "string" } else { "Int" }
    }

    pub(super) fn declare_fields(&mut self) {
        let mut groups = Vec::<(String, Vec<&str>)>::new();
        for var in self.model.fields() {
            let depth = self.depth_of(self.model.vars[var].scope);
            let own =
                format!("{}{}{}", "Rows<".repeat(depth), self.type_of(var), ">".repeat(depth));
            match groups.iter_mut().find(|it| it.0 == own) {
                Some((_, names)) => names.push(&self.names[var]),
                None => groups.push((own, vec![&self.names[var]])),
            }
        }
        let lines = Vec::from_iter(
            groups.iter().map(|(own, names)| format!("{own} {};", names.join(", "))),
        );
        lines.iter().for_each(|it| self.line(it));
        self.line("");
    }

    fn depth_of(&self, scope: ScopeId) -> usize {
        self.model.path(scope, ROOT).count()
    }

    pub(super) fn index(&self, scope: ScopeId) -> &str {
        &self.indices[self.depth_of(scope) - 1]
    }

    /// What a field holds within the current row of a scope.
    fn within(&self, var: VarId, scope: ScopeId) -> String {
        self.indices[..self.depth_of(scope)]
            .iter()
            .fold(self.names[var].clone(), |text, it| format!("{text}[{it}]"))
    }

    /// Its number or its word in the current rows.
    pub(super) fn cell(&self, var: VarId) -> String {
        let (scope, role) = (self.model.vars[var].scope, self.model.vars[var].role);
        let other_row =
            |of, row: &str| format!("{}[{row}]", self.within(of, self.model.scopes[scope].parent));
        match role {
            Role::Position if scope == ROOT => "Int(1)".to_owned(),
            Role::Position => format!("Int({} + 1)", self.index(scope)),
            Role::Previous(of) | Role::First(of) if scope == ROOT => self.cell(of),
            Role::Previous(of) => other_row(of, &format!("previous({})", self.index(scope))),
            Role::First(of) => other_row(of, "0"),
            Role::Total(of) => format!("total({})", self.within(of, scope)),
            Role::Tally { of, value } => {
                format!("occurrences({}, {})", self.within(of, scope), number(value))
            }
            _ => self.within(var, scope),
        }
    }

    /// A word stands for its length.
    pub(super) fn value(&self, var: VarId) -> String {
        let own = &self.model.vars[var];
        let is_word = self.is_word(own.role.source().unwrap_or(var))
            && !matches!(own.role, Role::Total(_) | Role::Tally { .. });
        if is_word { format!("length({})", self.cell(var)) } else { self.cell(var) }
    }

    pub(super) fn expr(&self, expr: &Expr) -> String {
        self.operand(expr, 0)
    }

    /// In parentheses, if it binds less tightly than `least`.
    fn operand(&self, expr: &Expr, least: u8) -> String {
        let (operator, left, right) = match expr {
            Expr::Constant(value) if *value < 0 && least > 0 => {
                return format!("({})", number(*value));
            }
            Expr::Constant(value) => return number(*value),
            Expr::Var(var) => return self.value(*var),
            Expr::Abs(inner) => return format!("absolute({})", self.expr(inner)),
            Expr::Binary(operator, left, right) => (operator, left, right),
        };
        let call = |name: &str| format!("{name}({}, {})", self.expr(left), self.expr(right));
        let (sign, binding) = match operator {
            Operator::Add => ('+', 1),
            Operator::Subtract => ('-', 1),
            Operator::Multiply => ('*', 2),
            Operator::Divide => return call("floor_divide"),
            Operator::Power => return call("power"),
            Operator::Min => return call("lesser"),
            Operator::Max => return call("greater"),
        };
        let text =
            format!("{} {sign} {}", self.operand(left, binding), self.operand(right, binding + 1));
        if binding < least { format!("({text})") } else { text }
    }

    /// That all of them hold.
    pub(super) fn all(&self, comparisons: &[Comparison]) -> String {
        let one = |Comparison { left, relation, right }: &Comparison| {
            let sign = match relation {
                Relation::Less => "<",
                Relation::AtMost => "<=",
                Relation::Equal => "==",
                Relation::Differs => "!=",
            };
            format!("{} {sign} {}", self.expr(left), self.expr(right))
        };
        if comparisons.is_empty() {
            "true".to_owned()
        } else {
            Vec::from_iter(comparisons.iter().map(one)).join(" && ")
        }
    }

    /// That the current line is of one of these kinds.
    fn is_of_kinds(&self, presence: Presence) -> String {
        let kinds = (0..64).filter(|&kind| presence.has(kind));
        Vec::from_iter(kinds.map(|kind| format!("{} == {kind}", self.cell(presence.kind))))
            .join(" || ")
    }

    /// A loop over the rows of one repetition.
    pub(super) fn for_rows(&mut self, scope: ScopeId, body: impl FnOnce(&mut Self)) {
        let (own, index) = (&self.model.scopes[scope], self.index(scope));
        let count = format!("rows({})", self.expr(&own.count));
        let count = own
            .presence
            .map_or(count.clone(), |it| format!("({} ? {count} : 0)", self.is_of_kinds(it)));
        self.block(&format!("for (size_t {index} = 0; {index} < {count}; {index}++)"), body);
    }

    /// Loops over each row of `scope` within the current row of `outer`.
    pub(super) fn for_each_row(
        &mut self,
        scope: ScopeId,
        outer: ScopeId,
        body: &mut dyn FnMut(&mut Self),
    ) {
        match self.model.path(scope, outer).last() {
            Some(next) => self.for_rows(next, |code| code.for_each_row(scope, next, body)),
            None => body(self),
        }
    }

    /// The statements, for the rows in which all of these fields stand.
    pub(super) fn where_present(&mut self, vars: &[VarId], statements: &[String]) {
        let optional = vars.iter().filter(|&&var| self.model.vars[var].presence.is_some());
        let tests = Vec::from_iter(optional.map(|&var| format!("{}.exists()", self.value(var))));
        let write = |code: &mut Self| statements.iter().for_each(|it| code.line(it));
        if tests.is_empty() {
            write(self)
        } else {
            self.block(&format!("if ({})", tests.join(" && ")), write)
        }
    }
}
