//! Whether values keep the rules. Nothing that draws or shrinks a case is trusted here.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::fast::RandomState;
use foldhash::{HashSet, HashSetExt};

use super::data::{ABSENT, Cells, Data, Rows};
use super::model::{Law, Model, Operand, ROOT, Reach, Role, Rule, ScopeId, VarId};
use super::structures::{brackets, convex, divisors, graph, letters, long_integer, primes, total};
use crate::input::quoted;

pub(crate) struct Violation {
    /// The field and row to point at.
    pub(crate) cell: Option<(VarId, usize)>,
    pub(crate) message: String,
    /// Where the rule stands in the description.
    pub(crate) rule_at: usize,
}

/// A value as it is compared. A number has no letters.
type ValueKey<'a> = (i128, &'a [u8]);

/// The first rule that `data` breaks. Each field must be within its limits.
pub(crate) fn check(model: &Model, data: &Data<impl Cells>) -> Result<(), Violation> {
    // The columns' least and greatest values prove most comparisons, such as `u ≤ n`, so those are
    // not checked row by row.
    let mut limits = model.limits();
    let is_compared = |var: &VarId| {
        model.rules.iter().any(|it| it.comparison().is_some() && it.vars.contains(var))
    };
    for var in model.fields().filter(is_compared) {
        limits[var] = data.columns[var].hull().unwrap_or(limits[var]);
    }
    let is_open = |rule: &&Rule| rule.comparison().is_none_or(|it| !it.always_holds(&limits));
    model.rules.iter().filter(is_open).try_for_each(|rule| RuleCheck { model, data, rule }.run())
}

/// Whether a rule on the values of one row holds in the current rows.
#[inline]
pub(crate) fn holds(model: &Model, data: &Data<impl Cells>, rule: &Rule, rows: &[usize]) -> bool {
    holds_for(model, data, rule, rows, &|var| data.value(model, var, rows))
}

/// The same, with each number as `field` gives it.
#[inline]
pub(crate) fn holds_for<'a>(
    model: &Model,
    data: &'a Data<impl Cells>,
    rule: &'a Rule,
    rows: &[usize],
    field: &impl Fn(VarId) -> i128,
) -> bool {
    if !data.has_all(model, &rule.vars, rows) {
        return true;
    }
    let word = |var: VarId| data.columns[var].word(rows[model.vars[var].scope]);
    let operand = |operand: &'a Operand| match operand {
        Operand::Number(expr) => Some((expr.value(field)?, &[][..])),
        &Operand::Word(var) => Some((0, word(var))),
        Operand::Text(text) => Some((0, text.as_bytes())),
    };
    match &rule.law {
        Law::Compare(it) => it.excess(field) == Some(0),
        Law::Condition(it) => it.holds(field),
        Law::Differ(pairs) => {
            pairs.iter().any(|(a, b)| operand(a).zip(operand(b)).is_some_and(|(a, b)| a != b))
        }
        &Law::Parity { var, is_odd } => (field(var) % 2 != 0) == is_odd,
        &Law::Prime(var) => primes::check::is_prime(field(var)),
        &Law::Power { var, base } => divisors::check::is_power(field(var), base),
        Law::Divides { divisor, multiple } => {
            let values = divisor.value(field).zip(multiple.value(field));
            values.is_some_and(|(divisor, multiple)| divisors::check::divides(divisor, multiple))
        }
        &Law::Balanced(var) => brackets::check::is_balanced(word(var)),
        Law::Letters(it) => letters::check::holds(it, word(it.word), field),
        Law::LongInteger(it) => long_integer::check::holds(it, word(it.var)),
        _ => true,
    }
}

/// The value of a field, a position, a tally or a total in the current rows.
pub(crate) fn value_or_aggregate(
    model: &Model,
    data: &Data<impl Cells>,
    var: VarId,
    rows: &[usize],
) -> i128 {
    let role = model.vars[var].role;
    let (Role::Tally { of, .. } | Role::Total(of)) = role else {
        return data.value(model, var, rows);
    };
    let (column, outer) = (&data.columns[of], model.vars[var].scope);
    let span = data.within(model, model.vars[of].scope, outer, rows[outer]);
    let values = span.clone().map(|row| column.value(row));
    let Role::Tally { value, .. } = role else { return total::check::total(values) };
    match model.vars[of].domain.letters() {
        Some(_) => {
            span.map(|row| memchr::memchr_iter(value as u8, column.word(row)).count() as i128).sum()
        }
        None => values.filter(|&own| own == value).count() as i128,
    }
}

struct RuleCheck<'a, C> {
    model: &'a Model,
    data: &'a Data<C>,
    rule: &'a Rule,
}

impl<'a, C: Cells> RuleCheck<'a, C> {
    fn run(&self) -> Result<(), Violation> {
        let &Self { model, data, rule } = self;
        let parent = model.scopes[rule.scope].parent;
        let repetition = |rows: &Rows| data.under(rule.scope, rows[parent]);
        match &rule.law {
            _ if model.has_aggregate(rule) => self.each(rule.scope, |rows| {
                let field = |var| value_or_aggregate(model, data, var, rows);
                holds_for(model, data, rule, rows, &field)
                    .then_some(())
                    .ok_or_else(|| self.with_values(rows))
            }),
            Law::Compare(_)
            | Law::Condition(_)
            | Law::Differ(_)
            | Law::Parity { .. }
            | Law::Prime(_)
            | Law::Power { .. }
            | Law::Divides { .. }
            | Law::Balanced(_)
            | Law::Letters(_)
            | Law::LongInteger(_) => self.each(rule.scope, |rows| {
                holds(model, data, rule, rows).then_some(()).ok_or_else(|| self.with_values(rows))
            }),
            Law::Sum { term, bound, over } => self.each(*over, |rows| {
                let (mut total, last) = (Some(0_i128), term.vars().into_iter().max());
                let (bound, mut culprit) = (data.eval(model, bound, rows), None);
                data.each_row(model, (rule.scope, *over), rows, &mut |rows| {
                    if data.has_all(model, &rule.vars, rows) {
                        total = total.and_then(|it| it.checked_add(data.eval(model, term, rows)?));
                        if culprit.is_none() && (total.is_none() || total > bound) {
                            culprit = last.map(|var| (var, rows[model.vars[var].scope]));
                        }
                    }
                    Ok(())
                })?;
                match (total, bound) {
                    (Some(total), Some(bound)) if total <= bound => Ok(()),
                    (Some(total), Some(bound)) => {
                        let unit = last.map_or(1, |var| model.vars[var].domain.unit());
                        let excess = total.abs_diff(bound);
                        let by = if unit == 1 { format!(", by {excess}") } else { String::new() };
                        Err(self.violation(culprit, &format!("that it is more{by}")))
                    }
                    _ => Err(self.violation(culprit, "that it overflows 128 bits")),
                }
            }),
            Law::Distinct(vars) => self.each(parent, |rows| self.distinct(vars, repetition(rows))),
            Law::AllDistinct { vars, over } => self.each(*over, |rows| {
                let mut seen = HashSet::new();
                for &var in vars {
                    for row in data.within(model, model.vars[var].scope, *over, rows[*over]) {
                        if self.key(var, row).is_some_and(|key| !seen.insert(key)) {
                            return Err(self.again(&[var], row));
                        }
                    }
                }
                Ok(())
            }),
            &Law::Order { var, rises, is_strict } => self.each(parent, |rows| {
                let mut last: Option<(usize, ValueKey<'_>)> = None;
                for (row, key) in
                    repetition(rows).filter_map(|row| Some((row, self.key(var, row)?)))
                {
                    if let Some((before, other)) = last
                        && (if key == other { is_strict } else { (other < key) != rises })
                    {
                        let found =
                            format!("{} after {}", self.shown(var, row), self.shown(var, before));
                        return Err(self.violation(Some((var, row)), &found));
                    }
                    last = Some((row, key));
                }
                Ok(())
            }),
            Law::Permutation(_) | Law::Parents(_) => Ok(()),
            Law::Graph(own) => self.each_span(own.ends[0], |span, rows| {
                let vertices = data.eval(model, &own.vertices(), rows).unwrap_or(i128::MAX);
                graph::check::check(own, vertices, self.pairs(own.ends, span))
            }),
            Law::Reach(Reach { graph: own, from: start, to: end }) => {
                self.each_span(own.ends[0], |span, rows| {
                    let value = |expr| data.eval(model, expr, rows).unwrap_or(i128::MAX);
                    let reached =
                        graph::check::reached(own, value(start), self.pairs(own.ends, span));
                    let is_met = match end {
                        Some(end) => reached.contains(&value(end)),
                        None => {
                            reached.len() as i128
                                == data.eval(model, &own.vertices(), rows).unwrap_or(0)
                        }
                    };
                    is_met.then_some(()).ok_or((None, "a vertex that is out of reach"))
                })
            }
            &Law::Convex { coordinates, is_clockwise } => {
                self.each_span(coordinates[0], |span, _| {
                    let (x, y): (Vec<_>, Vec<_>) = self.pairs(coordinates, span).unzip();
                    convex::check::check(&x, &y, is_clockwise)
                })
            }
        }
    }

    /// Checks each repetition of two fields as a whole. `check` gives the row at fault, if one is, and
    /// what was found.
    fn each_span(
        &self,
        blamed: VarId,
        check: impl Fn(Range<usize>, &Rows) -> Result<(), (Option<usize>, &'static str)>,
    ) -> Result<(), Violation> {
        let parent = self.model.scopes[self.rule.scope].parent;
        self.each(parent, |rows| {
            let span = self.data.under(self.rule.scope, rows[parent]);
            check(span.clone(), rows).map_err(|(at, found)| {
                let row = at.map(|at| span.start + at).or(span.clone().last());
                self.violation(row.map(|row| (blamed, row)), found)
            })
        })
    }

    fn each(
        &self,
        scope: ScopeId,
        mut visit: impl FnMut(&mut Rows) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        let mut rows = vec![0; self.model.scopes.len()];
        self.data.each_row(self.model, (scope, ROOT), &mut rows, &mut visit)
    }

    fn key(&self, var: VarId, row: usize) -> Option<ValueKey<'a>> {
        let column = &self.data.columns[var];
        match column.value(row) {
            ABSENT => None,
            _ if self.model.vars[var].domain.letters().is_some() => Some((0, column.word(row))),
            value => Some((value, &[])),
        }
    }

    /// The values of two fields, row by row.
    fn pairs(
        &self,
        vars: [VarId; 2],
        span: Range<usize>,
    ) -> impl Iterator<Item = (i128, i128)> + Clone {
        let [first, second] = vars.map(|var| &self.data.columns[var]);
        span.map(move |row| (first.value(row), second.value(row)))
    }

    /// Sorts one `u64` for each row: a hash above the row's offset. Only rows with equal hashes are compared.
    fn distinct(&self, vars: &[VarId], span: Range<usize>) -> Result<(), Violation> {
        let (hashing, keys) =
            (RandomState::default(), |row| vars.iter().map(move |&var| self.key(var, row)));
        let hashed = |row: usize| {
            let mut hasher = hashing.build_hasher();
            keys(row).try_for_each(|key| key.map(|it| it.hash(&mut hasher)))?;
            Some(hasher.finish() << 32 | (row - span.start) as u64)
        };
        let mut sorted = Vec::with_capacity(span.len());
        sorted.extend(span.clone().filter_map(hashed));
        sorted.sort_unstable();
        let row = |hashed: &u64| span.start + *hashed as u32 as usize;
        let first_repeat = |alike: &[u64]| {
            let is_repeat =
                |&at: &usize| alike[..at].iter().any(|it| keys(row(it)).eq(keys(row(&alike[at]))));
            (1..alike.len()).find(is_repeat).map(|at| row(&alike[at]))
        };
        let repeats = sorted.chunk_by(|a, b| a >> 32 == b >> 32).filter_map(first_repeat);
        repeats.min().map_or(Ok(()), |row| Err(self.again(vars, row)))
    }

    fn again(&self, vars: &[VarId], row: usize) -> Violation {
        let values: Vec<String> = vars.iter().map(|&var| self.shown(var, row)).collect();
        self.violation(Some((vars[0], row)), &format!("{} again", values.join(" ")))
    }

    fn shown(&self, var: VarId, row: usize) -> String {
        let (column, domain) = (&self.data.columns[var], &self.model.vars[var].domain);
        match domain.letters() {
            Some(_) => quoted(&String::from_utf8_lossy(column.word(row))),
            None => domain.spelling(column.value(row)),
        }
    }

    /// The rule is broken in the current rows: says what each of its fields is there.
    fn with_values(&self, rows: &Rows) -> Violation {
        let &Self { model, data, rule } = self;
        let value = |&var: &VarId| {
            let own = &model.vars[var];
            let value = value_or_aggregate(model, data, var, rows);
            match own.domain.letters() {
                Some(_) if rule.law.is_about_ranges() || matches!(rule.law, Law::Parity { .. }) => {
                    format!("|{}| = {value}", own.name)
                }
                Some(_) => format!("{} = {}", own.name, self.shown(var, rows[own.scope])),
                None => format!("{} = {}", own.name, own.domain.spelling(value)),
            }
        };
        let mut found = rule.vars.iter().map(value).collect::<Vec<_>>().join(", ");
        let field = |var| value_or_aggregate(model, data, var, rows);
        if rule.comparison().is_some_and(|it| it.excess(&field).is_none()) {
            found += ", with which it overflows 128 bits";
        }
        let cells = rule.vars.iter().filter_map(|&var| match model.vars[var].role {
            Role::Tally { of, .. } | Role::Total(of) => {
                let outer = model.vars[var].scope;
                let span = data.within(model, model.vars[of].scope, outer, rows[outer]);
                Some((of, span.rev().find(|&row| data.columns[of].value(row) != ABSENT)?))
            }
            Role::Position | Role::Previous(_) | Role::First(_) => None,
            _ => Some((var, rows[model.vars[var].scope])),
        });
        self.violation(cells.max(), &found)
    }

    fn violation(&self, cell: Option<(VarId, usize)>, found: &str) -> Violation {
        let message = format!("expected {}, found {found}", self.rule.reading);
        Violation { cell, message, rule_at: self.rule.at }
    }
}
