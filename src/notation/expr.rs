//! Integer expressions over fields: their value, their range, and what a range of theirs implies.

use super::interval::{INFINITY, Interval, root};

/// Fields are numbered in the order in which an input first has them.
pub(crate) type VarId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Constant(i128),
    /// A number, a decimal's digits without the point, or a word's length.
    Var(VarId),
    Abs(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. A comparison with an exact quotient is multiplied out instead.
    Divide,
    Power,
    Min,
    Max,
}

impl Operator {
    /// `None` for an overflow, a negative exponent or a divisor that is not positive.
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => (right > 0).then(|| left.div_euclid(right)),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
        .filter(|&value| value != i128::MIN)
    }
}

impl Expr {
    /// The two joined, and worked out where that is possible.
    pub(crate) fn join(self, operator: Operator, right: Self) -> Self {
        use {Expr::Constant, Operator::*};
        match (self, operator, right) {
            (Constant(a), _, Constant(b)) if operator.apply(a, b).is_some() => {
                Constant(operator.apply(a, b).unwrap_or_default())
            }
            (it, Add | Subtract, Constant(0)) | (it, Multiply | Divide | Power, Constant(1)) => it,
            (Constant(0), Add, it) | (Constant(1), Multiply, it) => it,
            (left @ Self::Var(_), Multiply, right) if left == right => {
                left.join(Power, Constant(2))
            }
            (left, _, right) => Self::Binary(operator, left.into(), right.into()),
        }
    }

    pub(crate) fn plus(self, amount: i128) -> Self {
        self.join(Operator::Add, Self::Constant(amount))
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.join(Operator::Subtract, other)
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.join(Operator::Multiply, other)
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }

    /// Each field, as often as it stands.
    pub(crate) fn vars(&self) -> Vec<VarId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Var(var) => vec![*var],
            Self::Abs(inner) => inner.vars(),
            Self::Binary(_, left, right) => [left.vars(), right.vars()].concat(),
        }
    }

    /// Whether a field is one of the terms that it adds or subtracts.
    pub(crate) fn adds(&self, var: VarId) -> bool {
        match self {
            Self::Binary(Operator::Add | Operator::Subtract, left, right) => {
                left.adds(var) || right.adds(var)
            }
            _ => *self == Self::Var(var),
        }
    }

    pub(crate) fn nodes(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Var(_) => 1,
            Self::Abs(inner) => 1 + inner.nodes(),
            Self::Binary(_, left, right) => 1 + left.nodes() + right.nodes(),
        }
    }

    pub(crate) fn replaced(&self, var: VarId, with: &Self) -> Self {
        match self {
            Self::Var(own) if *own == var => with.clone(),
            Self::Constant(_) | Self::Var(_) => self.clone(),
            Self::Abs(inner) => Self::Abs(inner.replaced(var, with).into()),
            Self::Binary(operator, left, right) => {
                left.replaced(var, with).join(*operator, right.replaced(var, with))
            }
        }
    }

    /// `None` where the arithmetic fails, as by overflow.
    #[inline]
    pub(crate) fn value(&self, field: &impl Fn(VarId) -> i128) -> Option<i128> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Var(var) => Some(field(*var)),
            Self::Abs(inner) => inner.value(field)?.checked_abs(),
            Self::Binary(operator, left, right) => {
                operator.apply(left.value(field)?, right.value(field)?)
            }
        }
    }

    /// Every value that it can take while each field is within its range, and maybe more.
    #[inline]
    pub(crate) fn range(&self, ranges: &[Interval]) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Var(var) => ranges[*var],
            Self::Abs(inner) => inner.range(ranges).abs(),
            Self::Binary(operator, left, right) => {
                let (a, b) = (left.range(ranges), right.range(ranges));
                match operator {
                    Operator::Add => a.plus(b),
                    Operator::Subtract => a.minus(b),
                    Operator::Multiply => a.times(b),
                    Operator::Divide => a.floor_div(b),
                    Operator::Power => a.power(b),
                    Operator::Min => Interval::new(a.lo.min(b.lo), a.hi.min(b.hi)),
                    Operator::Max => Interval::new(a.lo.max(b.lo), a.hi.max(b.hi)),
                }
            }
        }
    }

    /// Whether no step of the arithmetic can fail while each field is within its range.
    pub(crate) fn is_safe(&self, ranges: &[Interval]) -> bool {
        let is_finite = self.range(ranges).abs().hi < INFINITY;
        match self {
            Self::Constant(_) | Self::Var(_) => is_finite,
            Self::Abs(inner) => inner.is_safe(ranges),
            Self::Binary(operator, left, right) => {
                let exponents = Interval::new(0, u32::MAX.into());
                let is_defined = *operator != Operator::Power
                    || right.range(ranges).meet(exponents) == right.range(ranges);
                is_finite && is_defined && left.is_safe(ranges) && right.is_safe(ranges)
            }
        }
    }

    /// Takes from the ranges of the `free` fields values with which this cannot be in `target`.
    /// False if it cannot be there at all; no range is left empty.
    pub(crate) fn narrow(
        &self,
        target: Interval,
        ranges: &mut [Interval],
        free: &impl Fn(VarId) -> bool,
    ) -> bool {
        let own = self.range(ranges);
        let target = target.meet(own);
        if target.is_empty() || target == own {
            return !target.is_empty();
        }
        match self {
            Self::Constant(_) => true,
            Self::Var(var) => {
                if free(*var) {
                    ranges[*var] = target;
                }
                true
            }
            Self::Abs(inner) => {
                let now = inner.range(ranges);
                let lo = if now.lo > -target.lo { target.lo } else { -target.hi };
                let hi = if now.hi < target.lo { -target.lo } else { target.hi };
                inner.narrow(Interval::new(lo, hi), ranges, free)
            }
            Self::Binary(operator, left, right) => {
                let (a, b) = operands(*operator, target, left.range(ranges), right.range(ranges));
                left.narrow(a, ranges, free) && right.narrow(b, ranges, free)
            }
        }
    }
}

/// Where the operands, now in `a` and `b`, must be for the result to be in `target`.
fn operands(
    operator: Operator,
    target: Interval,
    a: Interval,
    b: Interval,
) -> (Interval, Interval) {
    let least = |target: Interval, other: Interval| {
        if other.lo > target.hi { target } else { Interval::at_least(target.lo) }
    };
    let greatest = |other: Interval| least(target.negated(), other.negated()).negated();
    match operator {
        Operator::Add => (target.minus(b), target.minus(a)),
        Operator::Subtract => (target.plus(b), a.minus(target)),
        Operator::Multiply => (target.without_factor(b), target.without_factor(a)),
        Operator::Min => (least(target, b), least(target, a)),
        Operator::Max => (greatest(b), greatest(a)),
        Operator::Divide if b.lo > 0 => {
            let remainders = Interval::new(0, b.minus(Interval::point(1)).hi);
            (target.times(b).plus(remainders), b)
        }
        Operator::Power if b.lo >= 1 && (a.lo >= 0 || (b.lo == b.hi && b.lo % 2 == 0)) => {
            let degree = |exponent: i128| exponent.min(127) as u32;
            let most = root(target.hi, degree(b.lo));
            let is_far_up = a.lo >= 0 && target.lo > 0;
            let least = if is_far_up { root(target.lo - 1, degree(b.hi)) + 1 } else { -most };
            (Interval::new(least, most), exponents(target, a))
        }
        Operator::Power => (a, exponents(target, a)),
        Operator::Divide => (a, b),
    }
}

fn exponents(power: Interval, base: Interval) -> Interval {
    match power.hi.checked_ilog(base.lo) {
        Some(most) if power.hi < INFINITY => Interval::at_most(most.into()),
        _ => Interval::ALL,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Differs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub(crate) left: Expr,
    pub(crate) relation: Relation,
    pub(crate) right: Expr,
}

impl Comparison {
    pub(crate) fn at_most(left: Expr, right: Expr) -> Self {
        Self { left, relation: Relation::AtMost, right }
    }

    pub(crate) fn vars(&self) -> Vec<VarId> {
        [self.left.vars(), self.right.vars()].concat()
    }

    /// How far it is from holding: 0 if it holds, and `None` if the arithmetic fails.
    #[inline]
    pub(crate) fn excess(&self, field: &impl Fn(VarId) -> i128) -> Option<i128> {
        let above = self.left.value(field)?.saturating_sub(self.right.value(field)?);
        Some(match self.relation {
            Relation::Less => above.saturating_add(1).max(0),
            Relation::AtMost => above.max(0),
            Relation::Equal => above.saturating_abs(),
            Relation::Differs => i128::from(above == 0),
        })
    }

    /// Whether it holds whatever the fields are within their ranges.
    pub(crate) fn always_holds(&self, ranges: &[Interval]) -> bool {
        let above = self.left.range(ranges).minus(self.right.range(ranges));
        let holds = match self.relation {
            Relation::Less => above.hi < 0,
            Relation::AtMost => above.hi <= 0,
            Relation::Equal => above == Interval::point(0),
            Relation::Differs => !above.contains(0),
        };
        holds && self.left.is_safe(ranges) && self.right.is_safe(ranges)
    }

    /// Like [`Expr::narrow`], for the comparison to hold.
    #[inline]
    pub(crate) fn narrow(&self, ranges: &mut [Interval], free: &impl Fn(VarId) -> bool) -> bool {
        let (left, right) = (self.left.range(ranges), self.right.range(ranges));
        let gap = Interval::point((self.relation == Relation::Less).into());
        let (left, right) = match self.relation {
            Relation::Less | Relation::AtMost => {
                (Interval::at_most(right.minus(gap).hi), Interval::at_least(left.plus(gap).lo))
            }
            Relation::Equal => (right, left),
            Relation::Differs => (apart(left, right), apart(right, left)),
        };
        self.left.narrow(left, ranges, free) && self.right.narrow(right, ranges, free)
    }
}

/// `range` without the one value of `other`, where that is an end of it.
fn apart(range: Interval, other: Interval) -> Interval {
    let is_taken = |end: i128| other == Interval::point(end) && end.abs() < INFINITY;
    Interval::new(
        range.lo + i128::from(is_taken(range.lo)),
        range.hi - i128::from(is_taken(range.hi)),
    )
}
