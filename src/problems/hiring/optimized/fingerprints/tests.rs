//! Each kernel's functions against a plain loop.

use std::collections::HashSet;

use pretty_assertions::assert_eq;

use super::*;
use crate::problem::{Gen, Size};
use crate::scan::each_kernel;

#[test]
fn words_that_differ_in_one_byte_seldom_share_a_fingerprint() {
    let seed = Seed([0x8123_4567_89AB_CDEF, 0x7EDC_BA98_F654_3210, 0x1357_9BDF_2468_ACE1]);
    let fingerprint = |at: usize| {
        let mut bytes = [b'z'; Word::BYTES];
        bytes[at / 20] = b'a' + (at % 20) as u8;
        of(Word::new(&bytes, Word::BYTES), &seed)
    };
    assert!((0..Word::BYTES * 20).map(fingerprint).collect::<HashSet<_>>().len() > 470);
}

#[test]
fn vector_fingerprints_are_those_of_the_words() {
    let (mut g, seed) = (
        Gen::new(Size::Max, 1, &[]),
        Seed([0x8123_4567_89AB_CDEF, 0x7EDC_BA98_F654_3210, !0x1357]),
    );
    let chunk: Chunk = std::array::from_fn(|_| g.int(1..=u8::MAX));
    for _ in 0..200 {
        let mut starts = [g.edgy(0..=CHUNK as u16 - 400); 17];
        for word in 1..starts.len() {
            starts[word] = starts[word - 1] + 1 + g.int(0..=Word::BYTES as u16);
        }
        let expected: [u16; 16] = std::array::from_fn(|word| {
            let mut padded = [0; Word::BYTES];
            let bytes = &chunk[starts[word].into()..usize::from(starts[word + 1]) - 1];
            padded[..bytes.len()].copy_from_slice(bytes);
            of(Word::new(&padded, Word::BYTES), &seed)
        });
        each_kernel!(|kernel| assert_eq!(of_sixteen(kernel, &chunk, &starts, &seed), expected));
    }
}

#[test]
fn fingerprints_are_compared_in_every_lane() {
    let mut g = Gen::new(Size::Max, 1, &[]);
    for _ in 0..100 {
        let fingerprints: [u16; 2 * LANES] = std::array::from_fn(|_| g.int(0..=30) * 2_000);
        let (ours, wanted) = (array_at(&fingerprints, LANES), &fingerprints[..g.int(0..=20)]);
        let bits = |is_set: &dyn Fn(usize) -> bool| {
            (0..LANES).map(|at| u32::from(is_set(at)) << at).sum::<u32>()
        };
        let nearest: [u8; LANES] = std::array::from_fn(|at| {
            (1..=19)
                .find(|&back| fingerprints[LANES + at - usize::from(back)] == ours[at])
                .unwrap_or(255)
        });
        each_kernel!(|kernel| {
            assert_eq!(among(kernel, ours, wanted), bits(&|at| wanted.contains(&ours[at])));
            assert_eq!(look_back::<19>(kernel, &fingerprints), nearest);
            assert_eq!(
                at_most_position(kernel, &nearest),
                bits(&|at| usize::from(nearest[at]) <= at)
            );
        });
    }
}
