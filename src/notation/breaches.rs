//! Inputs that break one rule of a description and keep the others, to try a validator on.

use super::domain::Domain;
use super::expr::{Comparison, Expr, Operator, Relation};
use super::generate::least_bytes;
use super::model::{Graph, Law, Model};
use super::{Description, Format, Strategy, resolve};
use crate::problem::{Gen, Size};

/// So many inputs are drawn for each way to break a rule, and so many of those that do are kept.
const DRAWS: u64 = 60;
const INPUTS: usize = 4;
const LARGE_DRAWS: u64 = 8;
const LARGE_BYTES: i128 = 10_000;
const MOST_BYTES: i128 = 16 << 20;

/// One way to break one rule.
pub(crate) struct Breach {
    /// The shortest first, each with what is wrong with it.
    pub(crate) inputs: Vec<(String, String)>,
}

/// What a law becomes so that it can be broken, in each way that it can. Of each list, the first that
/// gives an input is enough. `None` leaves the law out.
fn loosenings(law: &Law) -> Vec<Vec<Option<Law>>> {
    match law {
        Law::Compare(Comparison { left, relation, right }) => {
            let with = |relation, step| {
                Some(Law::Compare(Comparison {
                    left: left.clone(),
                    relation,
                    right: right.clone().plus(step),
                }))
            };
            // Where it cannot be broken in every row, it may be in some.
            let just_past =
                |step| vec![with(Relation::Equal, step), with(Relation::AtMost, step), None];
            match relation {
                Relation::Less => vec![just_past(0)],
                Relation::AtMost => vec![just_past(1)],
                Relation::Equal => vec![just_past(1), vec![with(Relation::Equal, -1)]],
                Relation::Differs => vec![vec![None]],
            }
        }
        Law::Sum { term, bound, over } => {
            let with = |bound| Some(Law::Sum { term: term.clone(), bound, over: *over });
            vec![vec![
                with(bound.clone().plus(1)),
                with(bound.clone().join(Operator::Add, bound.clone())),
            ]]
        }
        &Law::Order { var, rises, is_strict: true } => {
            vec![vec![None], vec![Some(Law::Order { var, rises, is_strict: false })]]
        }
        Law::Graph(graph) => {
            let looser: [fn(&mut Graph); 5] = [
                |it| it.is_simple = false,
                |it| it.is_connected = false,
                |it| it.is_acyclic = false,
                |it| it.is_bipartite = false,
                |it| (it.is_connected, it.is_acyclic) = (false, false),
            ];
            let without = |change: fn(&mut _)| {
                let mut other = graph.clone();
                change(&mut other);
                (other != *graph).then(|| vec![Some(Law::Graph(other))])
            };
            looser.into_iter().filter_map(without).collect()
        }
        Law::Permutation(_) | Law::Parents(_) => Vec::new(),
        _ => vec![vec![None]],
    }
}

impl Description {
    /// `format` is this description's. A rule that follows from the others cannot be broken alone.
    pub(crate) fn breaches(&self, format: &Format) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for (at, rule) in format.model.rules.iter().enumerate() {
            for laws in loosenings(&rule.law) {
                let with = |law: Option<Law>| {
                    self.breach(format, |model| {
                        match law {
                            Some(law) => model.rules[at].law = law,
                            None => _ = model.rules.remove(at),
                        }
                        // These have their values drawn as they say, whatever the other rules allow.
                        model.rules.retain(|it| {
                            it.at != rule.at
                                || !matches!(it.law, Law::Permutation(_) | Law::Parents(_))
                        });
                        if matches!(rule.law, Law::Compare(_)) {
                            model
                                .rules
                                .iter_mut()
                                .for_each(|it| widen_graph(&mut it.law, rule.at == it.at));
                        }
                    })
                };
                breaches.extend(laws.into_iter().find_map(with));
            }
        }
        for var in format.model.fields() {
            let Domain::Word(letters) = &format.model.vars[var].domain else { continue };
            let Some(other) = b"z0Z.#?".iter().find(|it| !letters.contains(it)) else { continue };
            let mut more = [letters, &[*other][..]].concat();
            more.sort_unstable();
            breaches
                .extend(self.breach(format, |model| model.vars[var].domain = Domain::Word(more)));
        }
        breaches
    }

    fn breach(&self, strict: &Format, loosen: impl FnOnce(&mut Model)) -> Option<Breach> {
        let model = resolve::resolve_with(&self.0, loosen)
            .ok()
            .filter(|it| least_bytes(it) <= MOST_BYTES)?;
        let is_large = least_bytes(&model) > LARGE_BYTES;
        let (loose, mut inputs) = (Format::new(model).ok()?, Vec::new());
        for seed in 0..if is_large { 1 } else { DRAWS } {
            let strategy =
                [Strategy::Uniform, Strategy::Limits, Strategy::SmallValues, Strategy::Swarm]
                    [seed as usize % 4];
            // A bound on a sum shows only at the limits.
            let needs_limits = DRAWS - seed <= LARGE_DRAWS
                && inputs.is_empty()
                && has_other_sum(&loose.model, &strict.model);
            let size = if needs_limits { Size::Max } else { Size::ALL[seed as usize / 4 % 2] };
            let strategy =
                if needs_limits && seed % 2 == 0 { Strategy::ManyTests } else { strategy };
            let input = loose.draw(strategy, &mut Gen::new(size, seed, &[])).input;
            let fault =
                strict.validate(input.as_bytes()).err().map(|it| (input, it.message().to_owned()));
            inputs.extend(fault.filter(|it| !inputs.contains(it)));
        }
        inputs.sort_by_key(|it| it.0.len());
        inputs.truncate(INPUTS);
        (!inputs.is_empty()).then_some(Breach { inputs })
    }
}

fn has_other_sum(loose: &Model, strict: &Model) -> bool {
    loose.laws().any(|law| matches!(law, Law::Sum { .. }) && strict.laws().all(|it| it != law))
}

/// A graph's edges are drawn among its vertices, so to leave those it must not be one.
fn widen_graph(law: &mut Law, is_own: bool) {
    if let (Law::Graph(graph), true) = (&*law, is_own) {
        let end = Expr::Var(graph.ends[0]);
        *law = Law::Compare(Comparison::at_most(end.clone(), end));
    }
}

/// A valid input with each of the faults of layout that a strict reader sees, and what that is.
pub(crate) fn damaged_layouts(input: &str) -> Vec<(String, &'static str)> {
    let body = input.strip_suffix('\n').unwrap_or(input);
    let mut damaged = vec![
        (format!("{input}1\n"), "a line too many"),
        (format!("{body} 1\n"), "a field too many"),
        (body[..body.rfind([' ', '\n']).unwrap_or(0)].to_owned() + "\n", "a field too few"),
        (format!("{body} \n"), "a space at the end of a line"),
        (body.to_owned(), "no line feed at the end"),
        (input.replacen(' ', "  ", 1), "two spaces in a row"),
        (input.replace('\n', "\r\n"), "Windows line ends"),
    ];
    damaged.extend(
        input
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| (format!("0{input}"), "a leading zero")),
    );
    damaged
}
