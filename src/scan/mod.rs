//! Byte scanning for the optimized solvers.
//!
//! Each algorithm stands once, generic over a [`Kernel`]: the few primitives that differ between
//! instruction sets. Primitives take arrays of fixed size, so none can read past its input;
//! [`Padded`] supplies such arrays up to the very end of a text.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
mod class;
mod cursor;
mod name_set;
mod numbers;
mod padded;
pub(crate) mod portable;
#[cfg(test)]
mod tests;
mod tidy;
mod word;

pub(crate) use class::ByteClass;
pub(crate) use cursor::Cursor;
pub(crate) use name_set::NameSet;
pub(crate) use numbers::{NumberRow, long_number, short_number};
pub(crate) use padded::{Padded, array_at};
pub(crate) use tidy::{Dashes, tidy};
pub(crate) use word::{Seed, Word};

/// The bytes that one mask covers.
pub(crate) const BLOCK: usize = 64;

/// The most text that is split into words at a time.
pub(crate) const CHUNK: usize = 4096;

/// A chunk, and room to load a vector from any place in it.
pub(crate) type Chunk = [u8; CHUNK + BLOCK];

/// How many fingerprints are compared at a time.
pub(crate) const LANES: usize = 32;

/// How far ahead of a scan memory is asked for. The hardware's own prefetch stops at each page.
pub(crate) const PREFETCH_AHEAD: usize = 2048;

/// The most digits that [`Kernel::numbers`] reads, and so how far it looks behind a block.
const MAX_DIGITS: usize = 4;

/// The vector primitives of one instruction set. Holding a value proves that the CPU has it.
pub(crate) trait Kernel: Copy + 'static {
    /// The solver's name on the command line.
    const NAME: &'static str;

    /// Runs `job` as a function of its own, with the instruction set enabled for all code that is
    /// inlined into it.
    fn run<T>(self, job: impl FnOnce() -> T) -> T;

    /// Bit `i` is set when `block[i]` is in `class`.
    fn mask(self, block: &[u8; BLOCK], class: &ByteClass) -> u64;

    /// Writes, in order, the number that ends just before each byte of the block that is no digit.
    ///
    /// The block is the end of `window`. A value is right if that byte and all such before it are a
    /// space or a line end after 1 to [`MAX_DIGITS`] digits, which follow a space.
    fn numbers(self, window: &[u8; MAX_DIGITS + BLOCK], out: &mut [u16; BLOCK / 2]);

    /// Adds one to `counts[i]` when `cells[i]` is ` +`. False if a cell is neither that nor ` -`.
    fn count_plus(self, cells: &[[u8; 2]], counts: &mut [u16]) -> bool;

    /// The sum of `|ours[i] - theirs[i]|`, and the greatest of `ours`. The sum means nothing if a
    /// value is over `i16::MAX`.
    fn distance(self, ours: &[u16], theirs: &[u16]) -> (u32, u16);

    /// The [`Word::print`] of each of eight words. Word `i` starts at `starts[i] % CHUNK`, and ends
    /// one byte before `starts[i + 1]`.
    fn prints(self, window: &Chunk, starts: &[u16; 9], seed: &Seed) -> [u16; 8];

    /// Bit `i` is set when `prints[i]` is one of `wanted`.
    fn among(self, prints: &[u16; LANES], wanted: &[u16]) -> u32;

    /// For each of the last [`LANES`] of `prints`, how far back the nearest equal one is. Only
    /// `REACH` places are searched, and 255 means that none is equal.
    fn look_back<const REACH: usize>(self, prints: &[u16; 2 * LANES]) -> [u8; LANES];

    /// Bit `i` is set when `values[i] <= i`.
    fn at_most_position(self, values: &[u8; LANES]) -> u32;

    /// Hints that `items[at]` will be read soon. `at` may be out of bounds.
    fn prefetch<T>(self, items: &[T], at: usize);
}

/// Evaluates the body with each kernel that this CPU can run, the default first.
///
/// This is the only list of kernels: solvers and tests are both made from it. AVX-512 comes after
/// AVX2 until it has been tested and timed on a CPU that has it.
macro_rules! each_kernel {
    (|$kernel:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($kernel) = $crate::scan::avx2::Avx2::detect() {
            $body;
        }
        #[cfg(target_arch = "x86_64")]
        if let Some($kernel) = $crate::scan::avx512::Avx512::detect() {
            $body;
        }
        let $kernel = $crate::scan::portable::Portable;
        $body;
    }};
}
pub(crate) use each_kernel;

/// A mask of the lowest `count` bits, for `count` below 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    !(u64::MAX << (count % BLOCK))
}

/// The lowest set bit of `mask` and all below it; every bit if none is set.
#[inline(always)]
pub(crate) fn through_first(mask: u64) -> u64 {
    mask ^ mask.wrapping_sub(1)
}

/// Clears the lowest set bit of `mask` and returns its position, or 64 if none is set.
#[inline(always)]
pub(crate) fn take_first(mask: &mut u64) -> usize {
    let position = mask.trailing_zeros() as usize;
    *mask &= mask.wrapping_sub(1);
    position
}
