//! The obvious method stores every row, sorts all of them by distance, and counts votes in a map.
//!
//! This one reads the query first, from the end, and then stores no row at all.
//!
//! - A row fits one 64-byte block, whose masks give its fields. A row that is anything but short
//!   ASCII (a Cyrillic id, leading zeros, a fault) goes to a byte-by-byte reader, which has the
//!   last word.
//! - A feature has only 112 spellings, so none is converted. [`Costs`] finds the spelling in a small
//!   table, which both proves it valid and gives its squared difference from the query.
//! - [`Nearest`] is a partial select: the best three keys so far. A key is the distance and then
//!   the place in the text, so keys are distinct and the earlier row wins among equals.

use super::*;
use crate::problems::scanner::Scanner;
use crate::scan::{
    BLOCK, ByteClass, Cursor, Dashes, Kernel, PREFETCH_AHEAD, Padded, array_at, take_first,
};

const LABEL_BYTES: ByteClass = ByteClass::new(&[(b'a', b'z'), (b'0', b'9'), (b'_', b'_')]);

/// The cost of a feature that the row or the query lacks: one bit, above any finite distance. A
/// distance drops that bit, so one such feature counts nothing, and two carry into infinity.
const UNSHARED: u32 = 1 << 16;

impl Scanner for ChessForm {
    const DASHES: Dashes = Dashes::Fold;

    #[inline(always)]
    fn solve(kernel: impl Kernel, text: &Padded<'_>) -> Option<String> {
        let bytes = text.bytes();
        let mut cursor = Cursor::new(bytes, 0);
        let n = cursor.number(1..=MAX_ORDINARY_ROWS, b'\n')?;
        let query_start = memchr::memrchr(b'\n', bytes.strip_suffix(b"\n")?)? + 1;
        let costs = read_query(Cursor::new(bytes, query_start))?;

        let mut nearest = Nearest([u64::MAX; VOTERS]);
        let mut at = cursor.at;
        for _ in 0..n {
            let row = match Scanned::from_block(kernel, text, at, &costs) {
                Some(row) => row,
                None => Scanned::from_bytes(Cursor::new(bytes, at), &costs)?,
            };
            nearest.offer(u64::from(row.cost & !UNSHARED) << u32::BITS | row.label as u64);
            at = row.next;
        }
        if at != query_start {
            return None;
        }

        let label = |key: u64| Cursor::new(bytes, key as u32 as usize).field(b'\n');
        let mut labels: Vec<&[u8]> = nearest.0.into_iter().take(n).filter_map(label).collect();
        labels.sort_unstable();
        // In order, a label with two votes of three is in the middle; otherwise the first one wins.
        let winner = match labels[..] {
            [_, second, third] if second == third => second,
            _ => labels[0],
        };
        Some(format!("{}\n", str::from_utf8(winner).ok()?))
    }
}

fn read_query(mut cursor: Cursor<'_>) -> Option<[Costs; 2]> {
    if !cursor.field(b' ')?.eq_ignore_ascii_case(b"QUERY") {
        return None;
    }
    let points = read_value(&mut cursor, MAX_POINTS, b' ')?;
    let mistakes = read_value(&mut cursor, MAX_MISTAKES, b'\n')?;
    Some([Costs::new(points, MAX_POINTS), Costs::new(mistakes, MAX_MISTAKES)])
}

/// `Some(None)` is a missing value.
fn read_value(cursor: &mut Cursor<'_>, most: i64, end: u8) -> Option<Option<i64>> {
    if cursor.skip(&[b'-', end]) { Some(None) } else { cursor.number(0..=most, end).map(Some) }
}

/// The smallest keys so far, in order.
struct Nearest([u64; VOTERS]);

impl Nearest {
    #[inline(always)]
    fn offer(&mut self, key: u64) {
        let [first, second, third] = self.0;
        self.0 = [first.min(key), second.min(first.max(key)), third.min(second.max(key))];
    }
}

struct Scanned {
    /// The sum of both features' costs.
    cost: u32,
    /// Where the label and the next line start.
    label: usize,
    next: usize,
}

impl Scanned {
    /// Declines a row that is wrong, and also one that is right but unusual.
    #[inline(always)]
    fn from_block(
        kernel: impl Kernel,
        text: &Padded<'_>,
        at: usize,
        [points, mistakes]: &[Costs; 2],
    ) -> Option<Self> {
        let window: &[u8; 2 * BLOCK] = text.window(at);
        let block = array_at(window, 0);
        kernel.prefetch(text.bytes(), at + PREFETCH_AHEAD);
        let line_len = kernel.mask(block, &ByteClass::LINE_END).trailing_zeros() as usize;
        let mut ends = !kernel.mask(block, &ByteClass::GRAPHIC);
        let [id_end, points_end, mistakes_end] = [(); 3].map(|()| take_first(&mut ends));
        let label = mistakes_end + 1;
        let label_len =
            (!kernel.mask(block, &LABEL_BYTES)).wrapping_shr(label as u32).trailing_zeros();

        let is_usual = id_end.wrapping_sub(1) < MAX_WORD_LEN
            && window[id_end] == b' '
            && (label_len as usize).wrapping_sub(1) < MAX_WORD_LEN
            && label + label_len as usize == line_len;
        if !is_usual {
            return None;
        }
        // A spelling ends with its space. So the row is within the block, and the shift was too.
        let cost = points.of_spelling(array_at(window, id_end + 1), points_end - id_end)?
            + mistakes.of_spelling(array_at(window, points_end + 1), mistakes_end - points_end)?;
        Some(Self { cost, label: at + label, next: at + line_len + 1 })
    }

    #[cold]
    fn from_bytes(mut cursor: Cursor<'_>, [points, mistakes]: &[Costs; 2]) -> Option<Self> {
        cursor.name(MAX_WORD_LEN)?;
        let cost = points.of_value(read_value(&mut cursor, MAX_POINTS, b' ')?)
            + mistakes.of_value(read_value(&mut cursor, MAX_MISTAKES, b' ')?);
        let label = cursor.at;
        cursor.word(&LABEL_BYTES, MAX_WORD_LEN, b'\n')?;
        Some(Self { cost, label, next: cursor.at })
    }
}

/// What each value of one feature adds to a row's distance.
struct Costs {
    query: Option<i64>,
    /// A spelling, with its space, and its cost. No two spellings share a slot.
    slots: [(u32, u32); Self::SLOTS],
}

impl Costs {
    const SLOTS: usize = 256;

    fn new(query: Option<i64>, most: i64) -> Self {
        let mut costs = Self { query, slots: [(0, 0); Self::SLOTS] };
        // An unused slot must match nothing that is sent to it, and zero bytes are sent to slot 0.
        costs.slots[0].0 = 1;
        for value in (0..=most).map(Some).chain([None]) {
            let spelling = Self::spelling(value);
            costs.slots[Self::slot(spelling)] = (spelling, costs.of_value(value));
        }
        costs
    }

    fn spelling(value: Option<i64>) -> u32 {
        let digit = |value: i64| b'0' + (value % 10) as u8;
        u32::from_le_bytes(match value {
            None => *b"- \0\0",
            Some(value @ ..10) => [digit(value), b' ', 0, 0],
            Some(value @ ..100) => [digit(value / 10), digit(value), b' ', 0],
            Some(value) => [digit(value / 100), digit(value / 10), digit(value), b' '],
        })
    }

    /// The multiplier was found by search, and a test shows that it parts all spellings.
    #[inline(always)]
    fn slot(spelling: u32) -> usize {
        (spelling.wrapping_mul(0x607A_C15B) >> 24) as usize
    }

    fn of_value(&self, value: Option<i64>) -> u32 {
        value.zip(self.query).map_or(UNSHARED, |(ours, theirs)| (ours - theirs).pow(2) as u32)
    }

    /// The cost of the first `len` bytes, if they are a usual spelling and its space.
    #[inline(always)]
    fn of_spelling(&self, window: &[u8; 8], len: usize) -> Option<u32> {
        let spelling = u64::from_le_bytes(*window) & !u64::MAX.unbounded_shl(8 * len as u32);
        let (known, cost) = self.slots[Self::slot(spelling as u32)];
        (u64::from(known) == spelling).then_some(cost)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::scan::each_kernel;

    /// Also shows that no two spellings share a slot, since the later would push the earlier out.
    #[test]
    fn every_usual_row_takes_the_vector_path() {
        let costs = [Costs::new(Some(7), MAX_POINTS), Costs::new(Some(0), MAX_MISTAKES)];
        for points in (0..=MAX_POINTS).map(Some).chain([None]) {
            let word = "w".repeat(points.unwrap_or(0) as usize % MAX_WORD_LEN + 1);
            let row =
                format!("{word} {} 3 {word}\n", points.map_or("-".into(), |it| it.to_string()));
            let cost = points.map_or(UNSHARED, |points| (points - 7).pow(2) as u32) + 9;
            each_kernel!(|kernel| {
                let found =
                    Scanned::from_block(kernel, &Padded::new(row.as_bytes()), 0, &costs).unwrap();
                assert_eq!((found.cost, &row[found.label..found.next - 1]), (cost, &word[..]));
            });
        }
        assert_eq!(costs[0].of_spelling(&[0; 8], 1), None);
    }
}
