//! Makes a word of digits an integer within its bounds.

use super::LongInteger;

/// A word that was just drawn has a `drawn_sign`, which says whether it is to be negative, and keeps
/// its length. An edited one keeps its value where it can.
pub(in crate::notation) fn fit(word: &mut Vec<u8>, bounds: &LongInteger, drawn_sign: Option<bool>) {
    let (least, most) = (bounds.least.as_str(), bounds.most.as_str());
    let has_minus = word[0] == b'-';
    let is_negative =
        most.starts_with('-') || (least.starts_with('-') && drawn_sign.unwrap_or(has_minus));
    let [nearest, farthest] = match is_negative {
        true => [most.strip_prefix('-').unwrap_or("0"), &least[1..]],
        false => [if least.starts_with('-') { "0" } else { least }, most],
    }
    .map(str::as_bytes);

    word.iter_mut().filter(|it| **it == b'-').for_each(|it| *it = b'0');
    if drawn_sign.is_some() && word.len() > 1 {
        word[0] = word[0].max(b'1');
        // Or nearly all of the longest would be the bound itself.
        if (word.len(), &word[..]) > (farthest.len(), farthest) {
            word.truncate(word.len().min(farthest.len()).max(2) - 1);
        }
    }
    let zeros = word.iter().take(word.len() - 1).take_while(|&&it| it == b'0').count();
    let size = (word.len() - zeros, &word[zeros..])
        .clamp((nearest.len(), nearest), (farthest.len(), farthest))
        .1;
    let sign: &[u8] = if is_negative && size != b"0" { b"-" } else { b"" };
    *word = [sign, size].concat();
}
