//! Where an input repeats a value.
//!
//! A generator may leave a guarantee to chance: values from a wide range are all different, and none
//! is 0, with no check. Smaller draws would break that, so shrinking may bring about only the kinds
//! of repeat that the generator's own cases have. No layout is needed for this.

use std::collections::HashSet;

/// Lines from this one on, and widths from this one on, are not told apart.
const LAST_LINE: usize = 8;
const LAST_WIDTH: usize = 5;

/// A block is a run of equally wide lines below the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Repeat {
    WithinLine {
        line: usize,
    },
    /// Two lines of a block share a value, anywhere or in one column.
    AcrossLines {
        width: usize,
        are_numbers: bool,
    },
    InColumn {
        width: usize,
        column: usize,
        are_numbers: bool,
    },
    /// Two lines of a block start with the same two values, in either order: a point, or an edge.
    LeadingPair {
        width: usize,
    },
    /// A value of the first line comes again. It counts only where that line holds no count.
    OfFirstLine,
    /// The value 0, on a line that is not the first.
    Zero,
}

fn has_repeat<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().any(|item| !seen.insert(item))
}

/// The repeats that these inputs have. If their lengths differ, they start with a count, and a value
/// may be equal to that.
pub(super) fn usual_repeats(inputs: &[String]) -> HashSet<Repeat> {
    let lengths: HashSet<usize> =
        inputs.iter().map(|it| it.split_ascii_whitespace().count()).collect();
    let of_counts = (lengths.len() > 1).then_some(Repeat::OfFirstLine);
    inputs.iter().flat_map(|it| repeats(it)).chain(of_counts).collect()
}

pub(super) fn repeats(input: &str) -> HashSet<Repeat> {
    let lines: Vec<Vec<&str>> =
        input.lines().map(|line| line.split_ascii_whitespace().collect()).collect();
    let within = lines.iter().zip(0..).filter(|(values, _)| has_repeat(*values));
    let mut found: HashSet<_> =
        within.map(|(_, line)| Repeat::WithinLine { line: LAST_LINE.min(line) }).collect();
    let body = lines.get(1..).unwrap_or_default();
    found.extend(body.iter().flatten().any(|&value| value == "0").then_some(Repeat::Zero));
    let first_line: HashSet<&str> = lines.iter().take(1).flatten().copied().collect();
    found.extend(
        body.iter().flatten().any(|it| first_line.contains(it)).then_some(Repeat::OfFirstLine),
    );
    for block in body.chunk_by(|a, b| a.len() == b.len()) {
        let width = block[0].len().min(LAST_WIDTH);
        for are_numbers in [false, true] {
            let is_of_kind = |value: &&&str| value.parse::<f64>().is_ok() == are_numbers;
            let of_each_line = block
                .iter()
                .flat_map(|line| line.iter().filter(is_of_kind).collect::<HashSet<_>>());
            found.extend(
                has_repeat(of_each_line).then_some(Repeat::AcrossLines { width, are_numbers }),
            );
            let columns = (0..width).filter(|&column| {
                has_repeat(block.iter().map(|line| &line[column]).filter(is_of_kind))
            });
            found.extend(columns.map(|column| Repeat::InColumn { width, column, are_numbers }));
        }
        let pairs =
            block.iter().filter_map(|line| line.first_chunk()).map(|&[a, b]| (a.min(b), a.max(b)));
        found.extend(has_repeat(pairs).then_some(Repeat::LeadingPair { width }));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::repeats;

    #[test]
    fn each_kind_of_repeat_is_new_beside_an_input_with_only_the_others() {
        for (plain, repeating) in [
            ("2 2\n5 7\n", "2 2\n5 5\n"),
            ("3\n1 2\n2 3\n", "3\n1 2\n1 3\n"),
            ("3\n1 2\n1 3\n4 3\n", "3\n1 2\n2 1\n"),
            ("2\n1\nab\n1\ncd\n", "1\n2\nab\nab\n"),
            ("2\n1 2\n3 4\n", "2\n1 2\n2 4\n"),
            ("0\n-1\n", "1\n0\n"),
            ("1\n2\n", "1\n1\n"),
        ] {
            assert!(!repeats(repeating).is_subset(&repeats(plain)), "{repeating:?}");
        }
        assert!(repeats("3\n1 2 4\n").is_empty());
    }
}
