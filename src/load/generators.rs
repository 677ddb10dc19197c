//! A loaded problem's shapes: derived ones, mutations of its examples, and the user's generators.

use super::helper::Helper;
use super::parts::Parts;
use crate::input::Mode;
use crate::notation::Strategy;
use crate::problem::{
    Error, Format, Gen, Generators, Instance, Maker, Sample, ShapeLabel, Size, Stop,
};

/// An example that is longer than this is not mutated, unless all are.
const MUTATED_BYTES: usize = 3_000;

/// Each derived shape: its name, what it tests, and its turns up to medium size and beyond.
const DERIVED: [(&str, &str, [usize; 2], Strategy); 10] = {
    use Strategy::*;
    [
        (
            "small-values",
            "few distinct values, which a brute force can handle",
            [3, 1],
            SmallValues,
        ),
        ("swarm", "each field in a size and a style of its own", [4, 3], Swarm),
        ("limits", "values at their bounds, and the usual worst cases", [1, 7], Limits),
        ("one-style", "one style of values for all the fields", [2, 2], OneStyle),
        ("related", "values and words that are made from earlier ones", [1, 1], Related),
        ("ties", "records that are alike in all but a field or two", [2, 1], Ties),
        ("random", "every value as likely as any other", [1, 2], Uniform),
        ("lopsided", "one count tiny and the others not, with values in order", [1, 5], Lopsided),
        ("literals", "numbers and words from the programs' sources", [1, 1], Literals),
        ("many-tests", "many tiny tests, some twice, or around a huge one", [4, 3], ManyTests),
    ]
};

#[derive(Clone, Copy)]
pub(super) enum Source {
    Derived(Strategy),
    WithinReach,
    Mutation,
    Generator(usize),
}

/// The shapes of a problem whose other parts are settled.
pub(super) fn shapes(parts: &Parts) -> Vec<(ShapeLabel, Source)> {
    let mut shapes = Vec::new();
    let mut add = |name, about, largest: Size, turns, source| {
        let maker = match source {
            Source::Generator(_) => Maker::Generator,
            _ if parts.is_certain() => Maker::Rules,
            _ => Maker::Guesswork,
        };
        let sizes = &Size::ALL[..=largest as usize];
        shapes.push((ShapeLabel { name, about, sizes, turns, maker }, source));
    };
    let described = parts.inputs.described();
    if let Some(described) = described.filter(|_| parts.is_certain()) {
        for (name, about, turns, strategy) in DERIVED {
            if described.format.suits(strategy) {
                add(name, about, Size::Max, turns, Source::Derived(strategy));
            }
        }
        if described.reach.is_some() {
            add(
                "within-reach",
                "any style, within the reference's reach",
                Size::Medium,
                [4, 0],
                Source::WithinReach,
            );
        }
    }
    if !parts.cast.examples.is_empty() && (described.is_some() || parts.is_certain()) {
        add("examples", "an example with a few changes", Size::Small, [5, 0], Source::Mutation);
    }
    for position in 0..parts.cast.generators.len() {
        let name =
            if position == 0 { "generator" } else { format!("generator-{}", position + 1).leak() };
        add(
            name,
            "the generator's own cases, whatever their size",
            Size::Small,
            [6, 0],
            Source::Generator(position),
        );
    }
    shapes
}

impl Helper {
    /// As a generator: what it prints for a seed.
    pub(super) fn generate(&self, seed: u64) -> Result<Vec<u8>, Stop> {
        let run = self.run(&[seed.to_string().into()], b"", |run| run.is_success())?;
        if run.is_success() {
            Ok(run.stdout)
        } else {
            Err(self.broke(run, &format!(" with seed {seed}"), b""))
        }
    }
}

/// The seed that a generator gets for a recipe's.
pub(crate) fn generator_seed(recipe_seed: u64) -> u64 {
    recipe_seed % (1 << 31)
}

impl Parts {
    fn try_drawing(&self, source: Source, g: &mut Gen) -> Result<Option<Instance>, Stop> {
        let described = self.inputs.described();
        Ok(match (source, described) {
            (Source::Generator(position), _) => {
                let (generator, seed) = (&self.cast.generators[position], generator_seed(g.seed()));
                let output = generator.generate(seed)?;
                let case = self.parse(&output, Mode::Respelled).map_err(|error: Error| {
                    Stop::broken(
                        &generator.title,
                        &format!("prints an invalid input with seed {seed}: {error}"),
                        "",
                        &output,
                    )
                })?;
                Some(Instance::of(case)?)
            }
            (Source::Derived(strategy), Some(described)) => {
                let drawn = described.format.draw(strategy, g);
                if drawn.is_cut {
                    self.notes.add("the limits allow a very large input, so `max` stops below them, under 128 MiB".to_owned());
                }
                Some(described.instance(drawn))
            }
            (Source::WithinReach, Some(described)) => {
                let strategy = *g.pick(&[
                    Strategy::Swarm,
                    Strategy::SmallValues,
                    Strategy::Limits,
                    Strategy::ManyTests,
                ]);
                let input =
                    described.reach.as_ref().unwrap_or(&described.format).draw(strategy, g).input;
                self.parse(input.as_bytes(), Mode::Exact).ok().map(|case| Instance { case, input })
            }
            (Source::Mutation, _) => {
                let shortest =
                    self.cast.examples.iter().map(|it| it.input.len()).min().unwrap_or(0);
                let most = shortest.max(if g.size() == Size::Tiny {
                    MUTATED_BYTES / 10
                } else {
                    MUTATED_BYTES
                });
                let short: Vec<_> =
                    self.cast.examples.iter().filter(|it| it.input.len() <= most).collect();
                self.inputs.mutated(&g.pick(&short).input, g)
            }
            (_, None) => None,
        })
    }
}

impl Generators for Parts {
    fn examples(&self) -> Vec<Sample<'_>> {
        let samples = self.cast.examples.iter();
        samples
            .map(|it| Sample {
                name: Some(&it.name),
                is_shown: it.is_shown,
                input: &it.input,
                answer: it.answer.as_deref(),
            })
            .collect()
    }

    fn shapes(&self) -> Vec<ShapeLabel> {
        self.shapes.iter().map(|&(label, _)| label).collect()
    }

    fn draw(&self, shape: usize, g: &mut Gen) -> Result<Option<Instance>, Stop> {
        let source = self.shapes[shape].1;
        // A generator's case keeps its one seed, so that the user can repeat it.
        let attempts = match g.size() {
            _ if matches!(source, Source::Generator(_)) => 1,
            Size::Tiny | Size::Small => 6,
            Size::Medium => 3,
            Size::Large | Size::Max => 1,
        };
        for _ in 0..attempts {
            if let Some(instance) = self.try_drawing(source, g)?
                && self.objection(instance.input.as_bytes())?.is_none()
            {
                return Ok(Some(instance));
            }
        }
        Ok(None)
    }
}
