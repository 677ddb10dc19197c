//! How large a case came out, in the description's own names.

use std::collections::HashMap;

use super::Format;
use super::data::{Cells, Data};
use super::domain::Domain;
use super::interval::{INFINITY, Interval};
use super::model::{Role, Rule, VarId};
use crate::problem::Dimension;

impl Format {
    /// The fields that are numbers or words.
    fn measured(&self) -> impl Iterator<Item = VarId> {
        self.model.fields().filter(|&var| !matches!(self.model.vars[var].domain, Domain::Set(_)))
    }

    pub(crate) fn dimensions(&self) -> Vec<Dimension> {
        self.measured().map(|var| self.dimension(var)).collect()
    }

    fn dimension(&self, var: VarId) -> Dimension {
        let (model, own) = (&self.model, &self.model.vars[var]);
        let is_alone = |rule: &&Rule| rule.vars == [var];
        let mut written = vec![Interval::ALL; model.vars.len()];
        for comparison in model.rules.iter().filter(is_alone).filter_map(Rule::comparison) {
            comparison.narrow(&mut written, &|other| other == var);
        }
        let limit = Some(written[var].hi)
            .filter(|&hi| hi < INFINITY)
            .unwrap_or(if own.role == Role::Unwritten { own.range.hi } else { own.limits.hi });
        let is_counted = |rule: &Rule| {
            model
                .path(rule.scope, model.test)
                .any(|it| model.scopes[it].count.vars().contains(&var))
        };
        let related = model
            .rules
            .iter()
            .filter(|rule| !is_alone(rule) && (rule.vars.contains(&var) || is_counted(rule)));
        let mut rules: Vec<String> = related.map(|rule| rule.reading.clone()).collect();
        rules.dedup();
        let name = format!("{}{}", own.name, if own.role == Role::Element { "_i" } else { "" });
        let is_size = own.domain.letters().is_some() || own.limits.lo < 0;
        Dimension {
            name: if is_size { format!("|{name}|") } else { name },
            is_count: self.roles.is_size[var] && !model.is_tests_count(var),
            least: own.limits.lo / own.domain.unit(),
            limit: limit / own.domain.unit(),
            rules,
        }
    }

    /// By name, the values or lengths that each field has in a case, if it stands there.
    pub(crate) fn ranges_in(&self, data: &Data) -> HashMap<String, Interval> {
        let range =
            |var: VarId| Some((self.model.vars[var].name.clone(), data.columns[var].hull()?));
        self.measured().filter_map(range).collect()
    }

    /// A value of the field of that name, and how a rule would write that field.
    pub(crate) fn spelling(&self, name: &str, value: i128) -> Option<(String, String)> {
        let own = self.model.vars.iter().find(|it| it.name == name)?;
        let term =
            if own.domain.letters().is_some() { format!("|{name}|") } else { name.to_owned() };
        Some((term, own.domain.spelling(value)))
    }

    /// For each dimension, the greatest size that it has in a case.
    pub(crate) fn extents(&self, data: &Data) -> Vec<i128> {
        let extent = |var: VarId| {
            let greatest = data.columns[var].hull().map_or(0, |it| it.abs().hi);
            greatest / self.model.vars[var].domain.unit()
        };
        self.measured().map(extent).collect()
    }
}
