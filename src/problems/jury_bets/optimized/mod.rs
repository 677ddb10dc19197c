//! The obvious method stores every forecast and result, then walks the results column by column.
//!
//! This one stores neither. It reads the teams first, so that each forecast can be scored as soon as
//! it is parsed.
//!
//! - A juror's line ends with a digit and a team's does not, so bisection finds the first team.
//! - A team's results are counted a vector at a time; see [`columns`].
//! - A juror's line is parsed 64 bytes at a time into 16-bit numbers; see [`NumberRow`].
//! - The teams, and then the jurors, are cut into [`Pieces`] for threads to share.
//!
//! Each of the two parts must have its stated number of lines and nothing else. So every byte belongs
//! to one checked field, wherever the bisection ends on a wrong input.

mod columns;

use std::ops::Range;

use super::*;
use crate::problems::pieces::{Pieces, Share};
use crate::problems::scanner::Scanner;
use crate::scan::{
    BLOCK, ByteClass, Cursor, Dashes, Kernel, NameBatch, NameSet, NumberRow, PREFETCH_AHEAD, Padded,
};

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
    let teams_start = first_team(text.bytes(), cursor.at);
    let (jurors, teams) = (cursor.at..teams_start, teams_start..text.bytes().len());
    let (juror_names, team_names) = (NameSet::new(n), NameSet::new(m));
    let shares = Pieces::of(jurors).share_after(
        &Pieces::of(teams),
        |share| Solves::count(kernel, text, &team_names, share, k),
        |shares| Solves::total(shares, m),
        |solves, share| score_jurors(kernel, text, &juror_names, share, solves),
    )?;
    let errors = shares.concat();
    (errors.len() == n).then_some(Scored { stake, errors })
}

/// The start of the first line, from the one at `start` on, that does not end with a digit.
fn first_team(text: &[u8], mut start: usize) -> usize {
    let mut end = text.len();
    while start < end {
        let middle = start + (end - start) / 2;
        let line_end = memchr::memchr(b'\n', &text[middle..end]).map_or(end, |at| middle + at);
        if text[line_end - 1].is_ascii_digit() {
            start = line_end + 1;
        } else {
            end = memchr::memrchr(b'\n', &text[start..middle]).map_or(start, |at| start + at + 1);
        }
    }
    end
}

/// So many teams, and how many of them solve each problem.
struct Solves {
    teams: usize,
    counts: Vec<u16>,
}

impl Solves {
    /// Of a share of the teams, with `k` problems.
    fn count(
        kernel: impl Kernel,
        text: &Padded<'_>,
        names: &NameSet,
        share: &mut Share<'_>,
        k: usize,
    ) -> Option<Self> {
        let (mut teams, mut counts) = (0, vec![0; k]);
        read_lines(
            kernel,
            text,
            names,
            share,
            #[inline(always)]
            |start| {
                // The space after the name is the first cell's.
                let cells = text.bytes().get(start - 1..start + 2 * k)?.strip_suffix(b"\n")?;
                for offset in (0..cells.len()).step_by(BLOCK) {
                    kernel.prefetch(cells, offset + PREFETCH_AHEAD);
                }
                teams += 1;
                columns::count_plus(cells.as_chunks().0, &mut counts).then_some(start + 2 * k)
            },
        )?;
        Some(Self { teams, counts })
    }

    /// Of all the shares, which must have `m` teams.
    fn total(shares: Vec<Self>, m: usize) -> Option<Self> {
        if shares.iter().map(|share| share.teams).sum::<usize>() != m {
            return None;
        }
        let total = |problem| shares.iter().map(|share| share.counts[problem]).sum::<u16>();
        Some(Self { teams: m, counts: (0..shares[0].counts.len()).map(total).collect() })
    }
}

/// The error of each juror of a share.
fn score_jurors(
    kernel: impl Kernel,
    text: &Padded<'_>,
    names: &NameSet,
    share: &mut Share<'_>,
    solves: &Solves,
) -> Option<Vec<u32>> {
    let (mut row, mut errors) = (NumberRow::new(solves.counts.len()), Vec::new());
    read_lines(
        kernel,
        text,
        names,
        share,
        #[inline(always)]
        |start| {
            let (forecast, next) = row.read(kernel, text, start)?;
            let (error, greatest) = columns::distance(kernel, forecast, &solves.counts);
            errors.push(error);
            (usize::from(greatest) <= solves.teams).then_some(next)
        },
    )?;
    Some(errors)
}

/// Reads a share of lines that each start with a new name. `read_rest` gets the start of what
/// follows the name, and returns that of the next line.
#[inline(always)]
fn read_lines(
    kernel: impl Kernel,
    text: &Padded<'_>,
    names: &NameSet,
    share: &mut Share<'_>,
    mut read_rest: impl FnMut(usize) -> Option<usize>,
) -> Option<()> {
    let mut names = names.batch();
    share.read(
        text.bytes(),
        |_| true,
        |Range { start: mut at, end }| {
            kernel.run(
                #[inline(always)]
                || {
                    while at < end {
                        at = read_rest(read_name(kernel, text, at, &mut names)?)?;
                    }
                    Some(at)
                },
            )
        },
    )?;
    names.settle(kernel, text)
}

/// Returns where the next field starts.
#[inline(always)]
fn read_name(
    kernel: impl Kernel,
    text: &Padded<'_>,
    start: usize,
    names: &mut NameBatch<'_>,
) -> Option<usize> {
    let block = text.window(start);
    let mut len = (!kernel.mask(block, &ByteClass::GRAPHIC)).trailing_zeros() as usize;
    if !(1..=MAX_NAME_LEN).contains(&len) || block[len] != b' ' {
        len = Cursor::new(text.bytes(), start).name(MAX_NAME_LEN)?.len();
    }
    names.insert(kernel, text, start, len)?;
    Some(start + len + 1)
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
            let teams_start = first_team(text.bytes(), input.find('\n').unwrap() + 1);
            each_kernel!(|kernel| {
                let (names, teams) =
                    (NameSet::new(bets.teams.len()), Pieces::whole(teams_start..input.len()));
                let shares =
                    teams.share(|share| Solves::count(kernel, &text, &names, share, bets.problems));
                let counts = Solves::total(shares.unwrap(), bets.teams.len()).unwrap().counts;
                assert_eq!(
                    Vec::from_iter(counts.into_iter().map(u32::from)),
                    reference::solve_counts(&bets)
                );
                assert_eq!(score(kernel, &text).unwrap().errors, reference::errors(&bets));
            });
        }
    }
}
