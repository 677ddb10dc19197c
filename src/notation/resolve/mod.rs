//! From a description as it was written to a model. Whatever could mean two things is refused.

mod ambiguity;
mod bounds;
mod chain;
mod conditions;
mod elements;
mod ellipses;
mod endings;
mod implied;
mod index_ranges;
mod layout;
mod letters;
mod long_integers;
mod names;
mod numbering;
mod rules;
mod structures;
mod terms;
mod totals;

use std::collections::HashMap;

use names::Names;

use super::domain::Domain;
use super::expr::Expr;
use super::fault::{Fault, fault};
use super::interval::Interval;
use super::model::{Law, LayoutLine, Model, ROOT, Role, Rule, Scope, ScopeId, Var, VarId};
use super::syntax::{COMMENT_OR_DIVISION, Claim, Document, Statement};

/// Lists multiply, so a short chain can stand for very many comparisons.
const MAX_RULES: usize = 1000;
const MAX_SUMS: usize = 32;
/// The fields, kinds, repetitions and tallies together.
const MAX_VARS: usize = 500;

struct Resolver<'a> {
    document: &'a Document,
    model: Model,
    names: Names,
    domains: HashMap<String, Domain>,
    /// How many digits each padded integer has.
    paddings: HashMap<String, usize>,
    /// The first subscript of each array that the layout lists.
    first_indices: HashMap<String, i128>,
    /// The least and the greatest value of each integer beyond 128 bits.
    long_integers: HashMap<String, [String; 2]>,
    /// The unwritten counts whose own records are being laid out.
    unfinished: Vec<VarId>,
    /// The names that the layout has declared so far.
    declared: HashMap<String, VarId>,
    /// In the comparison in hand, what each name of a certain element stands for, by its place.
    elements: HashMap<usize, VarId>,
    lines: Vec<LayoutLine>,
    /// Beside these fields, `i` starts at 2.
    parents: Vec<VarId>,
    /// Divisors and exponents, each with the least value that it may take, and its place.
    signed: Vec<(Expr, i128, usize)>,
    readings: Vec<(usize, String)>,
}

/// What a term's meaning depends on, beyond the names.
#[derive(Clone, Default)]
struct TermContext {
    /// What `i` stands for.
    position: Option<Expr>,
    /// In a count, `/` rounds down.
    is_count: bool,
    /// Where the layout line that `kind` would belong to starts.
    line: Option<usize>,
}

pub(crate) fn resolve(document: &Document) -> Result<Model, Fault> {
    resolve_with(document, |_| {})
}

/// With a change to its rules, before the fields' limits are worked out from them.
pub(super) fn resolve_with(
    document: &Document,
    change: impl FnOnce(&mut Model),
) -> Result<Model, Fault> {
    let mut resolver = Resolver::new(document, Names::of(&document.layout)?);
    resolver.refuse_doubts()?;
    let statements = || document.statements.iter();
    statements().try_for_each(|statement| resolver.domain(statement))?;
    resolver.find_long_integers()?;
    resolver.model.layout = resolver.nodes(&document.layout, ROOT)?;
    for statement in statements() {
        if let Claim::Property("parents", subject) = &statement.claim {
            resolver.parents.push(resolver.var(subject)?);
        }
    }
    resolver.bound_long_integers()?;
    let rules = resolver.rules()?;
    let statements = || rules.iter().copied();
    statements().try_for_each(|statement| resolver.refuse_ambiguous(statement))?;
    // Where a permutation starts depends on the bounds, and a path needs its graph. Both may stand anywhere.
    let mut ordered = rules.clone();
    ordered.sort_by_key(|it| {
        (!matches!(it.claim, Claim::Chain(_)), matches!(it.claim, Claim::Reach { .. }))
    });
    ordered.into_iter().try_for_each(|statement| resolver.statement(statement))?;
    statements().try_for_each(|statement| resolver.refuse_unmeetable_start(statement))?;

    resolver.set_default_limits()?;

    let Resolver { mut model, signed, mut readings, .. } = resolver;
    change(&mut model);
    bounds::settle(&mut model, &signed)?;
    structures::refuse_too_large(&model)?;
    endings::refuse_unreadable(&model, &model.layout)?;
    readings.sort_by_key(|&(at, _)| at);
    readings.dedup();
    let of_one_rule = |group: &[(usize, String)]| {
        group.iter().map(|it| it.1.as_str()).collect::<Vec<_>>().join("; ")
    };
    model.readings = readings.chunk_by(|a, b| a.0 == b.0).map(of_one_rule).collect();
    Ok(model)
}

pub(super) fn constant(term: &super::syntax::Term) -> Option<f64> {
    let fraction = Resolver::new(&Document::default(), Names::of(&[]).ok()?)
        .fraction(term, &TermContext::default())
        .ok()?;
    Some(fraction.top.constant()? as f64 / fraction.under.constant()? as f64)
}

impl<'a> Resolver<'a> {
    fn new(document: &'a Document, names: Names) -> Self {
        let root = Scope {
            parent: ROOT,
            count: Expr::Constant(1),
            spelling: String::new(),
            presence: None,
            position: 0,
        };
        let position =
            Var { limits: Interval::point(1), ..Var::new("i".to_owned(), 0, ROOT, Role::Position) };
        let model = Model {
            vars: vec![position],
            scopes: vec![root],
            layout: Vec::new(),
            test: ROOT,
            rules: Vec::new(),
            implied: Vec::new(),
            budgets: Vec::new(),
            readings: Vec::new(),
        };
        Self {
            document,
            model,
            names,
            domains: HashMap::new(),
            paddings: HashMap::new(),
            first_indices: HashMap::new(),
            long_integers: HashMap::new(),
            unfinished: Vec::new(),
            declared: HashMap::new(),
            elements: HashMap::new(),
            lines: Vec::new(),
            parents: Vec::new(),
            signed: Vec::new(),
            readings: Vec::new(),
        }
    }

    fn refuse_doubts(&self) -> Result<(), Fault> {
        let document = self.document;
        let is_known = |name: &String| self.names.split(name).is_some();
        if let Some((at, _)) =
            document.doubtful_comments.iter().find(|(_, names)| names.iter().all(is_known))
        {
            return fault(*at, COMMENT_OR_DIVISION);
        }
        match document.doubtful_numbers.first() {
            Some(&at) if self.names.has("e") || self.names.has("E") => {
                fault(at, "is `e` an exponent or the field? Write `10^-6`, or `2·e - 1`")
            }
            _ => Ok(()),
        }
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Fault> {
        match &statement.claim {
            Claim::Chain(chain)
                if chain.spelling("decimals").or(chain.spelling("digits")).is_none() =>
            {
                self.chain(statement, chain)
            }
            Claim::Either(chains) => self.either(statement, chains),
            Claim::Set { names, members } if self.is_of_expressions(members) => {
                names.iter().try_for_each(|name| self.set_of_expressions(statement, name, members))
            }
            Claim::Alphabet { names, letters } => self.certain_letters(names, letters),
            Claim::Chain(_) | Claim::Set { .. } => Ok(()),
            Claim::Convex { coordinates, is_clockwise } => self.convex(coordinates, *is_clockwise),
            Claim::Divides { divisor, multiple } => self.divides(statement, divisor, multiple),
            Claim::Power { subject, base } => self.power(subject, base),
            Claim::Reach { from, to } => self.reach(statement, from, to.as_ref()),
            Claim::Property("balanced", subject) => self.balanced(subject),
            Claim::Property(word, subject) => self.property(word, subject),
            Claim::AllDistinct(names) => self.all_distinct(names, statement.at),
            Claim::Graph { words, first, last } => {
                self.graph(statement, words, first.as_ref(), last)
            }
        }
    }

    fn add_var(
        &mut self,
        name: String,
        at: usize,
        scope: ScopeId,
        role: Role,
    ) -> Result<VarId, Fault> {
        if self.model.vars.len() == MAX_VARS {
            return fault(
                at,
                format!("a description has at most {MAX_VARS} fields, repetitions and counts"),
            );
        }
        self.model.vars.push(Var::new(name, at, scope, role));
        Ok(self.model.vars.len() - 1)
    }

    fn refuse_too_many(&self, more: usize, at: usize) -> Result<(), Fault> {
        let sums = self.model.laws().filter(|law| matches!(law, Law::Sum { .. })).count();
        if self.model.rules.len() + more > MAX_RULES || sums > MAX_SUMS {
            return fault(
                at,
                format!("a description has at most {MAX_RULES} comparisons and {MAX_SUMS} sums"),
            );
        }
        Ok(())
    }

    /// The innermost of these fields' scopes, which the others must enclose.
    fn deepest(&self, vars: &[VarId], at: usize) -> Result<ScopeId, Fault> {
        let model = &self.model;
        let depth = |&&var: &&VarId| model.path(model.vars[var].scope, ROOT).count();
        let Some(inner) = vars.iter().max_by_key(depth).map(|&var| &model.vars[var]) else {
            return Ok(ROOT);
        };
        match vars
            .iter()
            .map(|&var| &model.vars[var])
            .find(|it| !model.encloses(it.scope, inner.scope))
        {
            None => Ok(inner.scope),
            Some(other) => {
                let (a, b) = (&other.name, &inner.name);
                fault(
                    at,
                    format!(
                        "`{a}` and `{b}` pair by position, so they need the same count in the same block"
                    ),
                )
            }
        }
    }

    fn add_rule(&mut self, law: Law, at: usize, reading: String) -> Result<(), Fault> {
        self.refuse_too_many(1, at)?;
        let mut vars = law.vars();
        vars.extend(vars.clone().iter().filter_map(|&var| self.model.vars[var].role.source()));
        vars.sort_unstable();
        vars.dedup();
        let scope =
            if let Law::AllDistinct { over, .. } = law { over } else { self.deepest(&vars, at)? };
        let rule = Rule { law, scope, vars, at, reading: reading.clone() };
        self.refuse_misplaced_aggregate(&rule)?;
        self.refuse_unlike_starts(&rule)?;
        let presences = || rule.vars.iter().filter_map(|&var| self.model.vars[var].presence);
        let are_apart =
            presences().any(|a| presences().any(|b| a.kind == b.kind && a.kinds & b.kinds == 0));
        if are_apart && !matches!(rule.law, Law::AllDistinct { .. }) {
            return fault(at, format!("no kind of line has all the fields of `{reading}`"));
        }
        self.readings.push((at, reading));
        self.model.rules.push(rule);
        Ok(())
    }
}
