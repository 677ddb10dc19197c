//! The obvious method stores every forecast and result, then walks the results column by column.
//!
//! This one stores neither. It reads the teams first, from the end of the text, so that each
//! forecast can be scored as soon as it is parsed.
//!
//! - A team's results are its line's last 2K bytes. Each ` +` or ` -` is one 16-bit lane, and one
//!   subtraction both checks it and gives the 1 or 0 to add to its column's count. A count is at
//!   most 10,000, so it fits its lane.
//! - A juror's line is parsed 64 bytes at a time into 16-bit numbers; see [`NumberRow`].
//!
//! The jurors are read forward and must end exactly where the teams began, so every byte belongs to
//! one checked field.

use super::*;
use crate::problems::scanner::Scanner;
use crate::scan::{BLOCK, ByteClass, Cursor, Dashes, Kernel, NameSet, NumberRow, Padded};

impl Scanner for JuryBets {
    const DASHES: Dashes = Dashes::Fold;

    #[inline(always)]
    fn solve(kernel: impl Kernel, text: &Padded<'_>) -> Option<String> {
        let Scored { stake, errors } = score(kernel, text)?;
        let least = *errors.iter().min()?;
        let winners = errors.iter().filter(|&&error| error == least).count();
        Some(format!("{}\n", errors.len() as u64 * stake / winners as u64))
    }
}

struct Scored {
    stake: u64,
    errors: Vec<u32>,
}

#[inline(always)]
fn score(kernel: impl Kernel, text: &Padded<'_>) -> Option<Scored> {
    let mut cursor = Cursor::new(text.bytes(), 0);
    let n = cursor.number(1..=MAX_ORDINARY_COUNT, b' ')?;
    let stake = cursor.number(1..=MAX_STAKE, b' ')?;
    let m = cursor.number(1..=MAX_ORDINARY_COUNT, b' ')?;
    let k = cursor.number(1..=MAX_ORDINARY_COUNT, b'\n')?;
    let (counts, teams_start) = count_solves(kernel, text, m, k)?;

    let (mut names, mut row) = (NameSet::new(n), NumberRow::new(k));
    let mut errors = Vec::with_capacity(n);
    for _ in 0..n {
        read_name(kernel, text, &mut cursor, &mut names)?;
        let (forecast, next) = row.read(kernel, text, cursor.at)?;
        let (error, greatest) = kernel.distance(forecast, &counts);
        if usize::from(greatest) > m {
            return None;
        }
        errors.push(error);
        cursor.at = next;
    }
    names.settle(kernel, text)?;
    (cursor.at == teams_start).then_some(Scored { stake, errors })
}

/// How many of the last `m` lines solve each of `k` problems, and where those lines start.
#[inline(always)]
fn count_solves(
    kernel: impl Kernel,
    text: &Padded<'_>,
    m: usize,
    k: usize,
) -> Option<(Vec<u16>, usize)> {
    let (mut names, mut counts) = (NameSet::new(m), vec![0; k]);
    let mut unread = text.bytes();
    for _ in 0..m {
        let line = unread.strip_suffix(b"\n")?;
        let (before, cells) = line.split_at(line.len().checked_sub(2 * k)?);
        // The hardware does not foresee lines that come in reverse order.
        for offset in (0..cells.len() + BLOCK).step_by(BLOCK) {
            kernel.prefetch(text.bytes(), before.len().wrapping_sub(2 * k + offset));
        }
        let start = memchr::memrchr(b'\n', before)? + 1;
        let mut cursor = Cursor::new(text.bytes(), start);
        read_name(kernel, text, &mut cursor, &mut names)?;
        if cursor.at != before.len() + 1 || !kernel.count_plus(cells.as_chunks().0, &mut counts) {
            return None;
        }
        unread = &unread[..start];
    }
    names.settle(kernel, text)?;
    Some((counts, unread.len()))
}

#[inline(always)]
fn read_name(
    kernel: impl Kernel,
    text: &Padded<'_>,
    cursor: &mut Cursor<'_>,
    names: &mut NameSet,
) -> Option<()> {
    let start = cursor.at;
    let block = text.window(start);
    let mut len = (!kernel.mask(block, &ByteClass::GRAPHIC)).trailing_zeros() as usize;
    if (1..=MAX_NAME_LEN).contains(&len) && block[len] == b' ' {
        cursor.at += len + 1;
    } else {
        len = cursor.name(MAX_NAME_LEN)?.len();
    }
    names.insert(kernel, text, start, len)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::input::{Mode, read};
    use crate::problem::{Handle, Size};
    use crate::scan::each_kernel;

    /// The answer shows only how many jurors win, so a wrong count or error could hide behind it.
    #[test]
    fn every_count_and_error_is_the_references() {
        let problem = Handle::of::<JuryBets>();
        for (shape, seed) in problem.shapes().into_iter().zip(0..) {
            let input = problem.generate(shape.0, Size::Medium, seed).unwrap();
            let bets = read(input.as_bytes(), Mode::Exact, text::parse).unwrap();
            let text = Padded::new(input.as_bytes());
            each_kernel!(|kernel| {
                let counts =
                    count_solves(kernel, &text, bets.teams.len(), bets.problems).unwrap().0;
                assert_eq!(
                    Vec::from_iter(counts.into_iter().map(u32::from)),
                    reference::solve_counts(&bets)
                );
                assert_eq!(score(kernel, &text).unwrap().errors, reference::errors(&bets));
            });
        }
    }
}
