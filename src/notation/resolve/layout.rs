//! From layout lines to fields and scopes.

use super::Resolver;
use super::TermContext;
use crate::notation::domain::{Domain, Set};
use crate::notation::expr::Expr;
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::Interval;
use crate::notation::model::{
    Ending, Field, LayoutLine, Node, Presence, ROOT, Role, Scope, ScopeId, Var, VarId,
};
use crate::notation::syntax::{Count, Entry, EntryShape, Layout, Term};

const MAX_KINDS: usize = 64;

impl Resolver<'_> {
    pub(super) fn nodes(&mut self, layout: &[Layout], scope: ScopeId) -> Result<Vec<Node>, Fault> {
        let mut nodes = Vec::new();
        for (position, item) in layout.iter().enumerate() {
            let (count, body, is_tests) = match item {
                Layout::Line(at, kinds) => {
                    nodes.push(self.line(*at, kinds, scope)?);
                    continue;
                }
                Layout::Tests(count, body) => (count, body, true),
                Layout::Repeat(count, body) => (count, body, false),
            };
            if let (Count::Written(count), true) = (count, is_tests) {
                let shape = EntryShape::Single(count.name().unwrap_or_default().to_owned());
                nodes.push(self.line(count.at, &[vec![Entry { at: count.at, shape }]], scope)?);
            }
            let (inner, first, ending) = match count {
                Count::Written(count) => {
                    let first = self.model.vars.len();
                    (self.scope(count, scope, None)?, first, None)
                }
                Count::Until { at, name, closing } => {
                    if closing.is_none() && (scope != ROOT || position + 1 < layout.len()) {
                        return fault(
                            *at,
                            "nothing follows `until EOF`, so it stands last and in no block or test",
                        );
                    }
                    let noun =
                        if is_tests { "the number of tests" } else { "the number of records" };
                    let count = match name {
                        Some(name) => {
                            self.field(name, *at, (Role::Unwritten, scope), usize::MAX)?
                        }
                        None => self.add_var(noun.to_owned(), *at, scope, Role::Unwritten)?,
                    };
                    let ending = Ending { count, closing: closing.clone() };
                    (self.unwritten_scope(count, None)?, count + 1, Some(ending))
                }
            };
            if is_tests {
                self.model.test = inner;
            }
            self.unfinished.extend(ending.as_ref().map(|it| it.count));
            let body = self.nodes(body, inner)?;
            if let Some(ending) = &ending {
                self.unfinished.pop();
                self.differ_from_closing(&body, ending)?;
            }
            let declared = first..self.model.vars.len();
            nodes.push(Node::Repeat { scope: inner, body, declared, ending });
        }
        Ok(nodes)
    }

    fn unwritten_scope(
        &mut self,
        count: VarId,
        presence: Option<Presence>,
    ) -> Result<ScopeId, Fault> {
        let own = self.model.vars[count].clone();
        if own.domain != Domain::Integer || own.padding > 0 {
            return fault(
                own.at,
                format!("`{}` is a count, so it has bounds and no set or digits", own.name),
            );
        }
        self.scope_of(Expr::Var(count), own.name, own.scope, presence, own.at)
    }

    /// The scope that repeats so often within `parent`.
    fn scope(
        &mut self,
        count: &Term,
        parent: ScopeId,
        presence: Option<Presence>,
    ) -> Result<ScopeId, Fault> {
        let has_position = count.has(&|form| self.names.is_position(form));
        let position = if has_position { self.position(parent, count.at)? } else { None };
        let expr = self.integer(count, &TermContext { position, is_count: true, line: None })?;
        for var in expr.vars() {
            let own = &self.model.vars[var];
            let stands_here = own.presence.is_none_or(|theirs| {
                presence.is_some_and(|it| it.kind == theirs.kind && it.kinds & !theirs.kinds == 0)
            });
            if !self.model.encloses(own.scope, parent)
                || !stands_here
                || self.unfinished.contains(&var)
            {
                return fault(
                    count.at,
                    format!("`{}` has no single value where this count is needed", own.name),
                );
            }
        }
        if expr.constant().is_some_and(|count| count < 0) {
            return fault(count.at, "a count is not negative");
        }
        let spelling = self.reading(count);
        self.scope_of(expr, spelling, parent, presence, count.at)
    }

    fn scope_of(
        &mut self,
        expr: Expr,
        spelling: String,
        parent: ScopeId,
        presence: Option<Presence>,
        at: usize,
    ) -> Result<ScopeId, Fault> {
        let is_same = |scope: &Scope| {
            (scope.parent, &scope.count, scope.presence) == (parent, &expr, presence)
        };
        if let Some(known) = self.model.scopes.iter().skip(1).position(is_same) {
            return Ok(known + 1);
        }
        let scope = self.model.scopes.len();
        let position = self.add_var("i".to_owned(), at, scope, Role::Position)?;
        self.model.vars[position].limits = Interval::at_least(1);
        self.model.scopes.push(Scope { parent, count: expr, spelling, presence, position });
        Ok(scope)
    }

    /// What `i` is within `scope`, if that repeats.
    pub(super) fn position(&self, scope: ScopeId, at: usize) -> Result<Option<Expr>, Fault> {
        match self.model.path(scope, self.model.test).count() {
            0 => Ok(None),
            1 => Ok(Some(Expr::Var(self.model.scopes[scope].position))),
            _ => {
                fault(at, "is `i` the row or the column? Say so by subscripts, as in `a_{i,j} ≤ i`")
            }
        }
    }

    fn line(&mut self, at: usize, kinds: &[Vec<Entry>], scope: ScopeId) -> Result<Node, Fault> {
        if let [Entry { at, shape: EntryShape::Single(name) }, _, ..] = &kinds[0][..]
            && self.declared.contains_key(name)
        {
            let hint = "give each field a name of its own, or leave a guarantee to a `transform`";
            return fault(
                *at,
                format!("this is no rule, and as a layout line it declares `{name}` again; {hint}"),
            );
        }
        let first = self.model.vars.len();
        let kind = if kinds.len() > 1 { Some(self.kind(at, kinds, scope)?) } else { None };
        let presence = |name: &str| {
            let has =
                |entries: &Vec<Entry>| entries.iter().flat_map(Entry::names).any(|it| it.0 == name);
            let bits =
                kinds.iter().rev().fold(0, |bits, entries| bits << 1 | u64::from(has(entries)));
            kind.filter(|_| !kinds.iter().all(has)).map(|kind| Presence { kind, kinds: bits })
        };
        let mut line = LayoutLine { at, scope, kind, kinds: Vec::new(), vars: Vec::new() };
        for entries in kinds {
            let mut fields = Vec::new();
            for entry in entries {
                self.add_entry(entry, &mut fields, (scope, first), &presence)?;
            }
            self.refuse_unclear_fields(&fields)?;
            line.kinds.push(fields);
        }
        line.vars = self.model.fields().filter(|&var| var >= first).collect();
        self.lines.push(line.clone());
        Ok(Node::Line(line))
    }

    /// Adds to the fields of a line in `scope`, whose own variables start at `first`.
    fn add_entry(
        &mut self,
        entry: &Entry,
        fields: &mut Vec<Field>,
        (scope, first): (ScopeId, VarId),
        presence: &dyn Fn(&str) -> Option<Presence>,
    ) -> Result<(), Fault> {
        let (name, role, own_scope) = match &entry.shape {
            EntryShape::Literal(text) => {
                fields.push(Field::Literal(text.clone()));
                return Ok(());
            }
            EntryShape::Template(parts) => {
                let start = fields.len();
                for part in parts {
                    self.add_entry(part, fields, (scope, first), presence)?;
                }
                let parts = fields.split_off(start);
                fields.push(Field::Template(parts));
                return Ok(());
            }
            EntryShape::Single(name) => (name, Role::Single, scope),
            EntryShape::OpenArray(name) => {
                let count =
                    self.field(&format!("len({name})"), entry.at, (Role::Unwritten, scope), first)?;
                self.model.vars[count].presence = presence(name);
                fields.push(Field::Length(count));
                (name, Role::Element, self.unwritten_scope(count, presence(name))?)
            }
            EntryShape::Array { name, count, is_ranged, first_index } => {
                if !is_ranged && count.has(&|form| self.names.is_position(form)) {
                    let hint = format!("write `{name}` for one, or `{name}[1..i]` for i fields");
                    return fault(
                        entry.at,
                        format!("is this a single field or a triangle? To say which, {hint}"),
                    );
                }
                let inner = self.scope(count, scope, presence(name))?;
                let is_ahead = |&var: &VarId| {
                    var >= first && self.model.vars[var].is_field() && !has_var(fields, var)
                };
                if self.model.scopes[inner].count.vars().iter().any(is_ahead) {
                    return fault(count.at, "a count cannot depend on a field that comes later");
                }
                self.first_indices.extend(first_index.map(|index| (name.clone(), index)));
                (name, Role::Element, inner)
            }
        };
        let var = self.field(name, entry.at, (role, own_scope), first)?;
        self.model.vars[var].presence = presence(name);
        if has_var(fields, var) {
            return declared_twice(name, entry.at);
        }
        fields.push(if role == Role::Single { Field::Single(var) } else { Field::Array(var) });
        Ok(())
    }

    /// Refuses a line on which it would not show where a field ends.
    fn refuse_unclear_fields(&self, fields: &[Field]) -> Result<(), Fault> {
        let open = fields.iter().position(|it| matches!(it, Field::Length(_)));
        for (position, field) in fields.iter().enumerate() {
            for part in field.parts() {
                let (Field::Single(var) | Field::Array(var)) = *part else { continue };
                let Var { name, at, domain, .. } = &self.model.vars[var];
                let is_last = *field == Field::Single(var) && position + 1 == fields.len();
                if domain.has_space() && (!is_last || open.is_some()) {
                    return fault(
                        *at,
                        format!("`{name}` may hold spaces, so it is one field that ends its line"),
                    );
                }
                if *field == Field::Array(var) && open.is_some_and(|open| position > open + 1) {
                    return fault(
                        *at,
                        format!("where does `{name}` start? No array follows one with `[]`"),
                    );
                }
            }
        }
        Ok(())
    }

    /// A new field, or one that another kind of this line, from `first` on, has declared alike.
    fn field(
        &mut self,
        name: &str,
        at: usize,
        (role, scope): (Role, ScopeId),
        first: VarId,
    ) -> Result<VarId, Fault> {
        if let Some(&var) = self.declared.get(name) {
            let own = &self.model.vars[var];
            return if var >= first && (own.role, own.scope) == (role, scope) {
                Ok(var)
            } else {
                declared_twice(name, at)
            };
        }
        let var = self.add_var(name.to_owned(), at, scope, role)?;
        self.declared.insert(name.to_owned(), var);
        if let Some(domain) = self.domains.get(name) {
            self.set_domain(var, domain.clone());
        }
        self.model.vars[var].padding = self.paddings.get(name).copied().unwrap_or(0);
        Ok(var)
    }

    fn kind(&mut self, at: usize, kinds: &[Vec<Entry>], scope: ScopeId) -> Result<VarId, Fault> {
        let mut words = Vec::new();
        for first in kinds.iter().map(|entries| &entries[0]) {
            match &first.shape {
                _ if words.len() == MAX_KINDS => {
                    return fault(first.at, format!("a line has at most {MAX_KINDS} kinds"));
                }
                EntryShape::Literal(text) if !words.contains(text) => words.push(text.clone()),
                _ => {
                    return fault(
                        first.at,
                        "each kind starts with a literal of its own, as in `1 l r or 2 k`",
                    );
                }
            }
        }
        let kind = self.add_var("kind".to_owned(), at, scope, Role::Kind)?;
        self.set_domain(kind, Domain::Set(Set::new(Vec::new(), words)));
        Ok(kind)
    }

    fn set_domain(&mut self, var: VarId, domain: Domain) {
        self.model.vars[var].limits = match &domain {
            Domain::Word(_) => Interval::at_least(1),
            Domain::Set(set) => set.hull(),
            _ => Interval::ALL,
        };
        self.model.vars[var].domain = domain;
    }

    pub(super) fn line_at(&self, at: Option<usize>) -> Option<&LayoutLine> {
        self.lines.iter().find(|line| Some(line.at) == at)
    }

    /// The scope of one test, or the root for what stands before the tests.
    pub(super) fn test_of(&self, scope: ScopeId) -> ScopeId {
        if self.model.encloses(self.model.test, scope) { self.model.test } else { ROOT }
    }
}

fn has_var(fields: &[Field], var: VarId) -> bool {
    let is_it = |part: &Field| matches!(*part, Field::Single(it) | Field::Array(it) | Field::Length(it) if it == var);
    fields.iter().flat_map(Field::parts).any(is_it)
}

fn declared_twice<T>(name: &str, at: usize) -> Result<T, Fault> {
    fault(at, format!("`{name}` is declared twice; give each field a name of its own"))
}
