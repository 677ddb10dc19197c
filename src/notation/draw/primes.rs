//! Primes, and composites that pass for them. None is greater than 2^64.

/// As bases of the Miller–Rabin test, these tell every 64-bit composite.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

fn is_prime(n: u64) -> bool {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    }
    if n < 41 * 41 {
        return n > 1;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    SMALL_PRIMES.iter().all(|&base| {
        let bits = (0..=odd.ilog2()).rev().map(|at| odd >> at & 1 == 1);
        let power = bits.fold(1, |it, is_set| times(times(it, it), if is_set { base } else { 1 }));
        let squares = std::iter::successors(Some(power), |&it| Some(times(it, it)));
        power == 1 || squares.take(twos as usize).any(|it| it == n - 1)
    })
}

fn narrow(most: i128) -> u64 {
    most.clamp(0, u64::MAX.into()) as u64
}

pub(super) fn prime_up_to(most: i128) -> Option<i128> {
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
pub(super) fn carmichael_up_to(most: i128) -> Option<i128> {
    product_of_primes([6, 12, 18], most)
}

/// `p(2p - 1)` passes the Miller–Rabin test for up to a quarter of all bases.
pub(super) fn twice_related_primes_up_to(most: i128) -> Option<i128> {
    product_of_primes([2, 4], most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_and_pseudoprimes_are_the_known_ones() {
        assert_eq!((0..10_000).filter(|&it| is_prime(it)).count(), 1_229);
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
