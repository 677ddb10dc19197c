//! Sums down the problems' columns, as loops that the compiler turns into each kernel's vectors.
//!
//! Each ` +` or ` -` is one 16-bit lane, and one subtraction both checks it and gives the 1 or 0 to
//! add to its column's count. A count is at most 10,000, so it fits its lane.

/// The cell of an unsolved problem. Taking a solved one from it leaves [`PLUS_BIT`] alone.
const MINUS_CELL: u16 = u16::from_le_bytes(*b" -");
const PLUS_BIT: u16 = MINUS_CELL - u16::from_le_bytes(*b" +");

/// Adds one to `counts[i]` when `cells[i]` is ` +`. False if a cell is neither that nor ` -`.
#[inline(always)]
pub(super) fn count_plus(cells: &[[u8; 2]], counts: &mut [u16]) -> bool {
    let mut seen = 0;
    for (count, &cell) in counts.iter_mut().zip(cells) {
        let difference = MINUS_CELL.wrapping_sub(u16::from_le_bytes(cell));
        seen |= difference;
        *count = count.wrapping_add(difference / PLUS_BIT);
    }
    seen & !PLUS_BIT == 0
}

/// The sum of `|ours[i] - theirs[i]|`, and the greatest of `ours`.
#[inline(always)]
pub(super) fn distance(ours: &[u16], theirs: &[u16]) -> (u32, u16) {
    ours.iter().zip(theirs).fold((0, 0), |(sum, greatest), (&ours, &theirs)| {
        (sum.wrapping_add(ours.abs_diff(theirs).into()), greatest.max(ours))
    })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::problem::{Gen, Size};
    use crate::scan::{Kernel, each_kernel};

    #[test]
    fn plus_cells_are_counted_past_255_rows_and_no_other_cell_passes() {
        let mut g = Gen::new(Size::Max, 1, &[]);
        for len in 0..=70 {
            let rows: Vec<Vec<[u8; 2]>> = (0..if len % 23 == 0 { 300 } else { 3 })
                .map(|_| (0..len).map(|_| if g.chance(95) { *b" +" } else { *b" -" }).collect())
                .collect();
            let expected: Vec<u16> = (0..len)
                .map(|at| rows.iter().filter(|row| row[at] == *b" +").count() as u16)
                .collect();
            each_kernel!(|kernel| {
                let mut counts = vec![0; len];
                assert!(rows.iter().all(|row| kernel.run(|| count_plus(row, &mut counts))));
                assert_eq!(counts, expected);
                for at in 0..len {
                    let mut row = rows[0].clone();
                    row[at] =
                        *g.pick(&[*b" ,", *b" )", *b" /", *b"+ ", *b"!+", *b"\n-", *b" \xAB"]);
                    assert!(!kernel.run(|| count_plus(&row, &mut counts)));
                }
            });
        }
    }

    #[test]
    fn distances_are_summed_at_every_length() {
        let mut g = Gen::new(Size::Max, 1, &[]);
        for len in (0..=70).chain([10_000]) {
            let [ours, theirs]: [Vec<u16>; 2] =
                [(); 2].map(|()| (0..len).map(|_| g.int(0..=10_000)).collect());
            let sum = ours.iter().zip(&theirs).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            let greatest = ours.iter().copied().max().unwrap_or(0);
            each_kernel!(|kernel| assert_eq!(
                kernel.run(|| distance(&ours, &theirs)),
                (sum, greatest)
            ));
        }
    }
}
