//! Primes, and composites that pass for them. None is greater than 2^64.

use crate::notation::interval::Interval;

const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// As bases of the Miller–Rabin test, these tell every composite of 32 bits, and of 64.
const SHORT_BASES: [u64; 3] = [2, 7, 61];
const LONG_BASES: [u64; 7] = [2, 325, 9_375, 28_178, 450_775, 9_780_504, 1_795_265_022];

fn is_prime(n: u64) -> bool {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    }
    if n < 41 * 41 {
        return n > 1;
    }
    // Montgomery's form needs no division, which an array of large primes would spend seconds on.
    let inverse = (0..5).fold(n, |it, _| it.wrapping_mul(2_u64.wrapping_sub(n.wrapping_mul(it))));
    let times = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        let excess = u128::from((product as u64).wrapping_mul(inverse)) * u128::from(n);
        let (reduced, is_negative) =
            ((product >> 64) as u64).overflowing_sub((excess >> 64) as u64);
        if is_negative { reduced.wrapping_add(n) } else { reduced }
    };
    let in_form = |value: u64| ((u128::from(value) << 64) % u128::from(n)) as u64;
    let (one, twos) = (in_form(1), (n - 1).trailing_zeros());
    let odd = (n - 1) >> twos;
    let bases = if n >> 32 == 0 { &SHORT_BASES[..] } else { &LONG_BASES };
    bases.iter().all(|&base| {
        let (mut power, mut square) = (one, in_form(base));
        for at in 0..=odd.ilog2() {
            power = times(power, if odd >> at & 1 == 1 { square } else { one });
            square = times(square, square);
        }
        let squares = std::iter::successors(Some(power), |&it| Some(times(it, it)));
        power == one || squares.take(twos as usize).any(|it| it == n - one)
    })
}

/// The greatest prime of `range` up to `target`, or else the least above it.
pub(in crate::notation) fn prime_near(target: i128, range: Interval) -> Option<i128> {
    let (least, target, most) = (narrow(range.lo), narrow(range.nearest(target)), narrow(range.hi));
    let mut candidates = (least..=target).rev().chain(target..=most);
    candidates.find(|&it| is_prime(it)).map(i128::from).filter(|&it| range.contains(it))
}

/// Makes rising values distinct primes of `range`, as far as it has enough.
pub(in crate::notation) fn spread(values: &mut [i128], range: Interval) {
    let mut least = range.lo;
    for value in values.iter_mut() {
        *value = prime_near(*value, Interval::new(least, range.hi)).unwrap_or(range.hi + 1);
        least = *value + 1;
    }
    let mut most = range.hi;
    for value in values.iter_mut().rev() {
        if *value > most {
            *value = prime_near(most, Interval::new(range.lo, most)).unwrap_or(range.lo);
        }
        most = *value - 1;
    }
}

fn narrow(most: i128) -> u64 {
    most.clamp(0, u64::MAX.into()) as u64
}

pub(in crate::notation) fn prime_up_to(most: i128) -> Option<i128> {
    (2..=narrow(most)).rev().find(|&it| is_prime(it)).map(i128::from)
}

/// The greatest product of primes of the form `c·k + 1`, with one `k` for all these coefficients.
fn product_of_primes<const N: usize>(coefficients: [u64; N], most: i128) -> Option<i128> {
    let quotient = narrow(most) / coefficients.iter().product::<u64>();
    let greatest = crate::notation::interval::root(quotient.into(), N as u32) as u64;
    let factors = (1..=greatest).rev().map(|k| coefficients.map(|it| it * k + 1));
    let primes = factors.filter(|factors| factors.iter().all(|&it| is_prime(it)));
    primes.map(|it| it.iter().map(|&it| i128::from(it)).product()).find(|&it| it <= most)
}

/// Of Chernick's form. It passes Fermat's test for every base that shares no factor with it.
pub(in crate::notation) fn carmichael_up_to(most: i128) -> Option<i128> {
    product_of_primes([6, 12, 18], most)
}

/// `p(2p - 1)` passes the Miller–Rabin test for up to a quarter of all bases.
pub(in crate::notation) fn twice_related_primes_up_to(most: i128) -> Option<i128> {
    product_of_primes([2, 4], most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_and_pseudoprimes_are_the_known_ones() {
        assert_eq!((0..10_000).filter(|&it| is_prime(it)).count(), 1_229);
        for start in [0, (1 << 32) - 5_000, u64::MAX - 10_000] {
            assert!(
                (start..=start + 10_000)
                    .all(|it| is_prime(it) == super::super::check::is_prime(it.into()))
            );
        }
        assert!(!is_prime(3_825_123_056_546_413_051));
        let greatest = [1, 2, 10_i128.pow(18), i128::MAX].map(prime_up_to);
        let expected = [None, Some(2), Some(999_999_999_999_999_989), Some((1 << 64) - 59)];
        assert_eq!(greatest, expected);
        assert_eq!(
            [1_728, 1_729, 300_000].map(carmichael_up_to),
            [None, Some(1_729), Some(294_409)]
        );
        assert_eq!(twice_related_primes_up_to(2_701), Some(37 * 73));
    }
}
