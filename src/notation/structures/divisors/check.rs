//! Whether one number divides another, or is a power of it.

pub(in crate::notation) fn divides(divisor: i128, multiple: i128) -> bool {
    multiple.checked_rem(divisor) == Some(0)
}

pub(in crate::notation) fn is_power(mut value: i128, base: i128) -> bool {
    while value > 1 && value % base == 0 {
        value /= base;
    }
    value == 1
}
