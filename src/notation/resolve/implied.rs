//! Comparisons that follow from the rules: a tree has n - 1 edges, and ten distinct values need a
//! range of ten. With them, a count is drawn so that what it counts can be drawn too.

use crate::input::MAX_INPUT_BYTES;
use crate::notation::condition::Condition;
use crate::notation::domain::Domain;
use crate::notation::expr::{Comparison, Expr, Operator, Relation};
use crate::notation::interval::Interval;
use crate::notation::model::{
    Budget, Graph, Law, Model, ROOT, Reach, Role, Rule, ScopeId, Var, VarId,
};
use crate::notation::structures::convex;

/// What sums and structures imply. A field may get its bounds from these.
pub(super) fn add_bounding(model: &mut Model, stated: &[Interval]) {
    for rule in model.rules.clone() {
        match &rule.law {
            Law::Sum { term, bound, over } => add_budget(model, &rule, term, bound, *over),
            Law::Graph(graph) => {
                let scope = &model.scopes[rule.scope];
                for comparison in edge_counts(graph, &scope.count.clone()) {
                    imply(model, &rule, model.scopes[rule.scope].parent, comparison);
                }
            }
            Law::Reach(Reach { graph, to: None, .. }) => {
                let scope = model.scopes[rule.scope].clone();
                imply(
                    model,
                    &rule,
                    scope.parent,
                    Comparison::at_most(graph.vertices().plus(-1), scope.count),
                );
            }
            Law::Convex { .. } => {
                let scope = model.scopes[rule.scope].clone();
                imply(
                    model,
                    &rule,
                    scope.parent,
                    Comparison::at_most(Expr::Constant(3), scope.count),
                );
            }
            Law::Divides { divisor, multiple } if multiple.range(stated).lo > 0 => {
                imply(
                    model,
                    &rule,
                    rule.scope,
                    Comparison::at_most(divisor.clone(), multiple.clone()),
                );
            }
            _ => {}
        }
    }
    for (total, of, rule) in totals(model) {
        if stated[of].lo >= 0 {
            imply(
                model,
                &rule,
                model.vars[of].scope,
                Comparison::at_most(Expr::Var(of), Expr::Var(total)),
            );
        }
    }
}

/// Each total, with its field and the last rule on it.
fn totals(model: &Model) -> Vec<(VarId, VarId, Rule)> {
    let described = |total: VarId| {
        let Role::Total(of) = model.vars[total].role else { return None };
        Some((total, of, model.rules.iter().rfind(|rule| rule.vars.contains(&total))?.clone()))
    };
    (0..model.vars.len()).filter_map(described).collect()
}

fn imply(model: &mut Model, source: &Rule, scope: ScopeId, comparison: Comparison) {
    let mut vars = comparison.vars();
    vars.sort_unstable();
    vars.dedup();
    let law = Law::Compare(comparison);
    model.implied.push(Rule { law, scope, vars, at: source.at, reading: source.reading.clone() });
}

fn edge_counts(graph: &Graph, edges: &Expr) -> Vec<Comparison> {
    let vertices = graph.vertices();
    let spanning = vertices.clone().plus(-1);
    let mut comparisons = Vec::new();
    if graph.is_connected {
        comparisons.push(Comparison::at_most(spanning.clone(), edges.clone()));
    }
    if graph.is_forest() {
        comparisons.push(Comparison::at_most(edges.clone(), spanning.clone()));
    } else if graph.is_simple {
        let ways = if graph.is_directed && !graph.is_acyclic { 1 } else { 2 };
        let (ways, ordered_pairs) = match graph.is_bipartite {
            true => (2 * ways, vertices.clone().times(vertices)),
            false => (ways, vertices.times(spanning)),
        };
        comparisons
            .push(Comparison::at_most(edges.clone().times(Expr::Constant(ways)), ordered_pairs));
    }
    if graph.is_simple || graph.is_acyclic {
        comparisons.push(Comparison::at_most(Expr::Constant(0), edges.clone()));
    }
    comparisons
}

fn add_budget(model: &mut Model, rule: &Rule, term: &Expr, bound: &Expr, over: ScopeId) {
    // A term that only some kinds of line have may not stand at all.
    let is_kinded = term.vars().iter().any(|&var| {
        let own = &model.vars[var];
        own.presence.is_some() && model.scopes[own.scope].presence.is_none()
    });
    let need = |model: &Model, level: ScopeId| {
        let is_optional =
            model.path(rule.scope, level).any(|it| model.scopes[it].presence.is_some());
        if level != rule.scope && (is_kinded || is_optional) {
            return Expr::Constant(0);
        }
        model.occurrences(rule.scope, level).times(term.clone())
    };
    imply(model, rule, over, Comparison::at_most(need(model, over), bound.clone()));
    let mut levels = Vec::new();
    for scope in model.path(rule.scope, over).collect::<Vec<_>>() {
        let allowance = model.vars.len();
        model.vars.push(Var::new("allowance".to_owned(), rule.at, scope, Role::Allowance));
        let need = need(model, scope);
        imply(model, rule, scope, Comparison::at_most(need.clone(), Expr::Var(allowance)));
        levels.push((allowance, if is_kinded { Expr::Constant(0) } else { need }));
    }
    model.budgets.push(Budget { term: term.clone(), bound: bound.clone(), over, levels });
}

/// What counts, distinctness, orders, positions and tallies imply. It needs the fields' limits.
pub(super) fn add_room(model: &mut Model) {
    for scope in 1..model.scopes.len() {
        let own = &model.scopes[scope];
        let (at, reading) =
            (model.vars[own.position].at, format!("0 ≤ {}, as a count", own.spelling));
        let comparison = Comparison::at_most(Expr::Constant(0), own.count.clone());
        let source = Rule { law: Law::Distinct(Vec::new()), scope, vars: Vec::new(), at, reading };
        if own.presence.is_none() {
            imply(model, &source, own.parent, comparison);
        }
    }
    for rule in model.rules.clone() {
        if rule.scope == ROOT || rule.vars.iter().any(|&var| model.vars[var].presence.is_some()) {
            continue;
        }
        let scope = model.scopes[rule.scope].clone();
        let needs = match &rule.law {
            Law::Distinct(vars) => {
                let choices = vars.iter().map(|&var| choices(model, var)).reduce(Expr::times);
                choices
                    .map(|choices| Comparison::at_most(scope.count, choices))
                    .into_iter()
                    .collect()
            }
            &Law::Order { var, is_strict: true, .. } => {
                vec![Comparison::at_most(scope.count, choices(model, var))]
            }
            Law::Compare(comparison) if rule.vars.contains(&scope.position) => {
                at_last_position(model, &rule, comparison)
            }
            &Law::Convex { coordinates, .. } => {
                let limits = model.limits();
                let side = coordinates
                    .map(|var| limits[var].hi - limits[var].lo)
                    .into_iter()
                    .min()
                    .unwrap_or(0);
                // So many vertices need long coordinates, and no input has room for more.
                let most = scope.count.range(&limits).hi.clamp(0, MAX_INPUT_BYTES as i128 / 16);
                let capacity = convex::draw::capacity(side, most as usize);
                vec![Comparison::at_most(scope.count, Expr::Constant(capacity as i128))]
            }
            Law::Condition(condition) => {
                chain_length(model, condition, &scope.count).into_iter().collect()
            }
            _ => Vec::new(),
        };
        needs.into_iter().for_each(|need| imply(model, &rule, scope.parent, need));
    }
    for (total, of, rule) in totals(model) {
        let outer = model.vars[total].scope;
        let rows = model.occurrences(model.vars[of].scope, outer);
        let [least, most] = [false, true].map(|is_upper| {
            let bound = outer_bound(model, of, is_upper);
            // A row may lack the field.
            let wider = if is_upper { Operator::Max } else { Operator::Min };
            let each = if model.vars[of].presence.is_some() {
                bound.join(wider, Expr::Constant(0))
            } else {
                bound
            };
            rows.clone().times(each)
        });
        imply(model, &rule, outer, Comparison::at_most(least, Expr::Var(total)));
        imply(model, &rule, outer, Comparison::at_most(Expr::Var(total), most));
    }
    add_parities_of_lengths(model);
    for counted in model.fields().collect::<Vec<_>>() {
        let is_own =
            |&var: &VarId| matches!(model.vars[var].role, Role::Tally { of, .. } if of == counted);
        let tallies: Vec<VarId> = (0..model.vars.len()).filter(is_own).collect();
        let Some(rule) = model.rules.iter().rfind(|rule| rule.vars.iter().any(is_own)).cloned()
        else {
            continue;
        };
        let (own, outer) = (&model.vars[counted], model.vars[tallies[0]].scope);
        let each =
            if own.domain.letters().is_some() { Expr::Var(counted) } else { Expr::Constant(1) };
        let places = model.occurrences(own.scope, outer).times(each);
        let total = tallies
            .into_iter()
            .fold(Expr::Constant(0), |sum, it| sum.join(Operator::Add, Expr::Var(it)));
        imply(model, &rule, outer, Comparison::at_most(total, places));
    }
}

/// With `|s| = n`, n has the parity that the word's length needs.
fn add_parities_of_lengths(model: &mut Model) {
    for rule in &model.rules {
        let Law::Parity { var: word, is_odd } = rule.law else { continue };
        let is_word = model.vars[word].domain.letters().is_some();
        for it in model
            .rules
            .iter()
            .filter_map(Rule::comparison)
            .filter(|it| is_word && it.relation == Relation::Equal)
        {
            if let (&Expr::Var(a), &Expr::Var(b)) = (&it.left, &it.right)
                && (a == word || b == word)
            {
                let var = if a == word { b } else { a };
                model.implied.push(Rule {
                    law: Law::Parity { var, is_odd },
                    vars: vec![var],
                    ..rule.clone()
                });
            }
        }
    }
}

/// For `i ≤ a_i` with `a_i ≤ m`: the last position must not pass m.
fn at_last_position(model: &Model, rule: &Rule, comparison: &Comparison) -> Vec<Comparison> {
    let scope = &model.scopes[rule.scope];
    let (Expr::Var(var), Relation::Less | Relation::AtMost) =
        (&comparison.right, comparison.relation)
    else {
        return Vec::new();
    };
    let left = comparison.left.replaced(scope.position, &scope.count);
    if *var == scope.position || left.vars().iter().any(|&it| model.vars[it].scope == rule.scope) {
        return Vec::new();
    }
    vec![Comparison { left, relation: comparison.relation, right: outer_bound(model, *var, true) }]
}

/// For `r_i < l_{i+1}` with `l_i ≤ r_i`: the values must have room for every strict step.
fn chain_length(model: &Model, condition: &Condition, count: &Expr) -> Option<Comparison> {
    let ([_], [option]) = (&condition.only_if[..], &condition.options[..]) else { return None };
    let [Comparison { left: Expr::Var(before), relation, right: Expr::Var(low) }] = option[..]
    else {
        return None;
    };
    let Role::Previous(high) = model.vars[before].role else { return None };
    let is_within_row =
        |it: &&Comparison| (&it.left, &it.right) == (&Expr::Var(low), &Expr::Var(high));
    let within_row = model.rules.iter().filter_map(Rule::comparison).find(is_within_row)?.relation;
    let step = |relation| match relation {
        Relation::Differs => None,
        _ => Some(i128::from(relation == Relation::Less)),
    };
    let (between, within) = (step(relation)?, step(within_row)?);
    let span = outer_bound(model, high, true).minus(outer_bound(model, low, false));
    Some(Comparison::at_most(
        count.clone().times(Expr::Constant(between + within)),
        span.plus(between),
    ))
}

/// At most how many values a field can take within one repetition.
fn choices(model: &Model, var: VarId) -> Expr {
    let own = &model.vars[var];
    let (least, most) = (outer_bound(model, var, false), outer_bound(model, var, true));
    let span = most.clone().minus(least.clone()).plus(1);
    let has_parity =
        model.laws().any(|law| matches!(law, Law::Parity { var: other, .. } if *other == var));
    match &own.domain {
        Domain::Word(letters) if letters.len() > 1 => {
            // The shorter words together are fewer than the longest.
            let kinds = if least == most { 1 } else { 2 };
            let longest = most.join(Operator::Min, Expr::Constant(40));
            let base = Expr::Constant(letters.len() as i128);
            base.join(Operator::Power, longest).times(Expr::Constant(kinds))
        }
        Domain::Set(set) => {
            let size = |range: &Interval| range.hi - range.lo + 1;
            span.join(Operator::Min, Expr::Constant(set.ranges.iter().map(size).sum()))
        }
        _ if has_parity => span.plus(1).join(Operator::Divide, Expr::Constant(2)),
        _ => span,
    }
}

/// A field's upper or lower bound, in terms of what stands outside its repetition.
fn outer_bound(model: &Model, var: VarId, is_upper: bool) -> Expr {
    let own = &model.vars[var];
    let mut bounds = Vec::new();
    let (mut chain, mut visited) = (vec![var], 0);
    while let Some(&link) = chain.get(visited) {
        visited += 1;
        for it in model.rules.iter().filter_map(Rule::comparison) {
            let sides = match it.relation {
                Relation::Differs => Vec::new(),
                Relation::Equal => vec![(&it.left, &it.right), (&it.right, &it.left)],
                _ if is_upper => vec![(&it.left, &it.right)],
                _ => vec![(&it.right, &it.left)],
            };
            for (_, bound) in sides.into_iter().filter(|(near, _)| **near == Expr::Var(link)) {
                let is_outer = |&other: &VarId| {
                    let other = &model.vars[other];
                    other.scope != own.scope
                        && model.encloses(other.scope, own.scope)
                        && other.presence.is_none()
                };
                let gap = i128::from(it.relation == Relation::Less);
                match *bound {
                    Expr::Constant(_) => {}
                    _ if bound.vars().iter().all(is_outer) => {
                        bounds.push(bound.clone().plus(if is_upper { -gap } else { gap }))
                    }
                    Expr::Var(next)
                        if !chain.contains(&next) && own.comes_with(&model.vars[next]) =>
                    {
                        chain.push(next)
                    }
                    _ => {}
                }
            }
        }
    }
    let (limit, tighter) =
        if is_upper { (own.limits.hi, Operator::Min) } else { (own.limits.lo, Operator::Max) };
    let limits = model.limits();
    let is_enough = |bound: &Expr| {
        if is_upper { bound.range(&limits).hi <= limit } else { bound.range(&limits).lo >= limit }
    };
    if !bounds.iter().any(is_enough) {
        bounds.insert(0, Expr::Constant(limit));
    }
    bounds
        .into_iter()
        .take(8)
        .reduce(|all, bound| all.join(tighter, bound))
        .unwrap_or(Expr::Constant(limit))
}
