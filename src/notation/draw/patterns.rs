//! How a column of numbers is arranged.

use super::Sampler;
use super::styles::Pattern;
use crate::notation::interval::Interval;

impl Sampler<'_> {
    /// Makes `count` values of the few or many that have been drawn.
    pub(super) fn arrange(
        &mut self,
        pattern: Pattern,
        count: usize,
        range: Interval,
        values: &mut Vec<i128>,
    ) {
        let drawn = values.len();
        match pattern {
            Pattern::Free => {}
            Pattern::Few(_) => {
                (drawn..count).for_each(|_| values.push(values[self.g.int(0..=drawn - 1)]))
            }
            Pattern::Periodic => (drawn..count).for_each(|at| values.push(values[at - drawn])),
            Pattern::Outlier => {
                let odd = self.one_of(&[values[1], values[1], range.lo, range.hi]);
                let usual = values[0];
                values.fill(usual);
                values.resize(count, usual);
                values[self.g.edgy(0..=count - 1)] = odd;
            }
            Pattern::Runs => {
                let stays = self.one_of(&[50, 80, 95]);
                (1..count)
                    .filter(|_| self.g.chance(stays))
                    .for_each(|at| values[at] = values[at - 1]);
            }
            Pattern::Steps => {
                let step = self.one_of(&[1, 1, -1, 2]);
                let span = step * (count as i128 - 1);
                let first = range.nearest(range.nearest(values[0] + span) - span);
                *values = (0..count as i128).map(|at| range.nearest(first + step * at)).collect();
            }
            Pattern::Multiples => {
                let base = values[0].abs().clamp(2, (range.hi / 4).max(2));
                let most = Interval::new(1, (range.hi / base).clamp(1, 12));
                *values = (0..count).map(|_| range.nearest(base * self.uniform(most))).collect();
            }
            Pattern::Clusters => {
                let centres = [range.hi, range.hi, range.nearest(0), range.lo].into_iter().cycle();
                let near = |centre: i128| range.meet(Interval::new(centre - 2, centre + 2));
                *values = centres.take(count).map(|centre| self.uniform(near(centre))).collect();
            }
            Pattern::Sorted
            | Pattern::Reversed
            | Pattern::NearlySorted
            | Pattern::Mountain
            | Pattern::Zigzag => {
                values.sort_unstable();
                let at = |place: usize| match pattern {
                    Pattern::Reversed => count - 1 - place,
                    Pattern::Mountain => (2 * place).min(2 * (count - place) - 1),
                    Pattern::Zigzag if place % 2 == 1 => count - 1 - place / 2,
                    Pattern::Zigzag => place / 2,
                    _ => place,
                };
                *values = (0..count).map(|place| values[at(place)]).collect();
                if pattern == Pattern::NearlySorted {
                    values.swap(self.g.edgy(0..=count - 1), self.g.int(0..=count - 1));
                }
            }
        }
    }
}
