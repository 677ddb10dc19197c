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
pub(crate) use name_set::{NameBatch, NameSet};
pub(crate) use numbers::{NumberRow, long_number, short_number};
pub(crate) use padded::{Padded, array_at};
pub(crate) use tidy::{Dashes, tidy};
#[cfg(target_arch = "x86_64")]
pub(crate) use word::KEEP;
pub(crate) use word::{Seed, Word};

/// The bytes that one mask covers.
pub(crate) const BLOCK: usize = 64;

/// How far ahead of a scan memory is asked for. The hardware's own prefetch stops at each page.
pub(crate) const PREFETCH_AHEAD: usize = 2048;

/// The most digits that [`Kernel::numbers`] reads, and so how far it looks behind a block.
const MAX_DIGITS: usize = 4;

/// The vector primitives of one instruction set. Holding a value proves that the CPU has it.
pub(crate) trait Kernel: Copy + Sync + 'static {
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

    /// The proof of AVX2, for a problem that has vector code of its own.
    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<avx2::Avx2>;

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

/// Bit `i` is set when `flags[i]` is, for a multiple of eight flags.
#[inline(always)]
pub(crate) fn bits<const N: usize>(flags: &[bool; N]) -> u64 {
    /// Moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    flags.as_chunks().0.iter().rfold(0, |mask, eight| {
        (mask << 8) + (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(GATHER) >> 56)
    })
}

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
