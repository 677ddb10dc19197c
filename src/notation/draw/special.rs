//! Numbers that chance would never draw, and that programs get wrong: powers, primes, pseudoprimes and
//! the terms of well-known sequences.

use crate::notation::interval::root;
use crate::notation::structures::primes::draw::{
    carmichael_up_to, prime_up_to, twice_related_primes_up_to,
};
use crate::problem::Gen;

/// The least composites that pass the Miller–Rabin test for the usual sets of bases.
const STRONG_PSEUDOPRIMES: [i128; 11] = [
    2_047,
    1_373_653,
    9_080_191,
    25_326_001,
    3_215_031_751,
    4_759_123_141,
    1_122_004_669_633,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];

/// The usual moduli, and where 32-bit integers and doubles stop being exact.
const MODULI: [i128; 8] = [
    998_244_353,
    998_244_353,
    1_000_000_007,
    1_000_000_007,
    1_000_000_009,
    1 << 31,
    1 << 32,
    1 << 53,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    PowerOfSmallBase,
    PerfectPower,
    SelfPower,
    Factorial,
    Primorial,
    Fibonacci,
    Catalan,
    Triangular,
    /// A product of small primes, so with many divisors.
    Smooth,
    Prime,
    PrimePower,
    Semiprime,
    Pseudoprime,
    MultipleOfModulus,
    /// Its digits read the same backwards, or are all one but for the first.
    DigitPattern,
}

impl Family {
    /// Those with many members that matter stand more than once.
    pub(super) const ALL: [Self; 21] = {
        use Family::*;
        [
            PowerOfSmallBase,
            PowerOfSmallBase,
            PerfectPower,
            PerfectPower,
            SelfPower,
            Factorial,
            Primorial,
            Fibonacci,
            Catalan,
            Triangular,
            Smooth,
            Prime,
            Prime,
            PrimePower,
            PrimePower,
            Semiprime,
            Pseudoprime,
            MultipleOfModulus,
            MultipleOfModulus,
            DigitPattern,
            DigitPattern,
        ]
    };

    /// A member that is most often no greater than `most`, and often near to that.
    pub(super) fn member(self, g: &mut Gen, most: i128) -> Option<i128> {
        let most = most.clamp(2, i128::MAX / 16);
        let bound = up_to(g, most).max(2);
        let exponent = |g: &mut Gen| match g.int(2..=bound.ilog2().max(2)) {
            any if g.chance(35) => any,
            _ => *g.pick(&[2, 2, 3]),
        };
        match self {
            Self::PowerOfSmallBase => {
                let any = g.int(2..=40);
                let base: i128 = *g.pick(&[2, 3, 3, 5, 6, 7, 10, any, any]);
                term(g, most, |at| base.checked_pow(at))
            }
            Self::PerfectPower => {
                let exponent = exponent(g);
                root(bound, exponent).checked_pow(exponent)
            }
            Self::SelfPower => term(g, most, |at| i128::from(at).checked_pow(at)),
            Self::Factorial => term(g, most, |at| product(1..=i128::from(at))),
            Self::Primorial => term(g, most, |at| product(primes().take(at as usize))),
            Self::Fibonacci => term(g, most, |at| {
                Some((0..at).try_fold((1_i128, 1), |(a, b), _| Some((b, a.checked_add(b)?)))?.0)
            }),
            Self::Catalan => term(g, most, |at| {
                (0..i128::from(at))
                    .try_fold(1_i128, |it, n| Some(it.checked_mul(4 * n + 2)? / (n + 2)))
            }),
            Self::Triangular => {
                let side = ((8 * bound + 1).isqrt() - 1) / 2;
                Some(side * (side + 1) / 2)
            }
            Self::Smooth => {
                let few = g.int(2..=15);
                let factors = Vec::from_iter(primes().take(few));
                let times = |it: &i128| it.checked_mul(*g.pick(&factors)).filter(|&it| it <= bound);
                std::iter::successors(Some(1), times).last()
            }
            Self::Prime => prime_up_to(bound),
            Self::PrimePower => {
                let exponent = exponent(g);
                let cofactor = if g.chance(30) { g.int(2..=12) } else { 1 };
                Some(prime_up_to(root(bound / cofactor, exponent))?.pow(exponent) * cofactor)
            }
            Self::Semiprime => {
                let smaller = prime_up_to(up_to(g, bound.isqrt()))?;
                Some(smaller * prime_up_to(bound / smaller)?)
            }
            Self::Pseudoprime => match g.up_to(2) {
                0 => carmichael_up_to(bound),
                1 => twice_related_primes_up_to(bound),
                _ => term(g, most, |at| STRONG_PSEUDOPRIMES.get(at as usize - 1).copied()),
            },
            Self::MultipleOfModulus => {
                let modulus = *g.pick(&MODULI);
                Some(multiple(g, modulus, most))
            }
            Self::DigitPattern => {
                let mut digits = bound.to_string().into_bytes();
                let (len, other) = (digits.len(), *g.pick(&[b'0', b'9', digits[0]]));
                match g.chance(50) {
                    true => (0..len / 2).for_each(|at| digits[len - 1 - at] = digits[at]),
                    false => digits[1..].fill(other),
                }
                str::from_utf8(&digits).ok()?.parse().ok()
            }
        }
    }
}

/// `factor` itself, or a multiple that is no greater than `most` in size.
pub(super) fn multiple(g: &mut Gen, factor: i128, most: i128) -> i128 {
    factor * if g.chance(30) { 1 } else { up_to(g, most / factor.saturating_abs().max(1)).max(1) }
}

/// `most` itself, or a number below it of as many digits, or of any number of digits.
fn up_to(g: &mut Gen, most: i128) -> i128 {
    let ceiling = match g.up_to(9) {
        0 => return most,
        1..=4 => most,
        _ => most >> g.int(0..=most.max(1).ilog2()),
    };
    const STEPS: i128 = 1 << 40;
    let step = i128::from(g.up_to(STEPS as u64 / 2));
    ceiling - ceiling / STEPS * step - ceiling % STEPS * step / STEPS
}

/// A term of a rising sequence that starts at 1: any up to `most`, or one of the last, where a table or
/// a loop is likeliest to stop short.
fn term(g: &mut Gen, most: i128, nth: impl Fn(u32) -> Option<i128>) -> Option<i128> {
    let terms: Vec<i128> = (1..).map_while(nth).take_while(|&term| term <= most).collect();
    let last = terms.len().checked_sub(1)?;
    let first = if g.chance(40) { last.saturating_sub(3) } else { 0 };
    Some(terms[g.int(first..=last)])
}

fn product(mut factors: impl Iterator<Item = i128>) -> Option<i128> {
    factors.try_fold(1, i128::checked_mul)
}

fn primes() -> impl Iterator<Item = i128> {
    (2..).filter(|&it| prime_up_to(it) == Some(it))
}
