//! The primitives that each instruction set supplies.

use super::{ByteClass, take_first};

/// The bytes that one mask covers.
pub(crate) const BLOCK: usize = 64;

/// How far ahead of a scan memory is asked for. The hardware's own prefetch stops at each page.
pub(crate) const PREFETCH_AHEAD: usize = 2048;

/// The most digits that [`Kernel::numbers`] reads, and so how far it looks behind a block.
pub(super) const MAX_DIGITS: usize = 4;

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

    /// Writes `base` plus the position of each set bit, in order. What follows those means nothing.
    #[inline(always)]
    fn positions(self, mut mask: u64, base: u16, out: &mut [u16; BLOCK]) {
        let count = mask.count_ones() as usize;
        let mut write = |out: &mut [u16]| {
            for position in out {
                *position = base + take_first(&mut mask) as u16;
            }
        };
        // Writing a fixed number, needed or not, leaves few branches to mispredict.
        write(&mut out[..4]);
        if count > 4 {
            write(&mut out[4..10]);
            if count > 10 {
                write(&mut out[10..count]);
            }
        }
    }

    /// The proof of AVX2, for a problem that has vector code of its own.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// Likewise for AVX-512.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }

    /// Hints that `items[at]` will be read soon. `at` may be out of bounds.
    fn prefetch<T>(self, items: &[T], at: usize);
}

/// Proves that the CPU has AVX2 and BMI2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let features = [
            is_x86_feature_detected!("avx2"),
            is_x86_feature_detected!("bmi1"),
            is_x86_feature_detected!("bmi2"),
            is_x86_feature_detected!("lzcnt"),
            is_x86_feature_detected!("popcnt"),
        ];
        (!features.contains(&false)).then_some(Self(()))
    }
}

/// Proves that the CPU also has AVX-512 F, BW, VBMI and VBMI2. The first CPUs with AVX-512, which
/// lower their clock for it, lack the last two.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let features = [
            is_x86_feature_detected!("avx512f"),
            is_x86_feature_detected!("avx512bw"),
            is_x86_feature_detected!("avx512vbmi"),
            is_x86_feature_detected!("avx512vbmi2"),
        ];
        Avx2::detect().filter(|_| !features.contains(&false)).map(Self)
    }

    #[inline(always)]
    pub(crate) fn narrower(self) -> Avx2 {
        self.0
    }
}
