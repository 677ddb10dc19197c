//! Ranges of 128-bit integers, and arithmetic that loses no possible value.

/// Stands for no bound at all, as its negative does below.
pub(crate) const INFINITY: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) lo: i128,
    pub(crate) hi: i128,
}

impl Interval {
    pub(crate) const ALL: Self = Self::new(-INFINITY, INFINITY);

    pub(crate) const fn new(lo: i128, hi: i128) -> Self {
        Self { lo, hi }
    }

    pub(crate) fn point(value: i128) -> Self {
        let value = value.max(-INFINITY);
        Self::new(value, value)
    }

    pub(crate) fn at_least(lo: i128) -> Self {
        Self { lo, ..Self::ALL }
    }

    pub(crate) fn at_most(hi: i128) -> Self {
        Self { hi, ..Self::ALL }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub(crate) fn contains(self, value: i128) -> bool {
        (self.lo..=self.hi).contains(&value)
    }

    pub(crate) fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    /// The least range that has both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// The member nearest to `value`.
    pub(crate) fn nearest(self, value: i128) -> i128 {
        value.min(self.hi).max(self.lo)
    }

    pub(crate) fn negated(self) -> Self {
        Self::new(-self.hi, -self.lo)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let upper = |a: i128, b: i128| {
            if a == INFINITY || b == INFINITY {
                INFINITY
            } else {
                a.saturating_add(b).max(-INFINITY)
            }
        };
        Self::new(-upper(-self.lo, -other.lo), upper(self.hi, other.hi))
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.corners(other, |a, b| a.saturating_mul(b).max(-INFINITY))
    }

    pub(crate) fn abs(self) -> Self {
        Self::new(self.nearest(0).abs(), self.lo.abs().max(self.hi.abs()))
    }

    /// Quotients, rounded down.
    pub(crate) fn floor_div(self, divisor: Self) -> Self {
        if divisor.lo <= 0 { Self::ALL } else { self.corners(divisor, floor) }
    }

    /// The integers that some member of `factor` multiplies into this range.
    pub(crate) fn without_factor(self, mut factor: Self) -> Self {
        if factor.hi <= 0 && factor.lo < 0 {
            return self.negated().without_factor(factor.negated());
        }
        if factor.lo == 0 && !self.contains(0) {
            factor.lo = 1;
        }
        if factor.lo <= 0 || factor.is_empty() {
            return Self::ALL;
        }
        let most = |product: i128| floor(product, if product < 0 { factor.hi } else { factor.lo });
        Self::new(-most(-self.lo), most(self.hi))
    }

    pub(crate) fn power(self, exponent: Self) -> Self {
        let raised = |base: i128, exponent: i128| {
            base.saturating_pow(exponent.clamp(0, 128) as u32).max(-INFINITY)
        };
        let magnitude = self.abs();
        let most = raised(magnitude.hi.max(1), exponent.hi);
        let is_even = exponent.lo == exponent.hi && exponent.lo % 2 == 0;
        match magnitude.lo {
            _ if self.lo < 0 && !is_even => Self::new(-most, most),
            0 => Self::new(0, most),
            least => Self::new(raised(least, exponent.lo), most),
        }
    }

    fn corners(self, other: Self, combine: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [self.lo, self.hi].map(|it| (combine(it, other.lo), combine(it, other.hi)));
        Self::new(a.0.min(a.1).min(b.0).min(b.1), a.0.max(a.1).max(b.0).max(b.1))
    }
}

/// `value / divisor` rounded down, for a positive divisor. An infinity stays one.
fn floor(value: i128, divisor: i128) -> i128 {
    if value.abs() == INFINITY || divisor == 1 { value } else { value.div_euclid(divisor) }
}

/// The greatest number whose `degree`th power is at most `value`.
pub(crate) fn root(value: i128, degree: u32) -> i128 {
    if value == INFINITY || degree == 1 {
        return value;
    }
    (0..=127 / degree).rev().fold(0, |root: i128, bit| {
        let larger = root | 1 << bit;
        if larger.checked_pow(degree).is_some_and(|it| it <= value) { larger } else { root }
    })
}

pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
