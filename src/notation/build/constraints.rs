//! For each field, which rules bear on it when its turn comes, worked out once.

use super::lattice::Lattice;
use super::sequence;
use crate::notation::domain::Domain;
use crate::notation::expr::{Comparison, Expr, Relation};
use crate::notation::interval::Interval;
use crate::notation::model::{Law, Model, Role, Rule, ScopeId, VarId};

/// The comparisons that narrow a field's range, also by way of fields that are yet to come.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    /// These have their values.
    pub(super) known: Vec<VarId>,
    /// These may be anywhere in their ranges. The field itself is the first.
    pub(super) open: Vec<VarId>,
    /// Nearest to the field first.
    pub(super) steps: Vec<Law>,
}

#[derive(Clone, Debug)]
pub(super) struct FieldConstraints {
    /// What holds for a whole repetition; and what holds for one row, where that says more.
    pub(super) whole: Lookahead,
    pub(super) row: Option<Lookahead>,
    /// Rules, by number, on this field and every element of an earlier array.
    pub(super) backward: Vec<usize>,
    /// Rules, by number, that a value within the range may still break.
    pub(super) residual: Vec<usize>,
    /// The bytes of each field whose number or length grows with this one, and their greatest.
    pub(super) costs: Vec<Expr>,
    pub(super) worst_cost: i128,
    pub(super) lattice: Lattice,
    /// Whether the values rise, and whether strictly.
    pub(super) order: Option<(bool, bool)>,
    pub(super) is_distinct: bool,
    /// The rule, by number, by which it is drawn together with another field.
    pub(super) pair: Option<usize>,
    /// Rules on certain elements or on neighbours give its rows different ranges.
    pub(super) is_sequenced: bool,
    /// Whether rules on neighbours make it rise, if they make it rise or fall.
    pub(super) trend: Option<bool>,
    /// The groups, by number, that must be asked whether a value is new.
    pub(super) groups: Vec<usize>,
    /// The budgets, by number, whose term this field completes.
    pub(super) budgets: Vec<usize>,
}

/// Fields whose values, or whose tuples, stand once in each row of `over`.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) vars: Vec<VarId>,
    pub(super) over: ScopeId,
    pub(super) is_tuple: bool,
}

#[derive(Clone, Debug)]
pub(in crate::notation) struct Constraints {
    /// These leave out a rule whose fields may not stand at all, so a count can be 0 where its
    /// rows could not be filled. They may lead to a dead end.
    pub(super) optimistic: Vec<FieldConstraints>,
    pub(super) conservative: Vec<FieldConstraints>,
    pub(super) groups: Vec<Group>,
}

impl Constraints {
    pub(in crate::notation) fn of(model: &Model) -> Self {
        let group = |rule: &Rule| {
            let parent = model.scopes[rule.scope].parent;
            Some(match rule.law {
                Law::Distinct(ref vars) => {
                    Group { vars: vars.clone(), over: parent, is_tuple: vars.len() > 1 }
                }
                Law::AllDistinct { ref vars, over } => {
                    Group { vars: vars.clone(), over, is_tuple: false }
                }
                Law::Order { var, is_strict: true, .. }
                    if model.vars[var].domain.letters().is_some() =>
                {
                    Group { vars: vec![var], over: parent, is_tuple: false }
                }
                _ => return None,
            })
        };
        let groups: Vec<Group> = model.rules.iter().filter_map(group).collect();
        let ranges = model.ranges();
        let is_live = |rule: &&Rule| {
            rule.condition().is_some()
                || rule.comparison().is_some_and(|it| !it.always_holds(&ranges))
        };
        let live: Vec<&Rule> = model.rules.iter().chain(&model.implied).filter(is_live).collect();
        let all = |is_optimistic| {
            let planner = Planner { model, ranges: &ranges, live: &live, is_optimistic };
            (0..model.vars.len()).map(|var| planner.constraints(var, &groups)).collect()
        };
        Self { optimistic: all(true), conservative: all(false), groups }
    }

    pub(in crate::notation) fn is_distinct(&self, var: VarId) -> bool {
        self.optimistic[var].is_distinct
    }

    pub(in crate::notation) fn lattice(&self, var: VarId) -> &Lattice {
        &self.optimistic[var].lattice
    }
}

struct Planner<'a> {
    model: &'a Model,
    ranges: &'a [Interval],
    /// The comparisons that the fields' ranges do not settle.
    live: &'a [&'a Rule],
    is_optimistic: bool,
}

impl Planner<'_> {
    fn constraints(&self, var: VarId, groups: &[Group]) -> FieldConstraints {
        let (model, own) = (self.model, &self.model.vars[var]);
        let is_repeated = model.is_repeated(own.scope);
        let mut whole = self.lookahead(var, !is_repeated);
        let row = self.lookahead(var, true);
        let varies = is_repeated && row.known.iter().any(|&it| model.vars[it].scope == own.scope);

        let is_grown = |cost: &Expr| cost.vars().iter().any(|it| whole.open.contains(it));
        let later = model
            .fields()
            .filter(|&it| it >= var && model.encloses(own.scope, model.vars[it].scope));
        let costs: Vec<Expr> =
            later.map(|it| model.bytes(it, own.scope)).filter(is_grown).collect();
        for other in costs.iter().flat_map(Expr::vars) {
            self.note(&mut whole, var, other, !is_repeated);
        }

        let completed = |is_it: &dyn Fn(&Rule) -> bool| -> Vec<usize> {
            let is_own = |rule: &Rule| {
                rule.vars.iter().rfind(|&&it| model.vars[it].is_field()) == Some(&var)
                    && !model.has_aggregate(rule)
            };
            (0..model.rules.len())
                .filter(|&at| is_own(&model.rules[at]) && is_it(&model.rules[at]))
                .collect()
        };
        let lattice = Lattice::of(model, var);
        let backward = completed(&|rule| rule.law.is_about_ranges() && rule.scope != own.scope);
        let residual = completed(&|rule| match &rule.law {
            Law::Compare(it) => !is_settled_by_range(it, var) && !it.always_holds(self.ranges),
            Law::Differ(_) | Law::Condition(_) | Law::Divides { .. } => true,
            Law::Balanced(_) | Law::Letters(_) | Law::LongInteger(_) => true,
            Law::Parity { .. } => !matches!(lattice, Lattice::Parity(_)),
            Law::Prime(_) => !matches!(lattice, Lattice::Primes),
            Law::Power { .. } => {
                own.domain != Domain::Integer || matches!(lattice, Lattice::Primes)
            }
            _ => false,
        });
        let order = model.laws().find_map(|law| match *law {
            Law::Order { var: ordered, rises, is_strict } if ordered == var => {
                Some((rises, is_strict))
            }
            _ => None,
        });
        // Where no row can change a planned value, planning alone makes a column distinct.
        let is_planned = !varies
            && residual.is_empty()
            && own.presence.is_none()
            && own.domain.letters().is_none();
        let is_alone = |group: &Group| {
            group.vars == [var] && is_repeated && group.over == model.scopes[own.scope].parent
        };
        let is_asked = |group: &Group| match group.is_tuple {
            true => group.vars.iter().max() == Some(&var),
            false => group.vars.contains(&var) && !(is_planned && is_alone(group)),
        };
        let completes = |&at: &usize| model.budgets[at].term.vars().into_iter().max() == Some(var);
        let is_in_scope = |it: &VarId| model.vars[*it].scope == own.scope;
        let is_placed = |law: &Law| matches!(law, Law::Condition(it) if it.only_if.iter().flat_map(Comparison::vars).any(|it| is_in_scope(&it)));
        let is_sequenced =
            is_repeated && own.presence.is_none() && whole.steps.iter().any(is_placed);
        FieldConstraints {
            pair: model.rules.iter().position(|it| {
                matches!(it.law, Law::Graph(_) | Law::Convex { .. }) && it.vars.contains(&var)
            }),
            is_sequenced,
            trend: is_sequenced.then(|| sequence::trend(model, var, &whole)).flatten(),
            whole,
            row: varies.then_some(row),
            backward,
            residual,
            worst_cost: costs.iter().map(|cost| cost.range(self.ranges).hi).max().unwrap_or(0),
            costs,
            lattice,
            order,
            is_distinct: groups.iter().any(is_alone)
                || order.is_some_and(|(_, is_strict)| is_strict),
            groups: (0..groups.len()).filter(|&at| is_asked(&groups[at])).collect(),
            budgets: (0..model.budgets.len()).filter(completes).collect(),
        }
    }

    /// Whether `other` has its value at the turn of `var`; `in_row` counts those of the same row.
    fn is_known(&self, var: VarId, other: VarId, in_row: bool) -> bool {
        let (own, theirs) = (&self.model.vars[var], &self.model.vars[other]);
        (other < var || theirs.role == Role::Allowance || theirs.role.source().is_some())
            && self.model.encloses(theirs.scope, own.scope)
            && (in_row || theirs.scope != own.scope)
    }

    fn note(&self, lookahead: &mut Lookahead, var: VarId, other: VarId, in_row: bool) {
        let list = if self.is_known(var, other, in_row) {
            &mut lookahead.known
        } else {
            &mut lookahead.open
        };
        if !list.contains(&other) {
            list.push(other);
        }
    }

    fn lookahead(&self, var: VarId, in_row: bool) -> Lookahead {
        let model = self.model;
        let mut lookahead = Lookahead { open: vec![var], ..Lookahead::default() };
        let is_usable = |rule: &&&Rule| {
            let is_settled = |other: VarId| other == var || self.is_known(var, other, in_row);
            // An implied rule speaks of a whole repetition, and so not of one of its rows.
            let is_too_deep =
                |&it: &VarId| is_settled(it) && !model.encloses(model.vars[it].scope, rule.scope);
            let unsure = Rule {
                vars: rule.vars.iter().copied().filter(|&it| !is_settled(it)).collect(),
                ..(**rule).clone()
            };
            !rule.vars.iter().any(is_too_deep)
                && (!self.is_optimistic || model.surely_applies(&unsure, var, self.ranges))
        };
        let mut unused: Vec<&Rule> =
            if model.vars[var].is_field() { self.live.to_vec() } else { Vec::new() };
        let mut visited = 0;
        while let Some(&link) = lookahead.open.get(visited) {
            visited += 1;
            let linked: Vec<&Rule> =
                unused.extract_if(.., |rule| rule.vars.contains(&link)).collect();
            for rule in linked.iter().filter(is_usable) {
                lookahead.steps.push(rule.law.clone());
                rule.vars.iter().for_each(|&other| self.note(&mut lookahead, var, other, in_row));
            }
        }
        lookahead
    }
}

/// Whether the comparison holds for every value in the range that it leaves `var`.
fn is_settled_by_range(comparison: &Comparison, var: VarId) -> bool {
    let Comparison { left, relation, right } = comparison;
    let is_alone =
        |side: &Expr, other: &Expr| *side == Expr::Var(var) && !other.vars().contains(&var);
    *relation != Relation::Differs && (is_alone(left, right) || is_alone(right, left))
}
