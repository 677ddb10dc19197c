//! Whether a number is a prime, by another test than drawing uses.

pub(in crate::notation) fn is_prime(value: i128) -> bool {
    u64::try_from(value).is_ok_and(|it| machine_prime::is_prime(it))
}
