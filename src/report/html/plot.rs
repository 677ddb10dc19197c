//! Where points and ticks go on axes that count in powers of ten.

use serde::Serialize;

/// From a power of ten to a higher one, over the percentages 0 to 100.
pub(super) struct Axis {
    least: i32,
    most: i32,
}

#[derive(Serialize)]
pub(super) struct Tick {
    at: f64,
    label: String,
}

impl Axis {
    /// Values below `10^floor` stand at its start.
    pub(super) fn around(values: impl Iterator<Item = f64> + Clone, floor: i32) -> Self {
        let powers = values.map(|it| it.log10().max(floor.into()));
        let least = powers.clone().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        Self { least, most: (powers.reduce(f64::max).unwrap_or(0.0).ceil() as i32).max(least + 1) }
    }

    pub(super) fn place(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.least)) / f64::from(self.most - self.least);
        (share.clamp(0.0, 1.0) * 1000.0).round() / 10.0
    }

    /// `units` name each thousandfold step, from the power `first` on.
    pub(super) fn ticks(&self, first: i32, units: &[&str]) -> Vec<Tick> {
        let tick = |power: i32| {
            let unit = ((power - first) as usize / 3).min(units.len() - 1);
            let label =
                format!("{} {}", 10_u64.pow((power - first) as u32 - 3 * unit as u32), units[unit]);
            Tick { at: self.place(10_f64.powi(power)), label }
        };
        (self.least..=self.most).map(tick).collect()
    }
}
