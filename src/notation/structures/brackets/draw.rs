//! Makes any word a regular bracket sequence, and leaves one that is as it is.

use super::PAIRS;

/// Keeps each letter that can still be completed. Only a word of odd length with nothing but brackets
/// in its alphabet grows, by one.
pub(in crate::notation) fn balance(word: &mut Vec<u8>, alphabet: &[u8]) {
    let pair_of = |letter: u8| PAIRS.into_iter().find(|pair| pair.contains(&letter));
    let filler = alphabet.iter().copied().find(|&letter| pair_of(letter).is_none());
    if filler.is_none() && word.len() % 2 == 1 {
        word.push(word[0]);
    }
    let mut expected = Vec::new();
    for (left, letter) in (1..=word.len()).rev().zip(word) {
        let has_room_to_open = expected.len() + 2 <= left;
        *letter = match (pair_of(*letter), expected.last().copied()) {
            (None, _) if expected.len() < left => *letter,
            (Some([open, close]), last)
                if has_room_to_open && (*letter == open || last.is_none()) =>
            {
                expected.push(close);
                open
            }
            _ => expected.pop().or(filler).unwrap_or(*letter),
        };
    }
}
