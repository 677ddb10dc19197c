//! A description with every name looked up and every rule checked: what all else here works from.

use std::ops::Range;

use super::condition::Condition;
use super::domain::Domain;
pub(crate) use super::expr::VarId;
use super::expr::{Comparison, Expr};
use super::interval::Interval;
pub(crate) use super::structures::graph::{Graph, Reach};
use super::structures::letters::LetterRule;
use super::structures::long_integer::LongInteger;
use crate::input::MAX_INPUT_BYTES;

pub(crate) type ScopeId = usize;

/// The scope of what stands once in a file.
pub(crate) const ROOT: ScopeId = 0;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) vars: Vec<Var>,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) layout: Vec<Node>,
    /// The scope of one test, which is the root where the file is one test.
    pub(crate) test: ScopeId,
    /// What the description says. Reading checks these and nothing else.
    pub(crate) rules: Vec<Rule>,
    /// Comparisons that follow from the rules, and let drawing look ahead.
    pub(crate) implied: Vec<Rule>,
    pub(crate) budgets: Vec<Budget>,
    /// Each rule in words, as it was read.
    pub(crate) readings: Vec<String>,
}

/// A repetition: the tests, a block, repeated lines or an array. Each copy is a row.
///
/// Repetitions with the same count inside the same scope are one scope, so their fields pair by
/// position.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) parent: ScopeId,
    pub(crate) count: Expr,
    /// The count as it is shown.
    pub(crate) spelling: String,
    pub(crate) presence: Option<Presence>,
    /// The row's number, from 1.
    pub(crate) position: VarId,
}

/// The kinds of a line that have a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Presence {
    pub(crate) kind: VarId,
    /// One bit for each kind.
    pub(crate) kinds: u64,
}

/// Something with one value in each row of its scope.
#[derive(Clone, Debug)]
pub(crate) struct Var {
    pub(crate) name: String,
    pub(crate) at: usize,
    pub(crate) scope: ScopeId,
    pub(crate) role: Role,
    pub(crate) presence: Option<Presence>,
    pub(crate) domain: Domain,
    /// An integer is written with so many digits, by leading zeros. 0 for none.
    pub(crate) padding: usize,
    /// What reading accepts; for a word, its length.
    pub(crate) limits: Interval,
    /// The part of the limits that drawing can use.
    pub(crate) range: Interval,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Single,
    Element,
    /// Which kind a line is, from 0.
    Kind,
    /// A count that the input does not write: of lines up to an ending, or of a line's fields.
    Unwritten,
    Position,
    /// A field's value in the row before, and in the first row of the repetition.
    Previous(VarId),
    First(VarId),
    /// How often a field has a value, or a word a character, within one test.
    Tally {
        of: VarId,
        value: i128,
    },
    /// What a field's values, or its words' lengths, add up to.
    Total(VarId),
    /// How much of a sum's bound a row may use while a case is built.
    Allowance,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Line(LayoutLine),
    /// `declared` are the fields that the body is the first to have.
    Repeat {
        scope: ScopeId,
        body: Vec<Node>,
        declared: Range<VarId>,
        ending: Option<Ending>,
    },
}

/// How a repetition ends whose count the input does not write.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub(crate) count: VarId,
    /// With none, it is the end of the file.
    pub(crate) closing: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct LayoutLine {
    pub(crate) at: usize,
    pub(crate) scope: ScopeId,
    /// Set where the line has several kinds.
    pub(crate) kind: Option<VarId>,
    pub(crate) kinds: Vec<Vec<Field>>,
    /// The kind and the fields of all kinds.
    pub(crate) vars: Vec<VarId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Literal(String),
    Single(VarId),
    Array(VarId),
    /// The count of the array after it, which takes the fields that the others leave.
    Length(VarId),
    /// Literals and single fields with no space between them.
    Template(Vec<Field>),
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) law: Law,
    /// It holds in each row of this scope in which all its fields stand.
    pub(crate) scope: ScopeId,
    /// In order, each once.
    pub(crate) vars: Vec<VarId>,
    pub(crate) at: usize,
    pub(crate) reading: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Law {
    Compare(Comparison),
    Condition(Condition),
    /// In at least one pair the two differ.
    Differ(Vec<(Operand, Operand)>),
    /// The total of `term` within each row of `over` is at most `bound`.
    Sum {
        term: Expr,
        bound: Expr,
        over: ScopeId,
    },
    Parity {
        var: VarId,
        is_odd: bool,
    },
    /// No tuple of these fields stands twice in one repetition.
    Distinct(Vec<VarId>),
    /// No value stands twice among these fields in one row of `over`.
    AllDistinct {
        vars: Vec<VarId>,
        over: ScopeId,
    },
    Order {
        var: VarId,
        rises: bool,
        is_strict: bool,
    },
    /// These two say what a field is. Other rules state their bounds and distinctness.
    Permutation(VarId),
    Parents(VarId),
    Graph(Graph),
    Reach(Reach),
    Convex {
        coordinates: [VarId; 2],
        is_clockwise: bool,
    },
    Prime(VarId),
    Power {
        var: VarId,
        base: i128,
    },
    Divides {
        divisor: Expr,
        multiple: Expr,
    },
    Balanced(VarId),
    Letters(LetterRule),
    LongInteger(LongInteger),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operand {
    Number(Expr),
    Word(VarId),
    Text(String),
}

/// How a sum's bound is handed down to the rows that use it up.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    pub(crate) term: Expr,
    pub(crate) bound: Expr,
    pub(crate) over: ScopeId,
    /// For each scope below `over`, down to the term's: its allowance, and what a row of it needs.
    pub(crate) levels: Vec<(VarId, Expr)>,
}

impl Field {
    /// A template's parts, or else the field itself.
    pub(crate) fn parts(&self) -> &[Self] {
        if let Self::Template(parts) = self { parts } else { std::slice::from_ref(self) }
    }
}

impl Presence {
    pub(crate) fn has(self, kind: i128) -> bool {
        self.kinds >> kind & 1 == 1
    }
}

impl Var {
    /// An integer with no bounds yet.
    pub(crate) fn new(name: String, at: usize, scope: ScopeId, role: Role) -> Self {
        let (domain, limits) = (Domain::Integer, Interval::ALL);
        Self { name, at, scope, role, presence: None, domain, padding: 0, limits, range: limits }
    }

    /// Whether an input gives its values.
    pub(crate) fn is_field(&self) -> bool {
        matches!(self.role, Role::Single | Role::Element | Role::Kind | Role::Unwritten)
    }

    /// Whether it is a count that nothing but the size of an input bounds.
    pub(crate) fn is_unbounded(&self) -> bool {
        self.role == Role::Unwritten && self.limits.hi == MAX_INPUT_BYTES as i128
    }

    /// Whether `other` stands wherever this does, as far as kinds of line go.
    pub(crate) fn comes_with(&self, other: &Self) -> bool {
        other.presence.is_none_or(|theirs| {
            self.presence
                .is_some_and(|own| own.kind == theirs.kind && own.kinds & !theirs.kinds == 0)
        })
    }
}

impl Role {
    /// The field that it repeats from another row.
    pub(crate) fn source(self) -> Option<VarId> {
        if let Self::Previous(of) | Self::First(of) = self { Some(of) } else { None }
    }
}

impl Law {
    pub(crate) fn is_about_ranges(&self) -> bool {
        matches!(self, Self::Compare(_) | Self::Condition(_))
    }

    /// What it speaks of, in any order and perhaps twice.
    pub(crate) fn vars(&self) -> Vec<VarId> {
        let of_operand = |operand: &Operand| match operand {
            Operand::Number(expr) => expr.vars(),
            Operand::Word(var) => vec![*var],
            Operand::Text(_) => Vec::new(),
        };
        match self {
            Self::Compare(comparison) => comparison.vars(),
            Self::Condition(condition) => condition.vars(),
            Self::Differ(pairs) => {
                pairs.iter().flat_map(|(a, b)| [a, b]).flat_map(of_operand).collect()
            }
            Self::Sum { term, .. } => term.vars(),
            Self::Distinct(vars) | Self::AllDistinct { vars, .. } => vars.clone(),
            Self::Graph(graph) | Self::Reach(Reach { graph, .. }) => graph.ends.to_vec(),
            Self::Convex { coordinates, .. } => coordinates.to_vec(),
            Self::Divides { divisor, multiple } => [divisor.vars(), multiple.vars()].concat(),
            Self::Letters(rule) => rule.vars(),
            Self::Parity { var, .. }
            | Self::Order { var, .. }
            | Self::Permutation(var)
            | Self::Parents(var)
            | Self::Prime(var)
            | Self::Power { var, .. }
            | Self::Balanced(var)
            | Self::LongInteger(LongInteger { var, .. }) => vec![*var],
        }
    }

    /// See `Comparison::narrow`. A law that is not about ranges leaves them alone.
    #[inline]
    pub(crate) fn narrow(&self, ranges: &mut [Interval], free: &impl Fn(VarId) -> bool) -> bool {
        match self {
            Self::Compare(comparison) => comparison.narrow(ranges, free),
            Self::Condition(condition) => condition.narrow(ranges, free),
            _ => true,
        }
    }
}

impl Rule {
    pub(crate) fn condition(&self) -> Option<&Condition> {
        if let Law::Condition(condition) = &self.law { Some(condition) } else { None }
    }

    /// Its comparison, or those of its options where it speaks of every row.
    pub(crate) fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        let options = self.condition().filter(|it| it.only_if.is_empty()).map(|it| &it.options);
        self.comparison().into_iter().chain(options.into_iter().flatten().flatten())
    }

    pub(crate) fn comparison(&self) -> Option<&Comparison> {
        if let Law::Compare(comparison) = &self.law { Some(comparison) } else { None }
    }
}

impl Model {
    /// `scope` and those around it, innermost first, up to but without `outer` or the root.
    pub(crate) fn path(&self, scope: ScopeId, outer: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| Some(self.scopes[scope].parent))
            .take_while(move |&scope| scope != outer && scope != ROOT)
    }

    /// Whether `inner` is `outer`, or inside it.
    pub(crate) fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        outer == ROOT || self.path(inner, ROOT).any(|scope| scope == outer)
    }

    /// Whether a scope repeats within one test.
    pub(crate) fn is_repeated(&self, scope: ScopeId) -> bool {
        scope != ROOT && scope != self.test
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = VarId> {
        (0..self.vars.len()).filter(|&var| self.vars[var].is_field())
    }

    pub(crate) fn laws(&self) -> impl Iterator<Item = &Law> {
        self.rules.iter().map(|rule| &rule.law)
    }

    pub(crate) fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.laws().filter_map(|law| if let Law::Graph(graph) = law { Some(graph) } else { None })
    }

    /// Whether a rule speaks of a count or a total of a whole test.
    pub(crate) fn has_aggregate(&self, rule: &Rule) -> bool {
        rule.vars
            .iter()
            .any(|&var| matches!(self.vars[var].role, Role::Tally { .. } | Role::Total(_)))
    }

    pub(crate) fn is_tests_count(&self, var: VarId) -> bool {
        self.test != ROOT && self.scopes[self.test].count == Expr::Var(var)
    }

    /// Whether a field stands in the count of a repetition.
    pub(crate) fn is_count(&self, var: VarId) -> bool {
        self.scopes.iter().any(|scope| scope.count.vars().contains(&var))
    }

    pub(crate) fn limits(&self) -> Vec<Interval> {
        self.vars.iter().map(|var| var.limits).collect()
    }

    pub(crate) fn ranges(&self) -> Vec<Interval> {
        self.vars.iter().map(|var| var.range).collect()
    }

    /// Whether `rule` has a row to hold in wherever `var` stands, given these ranges.
    pub(crate) fn surely_applies(&self, rule: &Rule, var: VarId, ranges: &[Interval]) -> bool {
        let own = &self.vars[var];
        let is_filled = |scope: ScopeId| {
            self.encloses(scope, own.scope) || self.scopes[scope].count.range(ranges).lo > 0
        };
        rule.vars.iter().all(|&other| own.comes_with(&self.vars[other]))
            && self.path(rule.scope, ROOT).all(is_filled)
    }

    /// The bytes that `var` takes within one row of `outer`, with numbers at their longest.
    pub(crate) fn bytes(&self, var: VarId, outer: ScopeId) -> Expr {
        let field = &self.vars[var];
        let width = match field.domain {
            Domain::Word(_) => Expr::Var(var).plus(1),
            _ => Expr::Constant(field.domain.width(field.range).max(field.padding as i128) + 1),
        };
        // A triangle is taken for its square.
        let last_position = |rows: Expr, scope: ScopeId| {
            rows.replaced(self.scopes[scope].position, &self.scopes[scope].count)
        };
        self.path(field.scope, outer)
            .fold(self.occurrences(field.scope, outer), last_position)
            .times(width)
    }

    /// How many rows `scope` has within one row of `outer`.
    pub(crate) fn occurrences(&self, scope: ScopeId, outer: ScopeId) -> Expr {
        let counts = self.path(scope, outer).map(|scope| self.scopes[scope].count.clone());
        counts.fold(Expr::Constant(1), Expr::times)
    }
}
