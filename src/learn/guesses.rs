//! Every rule of the notation that the fields could keep. Trying them is the checker's work.

use super::fields::{LearnedField, Written};
use crate::notation::domain::in_quotes;

/// A field with more letters than this has none that are counted.
const MOST_COUNTED_LETTERS: usize = 10;
/// Pairs of fields are compared only among so many.
const MOST_COMPARED: usize = 24;

/// Rules on one thing, of which the first that holds is kept.
pub(super) struct Guess {
    /// The layout line that it stands on.
    pub(super) line: usize,
    pub(super) rules: Vec<String>,
    /// It holds by chance so often that it is kept only where a validator enforces it.
    pub(super) needs_validator: bool,
}

pub(super) fn guesses(lines: &[Written], fields: &[LearnedField]) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for (line, written) in lines.iter().enumerate() {
        let mut add =
            |rules: Vec<String>| guesses.push(Guess { line, rules, needs_validator: false });
        let own: Vec<&LearnedField> = written.fields.iter().map(|&field| &fields[field]).collect();
        if let [u, v, ..] = own[..] {
            let earlier = fields[..written.fields[0]]
                .iter()
                .filter(|it| it.is_number() && !it.is_tests && !it.is_array);
            add(graphs(&earlier.collect::<Vec<_>>(), u.bounds.lo.min(v.bounds.lo) == 0));
        }
        for &number in &written.fields {
            let field = &fields[number];
            alone(field).into_iter().for_each(&mut add);
            for other in fields[..number].iter().take(MOST_COMPARED) {
                let is_beside = own.iter().any(|it| it.name == other.name);
                paired(other, field, is_beside).into_iter().for_each(&mut add);
            }
        }
        let singles: Vec<&str> =
            own.iter().filter(|it| !it.is_array).map(|it| it.name.as_str()).collect();
        if let [a, b, c, d, ..] = singles[..] {
            add(vec![format!("({a}, {b}) ≠ ({c}, {d})")]);
        }
        if singles.len() > 1 {
            add((2..=singles.len().min(4))
                .map(|len| format!("distinct ({})", singles[..len].join(", ")))
                .collect());
        }
        written.kinds.iter().for_each(|kind| add(vec![format!("count(kind = {kind}) ≥ 1")]));
        // The edges of a tree are often counted, though their number follows from that of the vertices.
        for count in own.iter().filter(|it| it.is_count && !it.is_repeated) {
            let others = fields
                .iter()
                .filter(|it| it.is_number() && !it.is_repeated && it.name != count.name);
            let rules = others.map(|other| format!("{} = {}-1", count.name, other.name)).collect();
            guesses.push(Guess { line, rules, needs_validator: true });
        }
        for field in own.iter().filter(|it| it.is_number() && !it.is_count && it.bounds.hi > 7) {
            guesses.push(Guess {
                line,
                rules: vec![format!("prime {}", field.name)],
                needs_validator: true,
            });
        }
    }
    guesses
}

/// Strictest first.
fn graphs(sizes: &[&LearnedField], is_from_zero: bool) -> Vec<String> {
    const KINDS: [&str; 11] = [
        "tree",
        "acyclic graph",
        "simple connected directed acyclic graph",
        "simple connected graph",
        "simple directed acyclic graph",
        "simple graph",
        "connected directed acyclic graph",
        "simple connected directed graph",
        "directed acyclic graph",
        "simple directed graph",
        "connected graph",
    ];
    let on = |kind, size: &&LearnedField| match is_from_zero {
        true => format!("{kind} on 0..{}-1", size.name),
        false => format!("{kind} on {}", size.name),
    };
    KINDS
        .into_iter()
        .flat_map(|kind| sizes.iter().take(4).map(move |size| on(kind, size)))
        .collect()
}

fn alone(field: &LearnedField) -> Vec<Vec<String>> {
    let (name, term) = (&field.name, field.term());
    let with =
        |words: &[&str]| words.iter().map(|word| format!("{word} {name}")).collect::<Vec<_>>();
    let mut guesses = Vec::new();
    if field.is_repeated && field.observations > 1 {
        guesses.push(with(&["parents"]));
        guesses.push(with(&["permutation", "increasing", "decreasing", "distinct"]));
        guesses.push(with(&["increasing", "decreasing", "non-decreasing", "non-increasing"]));
        if field.is_number() && field.bounds.lo < field.bounds.hi {
            guesses
                .push(["=", "<", "≤", "≠"].map(|relation| format!("{term} {relation} i")).into());
        }
    }
    if !field.is_tests && (field.is_count || field.bounds.lo < field.bounds.hi) {
        guesses.push(with(&["odd", "even"]));
    }
    if field.is_number() && field.bounds.lo < 0 && field.bounds.hi > 0 {
        guesses.push(vec![format!("{term} ≠ 0")]);
    }
    let letters = field
        .domain
        .letters()
        .filter(|it| field.is_word() && it.len() <= MOST_COUNTED_LETTERS)
        .unwrap_or_default();
    let counted =
        |&letter: &u8| format!("count({name} = {})", in_quotes(&char::from(letter).to_string()));
    for count in letters.iter().map(counted) {
        guesses.push(["= 1", "= 2", "≤ 1", "≥ 1"].map(|bound| format!("{count} {bound}")).into());
    }
    if let [one, other] = letters {
        guesses.push(vec![format!("{} = {}", counted(one), counted(other))]);
    }
    guesses
}

fn paired(earlier: &LearnedField, later: &LearnedField, is_beside: bool) -> Vec<Vec<String>> {
    let is_comparable =
        |field: &LearnedField| !field.is_tests && (field.is_word() || field.is_number());
    if !is_comparable(earlier) || !is_comparable(later) {
        return Vec::new();
    }
    let (a, b) = (earlier.term(), later.term());
    let mut orders = vec![format!("{b} = {a}"), format!("{b} < {a}"), format!("{b} ≤ {a}")];
    // That a count is below every value of an array is nearly always chance.
    if earlier.is_repeated == later.is_repeated {
        orders.extend([format!("{a} < {b}"), format!("{a} ≤ {b}")]);
    } else if earlier.is_count && later.is_number() {
        orders.push(format!("{b} ≤ 2·{a}"));
    }
    let mut guesses = Vec::new();
    if earlier.is_word() == later.is_word()
        && earlier.is_count == later.is_count
        && !earlier.is_count
    {
        let (x, y) = (&earlier.name, &later.name);
        if earlier.is_repeated && later.is_repeated {
            guesses.push(vec![format!("all distinct {x} {y}")]);
        }
        match is_beside || (earlier.is_array && later.is_array) {
            true if earlier.is_word() => guesses.push(vec![format!("{x} ≠ {y}")]),
            true => orders.push(format!("{a} ≠ {b}")),
            false => {}
        }
    }
    if !earlier.is_repeated
        && !earlier.is_count
        && earlier.is_number()
        && later.is_repeated
        && later.is_number()
    {
        guesses.push(vec![format!("sum({b}) ≤ {a} per test")]);
    }
    guesses.push(orders);
    guesses
}
