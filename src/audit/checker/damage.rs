//! The ways in which a right output is damaged.

use super::output::{Output, is_fraction};
use crate::problem::Gen;

/// No right output has it.
pub(super) const STRAY_WORD: &str = "xyzzy";
/// It fits 32 bits, so that a checker can read it, and is past any index.
pub(super) const FAR_OUT: i128 = 2_000_000_011;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Damage {
    Empty,
    LastTokenCut,
    LastLineCut,
    TokenAdded,
    WordAdded,
    WordForToken,
    Repeated,
    /// These three keep the total of the numbers, by changing another one too.
    RepeatedWithSameTotal,
    ZeroWithSameTotal,
    NegativeWithSameTotal,
    Changed,
    JustBelow,
    JustAbove,
    FarBelow,
    FarAbove,
    AnotherTests,
    /// Its own first line, and the rest of another's.
    AnotherTestsRest,
    ClaimOfNone,
}

impl Damage {
    pub(super) const ALL: [Self; 18] = {
        use Damage::*;
        [
            Empty,
            LastTokenCut,
            LastLineCut,
            TokenAdded,
            WordAdded,
            WordForToken,
            Repeated,
            RepeatedWithSameTotal,
            ZeroWithSameTotal,
            NegativeWithSameTotal,
            Changed,
            JustBelow,
            JustAbove,
            FarBelow,
            FarAbove,
            AnotherTests,
            AnotherTestsRest,
            ClaimOfNone,
        ]
    };

    /// `other` is another input's right output, and `none` is how an output says that there is no solution.
    /// `None` if it does not apply, or changes nothing.
    pub(super) fn apply(
        self,
        right: &Output,
        other: &Output,
        none: Option<&Output>,
        g: &mut Gen,
    ) -> Option<Output> {
        let mut lines = right.lines.clone();
        match self {
            Self::Empty => lines.clear(),
            Self::LastTokenCut => _ = lines.last_mut()?.pop(),
            Self::LastLineCut => _ = lines.pop(),
            Self::TokenAdded => lines.last_mut()?.extend(right.tokens().last().map(str::to_owned)),
            Self::WordAdded => lines.push(vec![STRAY_WORD.to_owned()]),
            Self::WordForToken => {
                *lines
                    .iter_mut()
                    .flatten()
                    .nth(g.int(0..=right.tokens().count().checked_sub(1)?))? = STRAY_WORD.to_owned()
            }
            Self::AnotherTests => lines.clone_from(&other.lines),
            Self::AnotherTestsRest => {
                _ = lines.splice(
                    1.min(lines.len())..,
                    other.lines.get(1..).filter(|it| !it.is_empty())?.to_vec(),
                )
            }
            Self::ClaimOfNone => lines.clone_from(&none?.lines),
            Self::FarBelow | Self::FarAbove if right.has_fractions() => {
                let fractions =
                    Vec::from_iter(lines.iter_mut().flatten().filter(|it| is_fraction(it)));
                let at = g.int(0..=fractions.len() - 1);
                *fractions.into_iter().nth(at)? =
                    format!("{}.5", if self == Self::FarBelow { -FAR_OUT } else { FAR_OUT });
            }
            _ => self.change_numbers(&mut lines, g)?,
        }
        Some(Output::of_lines(lines)).filter(|it| it.tokens().ne(right.tokens()))
    }

    fn change_numbers(self, lines: &mut [Vec<String>], g: &mut Gen) -> Option<()> {
        // A first line of one token is most often a count or a value, and the rest is what shows it.
        let head = usize::from(
            lines.len() > 1 && lines[0].len() == 1 && (self != Self::Changed || g.chance(50)),
        );
        let mut tokens = Vec::from_iter(
            lines[head..]
                .iter_mut()
                .flatten()
                .filter_map(|it| Some((super::output::integer(it)?, it))),
        );
        g.shuffle(&mut tokens);
        let value = |at: usize| tokens.get(at).map(|it| it.0);
        let (own, values) = (value(0)?, || tokens.iter().map(|it| it.0));
        let (new, balanced_by) = match self {
            Self::Repeated => (value(1)?, None),
            Self::RepeatedWithSameTotal if tokens.len() == 2 => ((own + value(1)?) / 2, Some(1)),
            Self::RepeatedWithSameTotal => (value(1)?, Some(2)),
            Self::ZeroWithSameTotal => (0, Some(1)),
            Self::NegativeWithSameTotal => (-1, Some(1)),
            Self::JustBelow => (values().min()?.min(1) - 1, None),
            Self::JustAbove => (values().max()? + 1, None),
            Self::FarBelow => (-FAR_OUT, None),
            Self::FarAbove => (FAR_OUT, None),
            _ => (own + g.pick(&[-1, 1]), None),
        };
        if let Some(other) = balanced_by {
            let (value, token) = tokens.get_mut(other)?;
            **token = (*value + own - new).to_string();
        }
        *tokens[0].1 = new.to_string();
        Some(())
    }
}
