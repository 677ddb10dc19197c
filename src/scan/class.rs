//! Sets of bytes, in the forms that kernels test fastest.

/// A set of bytes. It is always a constant, so a kernel's choice of method folds away.
#[derive(Debug)]
pub(crate) struct ByteClass {
    /// Inclusive ranges; when there are several, all are ASCII.
    pub(super) ranges: &'static [(u8, u8)],
    /// Bit `high` of entry `low` is set when the ASCII byte with those nibbles is a member.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "a table for `pshufb`"))]
    pub(super) by_low_nibble: [u8; 16],
}

impl ByteClass {
    pub(crate) const SPACE: Self = Self::new(&[(b' ', b' ')]);
    pub(crate) const LINE_END: Self = Self::new(&[(b'\n', b'\n')]);
    pub(crate) const DIGIT: Self = Self::new(&[(b'0', b'9')]);
    /// ASCII that is neither white space nor a control.
    pub(crate) const GRAPHIC: Self = Self::new(&[(b'!', b'~')]);

    pub(crate) const fn new(ranges: &'static [(u8, u8)]) -> Self {
        let mut by_low_nibble = [0; 16];
        let mut rest = ranges;
        while let [(first, last), tail @ ..] = rest {
            assert!(last.is_ascii() || ranges.len() == 1, "the nibble table holds only ASCII");
            let mut byte = *first;
            while byte <= *last && byte.is_ascii() {
                by_low_nibble[byte as usize % 16] |= 1 << (byte / 16);
                byte += 1;
            }
            rest = tail;
        }
        Self { ranges, by_low_nibble }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, byte: u8) -> bool {
        // No early exit, so that a loop over bytes vectorises.
        self.ranges
            .iter()
            .fold(false, |found, &(first, last)| found | (first..=last).contains(&byte))
    }
}
