//! Integers whose bounds are beyond 128 bits, as in `1 ≤ a < 10^1000`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};

use super::Resolver;
use super::bounds::MAX_VALUE;
use crate::notation::domain::Domain;
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::Interval;
use crate::notation::model::Law;
use crate::notation::structures::long_integer::LongInteger;
use crate::notation::syntax::{Claim, Form, Term, rises};

pub(super) const ONLY_BOUNDS: &str = "an integer beyond 128 bits has only constant bounds, and may differ from another; for more, use a `transform`";

/// A constant has at most so many bits, which is enough for 10^(10^6), and all together ten times as many.
const MAX_BITS: usize = 3_400_000;

/// Works out constants of any length, each once.
#[derive(Default)]
struct Constants {
    known: HashMap<usize, Option<IBig>>,
    bits: usize,
}

#[derive(Default)]
struct Bounds {
    least: Option<IBig>,
    most: Option<IBig>,
}

impl Constants {
    fn of(&mut self, term: &Term) -> Result<Option<IBig>, Fault> {
        if !self.known.contains_key(&term.at) {
            let value = if term.is_constant() { self.value(term)? } else { None };
            self.known.insert(term.at, value);
        }
        Ok(self.known[&term.at].clone())
    }

    /// `None` for what is no sum, product or power of integers.
    fn value(&mut self, term: &Term) -> Result<Option<IBig>, Fault> {
        let (operator, a, b) = match &term.form {
            &Form::Number { digits, exponent: 0 } => return Ok(Some(digits.into())),
            &Form::Number { digits, exponent } => {
                ("*", Some(digits.into()), self.power(&10.into(), &exponent.into(), term.at)?)
            }
            Form::Negative(inner) => ("-", Some(IBig::ZERO), self.value(inner)?),
            Form::Binary(operator, left, right) => {
                (*operator, self.value(left)?, self.value(right)?)
            }
            _ => return Ok(None),
        };
        let Some((a, b)) = a.zip(b) else { return Ok(None) };
        Ok(match operator {
            "+" => Some(a + b),
            "-" => Some(a - b),
            "*" => self.spend(a.bit_len() + b.bit_len(), term.at).map(|()| Some(a * b))?,
            "^" => self.power(&a, &b, term.at)?,
            _ => None,
        })
    }

    fn power(&mut self, base: &IBig, exponent: &IBig, at: usize) -> Result<Option<IBig>, Fault> {
        let Some(exponent) = usize::try_from(exponent).ok().filter(|_| *base > IBig::ONE) else {
            return Ok(None);
        };
        let bits_each = base.to_f64().value().log2().min(base.bit_len() as f64);
        self.spend((bits_each * exponent as f64) as usize, at)?;
        Ok(Some(base.pow(exponent)))
    }

    fn spend(&mut self, bits: usize, at: usize) -> Result<(), Fault> {
        self.bits = self.bits.saturating_add(bits);
        if bits > MAX_BITS || self.bits > 10 * MAX_BITS {
            return fault(
                at,
                "a constant has at most a million digits, and all together ten million",
            );
        }
        Ok(())
    }
}

impl Bounds {
    /// For `field ≤ value`, or else `value ≤ field`.
    fn add(&mut self, value: IBig, is_upper: bool) {
        match is_upper {
            true => self.most = self.most.take().into_iter().chain([value]).min(),
            false => self.least = self.least.take().into_iter().chain([value]).max(),
        }
    }

    fn reaches(&self, size: i128) -> bool {
        self.least.iter().chain(&self.most).any(|it| it.abs() >= size.into())
    }
}

impl Resolver<'_> {
    /// The name of `a` or `|a|`, where no rule has made it anything but an integer.
    fn bounded_name<'t>(&self, term: &'t Term) -> Option<&'t str> {
        let inner = if let Form::Bars(inner) = &term.form { inner } else { term };
        let name = self.names.mention(inner).ok()?.name;
        Some(name)
            .filter(|&it| !self.domains.contains_key(it) || self.long_integers.contains_key(it))
    }

    /// Makes each a word of digits. The layout needs that, so it comes first.
    pub(super) fn find_long_integers(&mut self) -> Result<(), Fault> {
        let (mut constants, mut found) =
            (Constants::default(), BTreeMap::<&str, (&Term, Bounds)>::new());
        // These may get lower bounds from other rules.
        let mut related = BTreeSet::new();
        for statement in &self.document.statements {
            let pairs = match &statement.claim {
                Claim::Chain(chain) => self.rising_pairs(chain).unwrap_or_default(),
                _ => Vec::new(),
            };
            let mut is_only_bounds = !pairs.is_empty();
            for (left, relation, right) in pairs {
                let (is_upper, gap) = (right.is_constant(), IBig::from(u8::from(relation == "<")));
                let (field, bound) = if is_upper { (left, right) } else { (right, left) };
                let name = self.bounded_name(field).filter(|_| rises(relation).is_some());
                let Some((name, value)) = name.zip(constants.of(bound)?) else {
                    is_only_bounds = false;
                    continue;
                };
                let (bounds, value) = (
                    &mut found.entry(name).or_insert((field, Bounds::default())).1,
                    if is_upper { value - gap } else { value + gap },
                );
                match (field.name(), is_upper) {
                    (Some(_), _) => bounds.add(value, is_upper),
                    (None, true) => [(-&value, false), (value, true)]
                        .into_iter()
                        .for_each(|(end, is_upper)| bounds.add(end, is_upper)),
                    (None, false) => is_only_bounds = false,
                }
            }
            let parts =
                statement.terms().into_iter().flat_map(Term::parts).filter(|_| !is_only_bounds);
            related.extend(parts.filter_map(|it| self.bounded_name(it)));
        }
        for (name, (term, bounds)) in found {
            if !bounds.reaches(if related.contains(name) { i128::MAX } else { MAX_VALUE }) {
                continue;
            }
            let Bounds { least: Some(least), most: Some(most) } = bounds else {
                return fault(term.at, format!("`{name}` needs both bounds; {ONLY_BOUNDS}"));
            };
            if least > most {
                return fault(term.at, format!("no value is within the bounds of `{name}`"));
            }
            let alphabet = if least < IBig::ZERO { &b"-0123456789"[..] } else { b"0123456789" };
            self.domains.insert(name.to_owned(), Domain::Word(alphabet.to_vec()));
            self.long_integers.insert(name.to_owned(), [least, most].map(|it| it.to_string()));
        }
        Ok(())
    }

    pub(super) fn bound_long_integers(&mut self) -> Result<(), Fault> {
        for var in self.model.fields().collect::<Vec<_>>() {
            let own = &mut self.model.vars[var];
            let Some([least, most]) = self.long_integers.get(&own.name).cloned() else { continue };
            let passes_zero = least.starts_with('-') != most.starts_with('-');
            let lengths =
                Interval::point(least.len() as i128).hull(Interval::point(most.len() as i128));
            own.limits = Interval::new(if passes_zero { 1 } else { lengths.lo }, lengths.hi);
            let (at, reading) = (
                own.at,
                format!("{} an integer from {} to {}", own.name, short(&least), short(&most)),
            );
            self.add_rule(Law::LongInteger(LongInteger { var, least, most }), at, reading)?;
        }
        Ok(())
    }

    /// Whether a pair is one of the bounds that have been read. It refuses any other use of such an integer.
    pub(super) fn is_long_integers_bound(
        &self,
        left: &Term,
        relation: &str,
        right: &Term,
    ) -> Result<bool, Fault> {
        let is_long = |term: &Term| {
            self.bounded_name(term).is_some_and(|it| self.long_integers.contains_key(it))
        };
        let is_bare = |term: &Term| is_long(term) && term.name().is_some();
        let is_integer = |term: &Term| Constants::default().of(term).is_ok_and(|it| it.is_some());
        match [left, right].into_iter().flat_map(Term::parts).find(|it| is_long(it)) {
            None => Ok(false),
            Some(_) if relation == "≠" && is_bare(left) && is_bare(right) => Ok(false),
            Some(_)
                if rises(relation).is_some()
                    && ((is_long(left) && is_integer(right))
                        || (is_bare(right) && is_integer(left))) =>
            {
                Ok(true)
            }
            Some(term) => fault(term.at, ONLY_BOUNDS),
        }
    }
}

/// A long number as a power of ten, or one less, or else by its first digits.
fn short(number: &str) -> String {
    let digits = number.trim_start_matches('-');
    let (sign, len) = (&number[..number.len() - digits.len()], digits.len());
    match digits.trim_end_matches('0') {
        _ if len <= 20 => number.to_owned(),
        "1" => format!("{sign}10^{}", len - 1),
        _ if digits.bytes().all(|it| it == b'9') => {
            format!("{sign}10^{len} {} 1", if sign.is_empty() { '-' } else { '+' })
        }
        _ => format!("{sign}{}… ({len} digits)", &digits[..12]),
    }
}
