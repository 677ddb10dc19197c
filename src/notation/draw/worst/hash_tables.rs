//! Keys that collide in the hash tables of C++ and Python, where an integer is its own hash.

use crate::notation::interval::Interval;

/// The numbers of buckets that an `unordered_map` of libstdc++ grows through.
const BUCKET_COUNTS: [usize; 17] = [
    13, 29, 59, 127, 257, 541, 1_109, 2_357, 5_087, 10_273, 20_753, 42_043, 85_229, 172_933,
    351_061, 712_697, 1_447_153,
];

/// How many neighbouring slots CPython looks at before it jumps.
pub(super) const DICT: usize = 1;
pub(super) const SET: usize = 10;

/// Keys that grow a table to some size, then keys for one of its buckets, and those over again. The size
/// is the one with the most steps along that bucket, or is so many places behind that one.
pub(super) fn bucket_collisions(count: usize, range: Interval, behind: usize) -> Vec<i128> {
    let plan = |pair: &[usize]| {
        let (outgrown, buckets) = (pair[0] + 1, pair[1]);
        let colliding = (range.hi / buckets as i128).clamp(1, buckets as i128) as usize;
        let others = outgrown.saturating_sub(colliding.min(count));
        (buckets, colliding.min(buckets - others), others)
    };
    let mut plans: Vec<_> = BUCKET_COUNTS.windows(2).map(plan).collect();
    let steps = |&(_, colliding, others): &(usize, usize, usize)| {
        count.saturating_sub(others) as u64 * colliding.min(count) as u64
    };
    plans.sort_by_key(|plan| std::cmp::Reverse(steps(plan)));
    let (buckets, colliding, others) = plans[behind];
    let multiples = (1..=colliding as i128).cycle().map(|it| it * buckets as i128);
    (1..=others as i128).chain(multiples).take(count).collect()
}

/// Keys that fill the slots at which CPython looks for one key, and then that key over and over.
pub(super) fn probe_collisions(count: usize, neighbours: usize) -> Vec<i128> {
    // Both a dict and a set have a size with an odd number of bits while they are 3/8 full.
    let size = 1_usize << ((count.max(8).ilog2() - 1) | 1);
    let key = size + 1;
    let (mut keys, mut is_taken) = (Vec::new(), vec![false; size]);
    let (mut slot, mut perturbation) = (key % size, key);
    while keys.len() < size / 8 * 3 {
        let last = if slot + neighbours <= size { slot + neighbours - 1 } else { slot };
        let free = (slot..=last).filter(|&it| !std::mem::replace(&mut is_taken[it], true));
        // The key 0 is seldom valid, and `size` has its slot.
        keys.extend(free.map(|it| if it == 0 { size } else { it } as i128));
        perturbation >>= 5;
        slot = (5 * slot + 1 + perturbation) % size;
    }
    keys.resize(count, key as i128);
    keys
}
