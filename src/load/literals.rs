//! The numbers and strings that stand in programs' sources, which are often the values that matter.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::constants::constants;
use super::files::read_up_to;
use crate::notation::Dictionary;

const MOST_SOURCE_BYTES: usize = 256 << 10;
const LONGEST_WORD: usize = 30;

/// The constants of these sources.
pub(super) fn numbers(sources: &[PathBuf]) -> Vec<i128> {
    let mut dictionary = Dictionary::default();
    add(&mut dictionary, sources);
    dictionary.numbers
}

/// No language is parsed: a wrong guess is only one more value to try.
pub(super) fn add(dictionary: &mut Dictionary, sources: &[PathBuf]) {
    let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
    for bytes in sources.iter().filter_map(|path| read_up_to(path, MOST_SOURCE_BYTES).ok()) {
        let text = String::from_utf8_lossy(&bytes);
        // Small numbers are drawn anyway.
        numbers.extend(constants(&text).into_iter().filter(|&value| value > 2));
        for (line, quote) in text.lines().flat_map(|line| ['"', '\''].map(|quote| (line, quote))) {
            let quoted = line.split(quote).skip(1).step_by(2);
            words.extend(
                quoted.filter(|it| (1..=LONGEST_WORD).contains(&it.len())).map(str::to_owned),
            );
        }
    }
    dictionary.numbers.extend(numbers);
    dictionary.words.extend(words);
}
