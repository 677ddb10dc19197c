//! A loaded problem's shapes: derived ones, mutations of its examples, and the user's generators.

use std::sync::Arc;

use super::blind::Text;
use super::generator::Generator;
use super::{Described, Notes};
use crate::input::Mode;
use crate::notation::Strategy;
use crate::problem::{
    AnyExample, AnyShape, Case, Draw, Gen, InputFormat, InputSpace, Size, StoredText, Turns,
    generator_seed,
};

/// An example that is longer than this is not mutated, unless all are.
const MUTATED_BYTES: usize = 3_000;

/// Each derived shape: its name, what it tests, and its turns up to medium size and beyond.
const DERIVED: [(&str, &str, [usize; 2], Strategy); 11] = {
    use Strategy::*;
    [
        (
            "small-values",
            "few distinct values, which a brute force can handle",
            [3, 1],
            SmallValues,
        ),
        ("swarm", "each field in a size and a style of its own", [4, 3], Swarm),
        ("limits", "values at their bounds, or in simple orders", [1, 5], Limits),
        ("one-style", "one style of values for all the fields", [2, 2], OneStyle),
        ("related", "values and words that are made from earlier ones", [1, 1], Related),
        ("ties", "records that are alike in all but a field or two", [2, 1], Ties),
        ("random", "every value as likely as any other", [1, 2], Uniform),
        ("lopsided", "one count tiny and the others not, with values in order", [1, 3], Lopsided),
        (
            "special-numbers",
            "powers, primes, pseudoprimes and well-known sequences",
            [3, 1],
            Special,
        ),
        ("literals", "numbers and words from the programs' sources", [2, 1], Literals),
        ("many-tests", "many tiny tests, some twice, or around a huge one", [4, 3], ManyTests),
    ]
};

fn shape(
    name: &str,
    about: &'static str,
    largest: Size,
    turns: Turns,
    draw: Arc<Draw>,
) -> AnyShape {
    let sizes = match turns {
        Turns::Weighted(_) => &Size::ALL[..=largest as usize],
        Turns::Rotating(cases) => {
            let smallest = cases.iter().take_while(|&&count| count == 0).count();
            &Size::ALL[smallest..][..cases.iter().filter(|&&count| count > 0).count()]
        }
    };
    AnyShape { name: name.to_owned(), about, sizes, turns, is_generator: false, draw }
}

/// The shapes that follow from a description's rules.
pub(super) fn derived(described: &Arc<Described>, notes: &Notes) -> Vec<AnyShape> {
    let mut shapes = Vec::new();
    let weighted =
        DERIVED.map(|(name, about, weights, it)| (name, about, Turns::Weighted(weights), it));
    let rotating = [
        (
            "each-count",
            "every small count in turn",
            Turns::Rotating(described.format.count_turns()),
            Strategy::EachCount,
        ),
        (
            "worst-cases",
            "the known worst cases of hash tables, sorts, graph searches and string matching",
            Turns::Rotating([0, 48, 32, 16, 16]),
            Strategy::Worst,
        ),
    ];
    for (name, about, turns, strategy) in
        weighted.into_iter().chain(rotating).filter(|it| described.format.suits(it.3))
    {
        let (described, notes) = (Arc::clone(described), notes.clone());
        let draw = move |g: &mut Gen| {
            let drawn = described.format.draw(strategy, g);
            if drawn.is_cut {
                notes.add(
                    "the limits allow a very large input, so `max` stops below them, under 128 MiB"
                        .to_owned(),
                );
            }
            Ok(Some(described.drawn_case(drawn)))
        };
        shapes.push(shape(name, about, Size::Max, turns, Arc::new(draw)));
    }
    if described.reach.is_some() {
        let described = Arc::clone(described);
        let draw = Arc::new(move |g: &mut Gen| Ok(draw_within_reach(&described, g)));
        shapes.push(shape(
            "within-reach",
            "any style, within the reference's reach",
            Size::Medium,
            Turns::Weighted([4, 0]),
            draw,
        ));
    }
    shapes
}

fn draw_within_reach(described: &Arc<Described>, g: &mut Gen) -> Option<Case> {
    let strategy =
        *g.pick(&[Strategy::Swarm, Strategy::SmallValues, Strategy::Limits, Strategy::ManyTests]);
    described.read(described.reach.as_ref()?.draw(strategy, g).input.as_bytes(), Mode::Exact).ok()
}

/// Examples with a few changes. With no format, only a validator can tell whether one is an input.
pub(super) fn mutations(
    examples: &[AnyExample],
    described: Option<Arc<Described>>,
) -> Option<AnyShape> {
    let shortest = examples.iter().map(|it| it.input.bytes).min()?;
    let inputs =
        examples.iter().map(|it| &it.input).filter(|it| it.bytes <= shortest.max(MUTATED_BYTES));
    let inputs: Vec<StoredText> = inputs.cloned().collect();
    let mutated = move |g: &mut Gen| {
        let most = shortest.max(MUTATED_BYTES / if g.size() == Size::Tiny { 10 } else { 1 });
        let input = g.pick(&Vec::from_iter(inputs.iter().filter(|it| it.bytes <= most))).read()?;
        Ok(match &described {
            Some(described) => described.mutated(&input, g),
            None => Text::mutated(&input, g),
        })
    };
    Some(shape(
        "examples",
        "an example with a few changes",
        Size::Small,
        Turns::Weighted([5, 0]),
        Arc::new(mutated),
    ))
}

/// The user's generator of this number, from 1.
pub(super) fn of_generator(generator: Generator, number: usize) -> AnyShape {
    let draw = move |g: &mut Gen| generator.case(generator_seed(g.seed())).map(Some);
    let name = if number == 1 { "generator".to_owned() } else { format!("generator-{number}") };
    let about = "the generator's own cases, whatever their size";
    AnyShape {
        is_generator: true,
        ..shape(&name, about, Size::Small, Turns::Weighted([6, 0]), Arc::new(draw))
    }
}
