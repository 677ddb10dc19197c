//! The rules that are no chains: domains, properties and graphs.

use super::TermContext;
use super::numbering::ends;
use super::{Resolver, bounds};
use crate::notation::domain::{Domain, Set, alphabet_spelling, integer_spelling};
use crate::notation::expr::{Comparison, Expr};
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::Interval;
use crate::notation::model::{Graph, Law, VarId};
use crate::notation::syntax::{Claim, Form, Statement, Term};

const MAX_DECIMALS: i128 = 18;
const MAX_PADDING: i128 = 36;

impl Resolver<'_> {
    /// Notes an alphabet, a set or decimals. The layout needs them, so they are read first.
    pub(super) fn domain(&mut self, statement: &Statement) -> Result<(), Fault> {
        let (names, domain) = match &statement.claim {
            Claim::Alphabet { names, .. }
                if names.iter().all(|it| self.names.certain(it).is_some()) =>
            {
                return Ok(());
            }
            Claim::Alphabet { names, letters } => (&names[..], Domain::Word(letters.clone())),
            Claim::Set { members, .. } if self.is_of_expressions(members) => return Ok(()),
            Claim::Set { names, members } => (&names[..], Domain::Set(self.set(members)?)),
            Claim::Chain(chain) => {
                if let Some((name, digits, is_exact)) = chain.spelling("digits") {
                    return self.padding(name, digits, is_exact);
                }
                let Some((name, digits, is_padded)) = chain.spelling("decimals") else {
                    return Ok(());
                };
                let digits = match self.constant(digits)? {
                    count @ 1..=MAX_DECIMALS => count as u32,
                    _ => {
                        return fault(
                            digits.at,
                            format!("a decimal has 1 to {MAX_DECIMALS} digits after its point"),
                        );
                    }
                };
                (std::slice::from_ref(name), Domain::Decimal { digits, is_padded })
            }
            _ => return Ok(()),
        };
        for term in names {
            let name = self.add_domain(term, domain.clone())?;
            self.readings.push((
                statement.at,
                match &domain {
                    Domain::Word(letters) => format!("{name} in {}", alphabet_spelling(letters)),
                    Domain::Set(set) => format!("{name} in {}", set.spelling()),
                    Domain::Decimal { digits, is_padded: true } => {
                        format!("decimals({name}) = {digits}")
                    }
                    _ => format!("decimals({name}) ≤ {}", domain.unit().ilog10()),
                },
            ));
        }
        Ok(())
    }

    pub(super) fn add_domain<'t>(
        &mut self,
        term: &'t Term,
        domain: Domain,
    ) -> Result<&'t str, Fault> {
        let name = self.names.mention(term)?.name;
        match self.domains.insert(name.to_owned(), domain) {
            None => Ok(name),
            Some(_) => fault(
                term.at,
                format!("`{name}` already has an alphabet, a set, digits or decimals"),
            ),
        }
    }

    /// `digits(h) = 2`.
    fn padding(&mut self, field: &Term, digits: &Term, is_exact: bool) -> Result<(), Fault> {
        let count = self.constant(digits)?;
        if !is_exact || !(1..=MAX_PADDING).contains(&count) {
            let hint = "for a number with no leading zeros, bound its value, as in `n < 10^100`";
            return fault(
                digits.at,
                format!("`digits(x) = 2` pads with zeros, to 1 to {MAX_PADDING} digits; {hint}"),
            );
        }
        let name = self.add_domain(field, Domain::Integer)?;
        self.paddings.insert(name.to_owned(), count as usize);
        self.readings.push((field.at, format!("digits({name}) = {count}, with leading zeros")));
        Ok(())
    }

    pub(super) fn constant(&mut self, term: &Term) -> Result<i128, Fault> {
        let value = if term.is_constant() {
            self.integer(term, &TermContext::default())?.constant()
        } else {
            None
        };
        match value.filter(|value| value.abs() < bounds::MAX_VALUE) {
            Some(value) => Ok(value),
            None => fault(term.at, "expected an integer constant; a word needs quotes"),
        }
    }

    fn set(&mut self, members: &[(Term, Option<Term>)]) -> Result<Set, Fault> {
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for (first, last) in members {
            match (&first.form, last) {
                (Form::Text(word), None) if word.contains(' ') => {
                    return fault(first.at, "a word of a set is one field, with no space");
                }
                (Form::Text(word), None) => match word.parse::<i64>() {
                    Ok(number) if number.to_string() == *word => {
                        numbers.push(Interval::point(number.into()))
                    }
                    _ if words.contains(word) => {}
                    _ => words.push(word.clone()),
                },
                _ => {
                    let range = match last {
                        Some(last) => Interval::new(self.constant(first)?, self.constant(last)?),
                        None => self.member(first)?,
                    };
                    if range.is_empty() {
                        return fault(
                            first.at,
                            "this range is empty; the smaller end stands first",
                        );
                    }
                    numbers.push(range);
                }
            }
        }
        Ok(Set::new(numbers, words))
    }

    /// A set's member with no `..`. Nobody writes −8 as `1-9`, so that is a range.
    fn member(&mut self, term: &Term) -> Result<Interval, Fault> {
        let value = self.constant(term)?;
        let is_literal = |term: &Term| {
            term.parts().iter().all(|it| matches!(it.form, Form::Number { .. } | Form::Negative(_)))
        };
        if let Form::Binary("-", from, to) = &term.form
            && is_literal(from)
            && let (Ok(from), Ok(to)) = (self.constant(from), self.constant(to))
            && from < to
            // -105 has no other spelling than `-100-5`.
            && integer_spelling(value) != format!("{from}-{to}")
        {
            return Ok(Interval::new(from, to));
        }
        Ok(Interval::point(value))
    }

    pub(super) fn integer_field(&self, term: &Term, word: &str) -> Result<VarId, Fault> {
        let var = self.var(term)?;
        self.need_integer(var, term.at, word).map(|()| var)
    }

    fn need_integer(&self, var: VarId, at: usize, word: &str) -> Result<(), Fault> {
        let own = &self.model.vars[var];
        if own.domain.is_numeric() && own.domain.unit() == 1 {
            return Ok(());
        }
        if self.long_integers.contains_key(&own.name) {
            return fault(at, super::long_integers::ONLY_BOUNDS);
        }
        fault(at, format!("`{word}` is for integers, and `{}` is none", own.name))
    }

    /// A field that repeats within one test.
    pub(super) fn repeated_field(&self, term: &Term, word: &str) -> Result<VarId, Fault> {
        let var = self.var(term)?;
        if self.model.is_repeated(self.model.vars[var].scope) {
            return Ok(var);
        }
        let name = &self.model.vars[var].name;
        fault(
            term.at,
            format!("`{word}` is for an array or repeated lines, but a test has one `{name}`"),
        )
    }

    pub(super) fn property(&mut self, word: &'static str, subject: &Term) -> Result<(), Fault> {
        let reading = format!("{word} {}", self.reading(subject));
        let law = match (word, &subject.form) {
            ("odd" | "even", Form::Call("sum", _)) => {
                let total = self.integer(subject, &TermContext::default())?;
                let var = total.vars()[0];
                Law::Parity { var, is_odd: word == "odd" }
            }
            ("prime", _) => {
                let var = self.integer_field(subject, word)?;
                let from_two = Comparison::at_most(Expr::Constant(2), Expr::Var(var));
                self.add_rule(Law::Compare(from_two), subject.at, reading.clone())?;
                Law::Prime(var)
            }
            ("odd" | "even", _) => {
                Law::Parity { var: self.integer_field(subject, word)?, is_odd: word == "odd" }
            }
            ("distinct", Form::Tuple(terms)) => {
                let vars: Vec<_> = terms
                    .iter()
                    .map(|it| self.repeated_field(it, word))
                    .collect::<Result<_, _>>()?;
                if vars
                    .iter()
                    .any(|&var| self.model.vars[var].scope != self.model.vars[vars[0]].scope)
                {
                    return fault(subject.at, "the names of a tuple repeat together");
                }
                Law::Distinct(vars)
            }
            ("distinct", _) => Law::Distinct(vec![self.repeated_field(subject, word)?]),
            ("permutation" | "parents", _) => return self.numbering(word, subject, reading),
            _ => {
                let var = self.repeated_field(subject, word)?;
                if matches!(&self.model.vars[var].domain, Domain::Set(set) if !set.words.is_empty())
                {
                    return fault(subject.at, "the words of a set have no order");
                }
                if self.long_integers.contains_key(&self.model.vars[var].name) {
                    return fault(subject.at, super::long_integers::ONLY_BOUNDS);
                }
                let rises = matches!(word, "increasing" | "non-decreasing");
                Law::Order { var, rises, is_strict: !word.starts_with("non-") }
            }
        };
        let reading = reading + self.scope_of_totals(&law);
        self.add_rule(law, subject.at, reading)
    }

    /// `permutation` or `parents`, whose bounds come from the positions.
    fn numbering(&mut self, word: &str, subject: &Term, reading: String) -> Result<(), Fault> {
        self.integer_field(subject, word)?;
        let (var, at) = (self.repeated_field(subject, word)?, subject.at);
        let scope = self.model.scopes[self.model.vars[var].scope].clone();
        let stated = bounds::stated(&self.model, |_| true).map_or(1, |ranges| ranges[var].lo);
        if self.model.vars[var].presence.is_some() && scope.presence.is_none() {
            return fault(at, format!("`{word}` needs a field that every kind of its line has"));
        }
        let (first, last, reading, laws) = match (word, stated) {
            ("parents", 0) => {
                return fault(at, "`parents` numbers from 1; for 0, write `0 ≤ p_i < i` alone");
            }
            ("parents", _) => (
                1,
                Expr::Var(scope.position),
                format!("{reading}, from 1 to i - 1, with i from 2"),
                vec![Law::Parents(var)],
            ),
            (_, 0) => (
                0,
                scope.count.plus(-1),
                format!("{reading} of 0..{} - 1", scope.spelling),
                vec![Law::Distinct(vec![var]), Law::Permutation(var)],
            ),
            _ => (
                1,
                scope.count,
                format!("{reading} of 1..{}", scope.spelling),
                vec![Law::Distinct(vec![var]), Law::Permutation(var)],
            ),
        };
        let bounds = within(Expr::Var(var), Expr::Constant(first), last);
        bounds.into_iter().chain(laws).try_for_each(|law| self.add_rule(law, at, reading.clone()))
    }

    pub(super) fn all_distinct(&mut self, names: &[Term], at: usize) -> Result<(), Fault> {
        let mut vars: Vec<VarId> = Vec::new();
        for term in names {
            let var = self.var(term)?;
            let [own, first] = [var, *vars.first().unwrap_or(&var)].map(|it| &self.model.vars[it]);
            let is_alike = match (&own.domain, &first.domain) {
                (Domain::Word(_), Domain::Word(_)) => true,
                (a, b) => a == b || (a.is_numeric() && b.is_numeric() && a.unit() == b.unit()),
            };
            if vars.contains(&var)
                || !is_alike
                || self.test_of(own.scope) != self.test_of(first.scope)
            {
                return fault(
                    term.at,
                    "`all distinct` takes fields of one kind and one test, each once",
                );
            }
            vars.push(var);
        }
        let names: Vec<&str> = vars.iter().map(|&var| self.model.vars[var].name.as_str()).collect();
        let (reading, over) = (
            format!("all distinct {}", names.join(" ")),
            self.test_of(self.model.vars[vars[0]].scope),
        );
        self.add_rule(Law::AllDistinct { vars, over }, at, reading)
    }

    pub(super) fn graph(
        &mut self,
        statement: &Statement,
        words: &[&str],
        first: Option<&Term>,
        last: &Term,
    ) -> Result<(), Fault> {
        let at = statement.at;
        let line = self
            .line_at(statement.line)
            .filter(|it| it.kind.is_none() && self.model.is_repeated(it.scope));
        let Some([u, v]) = line.and_then(ends) else {
            return fault(
                at,
                "a tree or a graph belongs on or right below its edges, as in `m lines: u v`",
            );
        };
        [u, v].into_iter().try_for_each(|end| self.need_integer(end, at, "on"))?;
        let context = TermContext { is_count: true, ..TermContext::default() };
        let is_tree = words == ["tree"];
        let has = |word| words.contains(&word);
        let written = self.integer(last, &context)?;
        let is_from_zero =
            first.is_none() && self.is_numbered_from_zero(statement, [u, v], last, &written)?;
        let graph = Graph {
            ends: [u, v],
            first: first.map_or(Ok(Expr::Constant((!is_from_zero).into())), |it| {
                self.integer(it, &context)
            })?,
            last: written.plus(-i128::from(is_from_zero)),
            is_simple: has("simple"),
            is_connected: is_tree || has("connected"),
            is_directed: has("directed"),
            is_acyclic: is_tree || has("acyclic"),
            is_bipartite: has("bipartite"),
        };
        if !self.stands_before(&graph.vertices(), u) {
            return fault(
                last.at,
                "the vertices are given by fields that stand once, before the edges",
            );
        }
        self.refuse_stray_graph(statement, &graph, is_tree)?;
        if self.model.graphs().any(|other| other.ends == graph.ends) {
            return fault(at, "these edges already have a tree or graph rule");
        }
        let noun = if is_tree { "tree".to_owned() } else { [words, &["graph"]].concat().join(" ") };
        let (from, to) = match first {
            None if is_from_zero => ("0".to_owned(), format!("{} - 1", self.reading(last))),
            _ => (first.map_or("1".to_owned(), |first| self.reading(first)), self.reading(last)),
        };
        let [a, b] = [u, v].map(|end| &self.model.vars[end].name);
        let reading = format!("{noun} on {from}..{to} with edges {a} {b}");
        let bounds =
            [u, v].map(|end| within(Expr::Var(end), graph.first.clone(), graph.last.clone()));
        let mut laws = bounds.into_iter().flatten().chain([Law::Graph(graph)]);
        laws.try_for_each(|law| self.add_rule(law, at, reading.clone()))
    }
}

pub(super) fn within(value: Expr, first: Expr, last: Expr) -> [Law; 2] {
    [Comparison::at_most(first, value.clone()), Comparison::at_most(value, last)].map(Law::Compare)
}
