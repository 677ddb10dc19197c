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
mod kernel;
mod masks;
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
use kernel::MAX_DIGITS;
pub(crate) use kernel::{BLOCK, Kernel, PREFETCH_AHEAD};
pub(crate) use masks::{bits, low_bits, take_first, through_first};
pub(crate) use name_set::{NameBatch, NameSet};
pub(crate) use numbers::{NumberRow, leading_digits, long_number, short_number};
pub(crate) use padded::{Padded, array_at};
pub(crate) use tidy::{Dashes, tidy};
#[cfg(target_arch = "x86_64")]
pub(crate) use word::KEEP;
pub(crate) use word::{Seed, Word};

/// Evaluates the body with each kernel that this CPU can run, the default first.
///
/// This is the only list of kernels: solvers and tests are both made from it.
macro_rules! each_kernel {
    (|$kernel:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($kernel) = $crate::scan::avx512::Avx512::detect() {
            $body;
        }
        #[cfg(target_arch = "x86_64")]
        if let Some($kernel) = $crate::scan::avx2::Avx2::detect() {
            $body;
        }
        let $kernel = $crate::scan::portable::Portable;
        $body;
    }};
}
pub(crate) use each_kernel;
