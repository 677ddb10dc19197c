//! Whether brackets match.

use super::PAIRS;

pub(in crate::notation) fn is_balanced(word: &[u8]) -> bool {
    // Taking out each pair that has become adjacent leaves nothing of a regular sequence.
    let mut unmatched = Vec::new();
    for &bracket in word.iter().filter(|it| PAIRS.as_flattened().contains(it)) {
        if unmatched.pop_if(|last| PAIRS.contains(&[*last, bracket])).is_none() {
            unmatched.push(bracket);
        }
    }
    unmatched.is_empty()
}
