//! Fixed-size windows on a text, safe up to its very end.

use super::BLOCK;

/// The longest window.
const MAX_WINDOW: usize = 4096 + BLOCK;

/// A text that reads as zeros past its end, with no copy but of its last bytes.
///
/// No field may hold a zero byte, so a scan that runs off the end stops there and rejects.
#[derive(Debug)]
pub(crate) struct Padded<'a> {
    text: &'a [u8],
    /// The text's last bytes, ending at the middle, and then zeros.
    tail: [u8; 2 * MAX_WINDOW],
}

impl<'a> Padded<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        let last = &text[text.len().saturating_sub(MAX_WINDOW)..];
        let mut tail = [0; 2 * MAX_WINDOW];
        tail[MAX_WINDOW - last.len()..MAX_WINDOW].copy_from_slice(last);
        Self { text, tail }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.text
    }

    /// The `N` bytes from `at` on.
    #[inline(always)]
    pub(crate) fn window<const N: usize>(&self, at: usize) -> &[u8; N] {
        const { assert!(N <= MAX_WINDOW) };
        // No offset is near the top of `usize`; saying so lets one comparison do.
        let at = at % (1 << 31);
        match self.text.get(at..at + N) {
            Some(window) => array_at(window, 0),
            None => self.last_window(at),
        }
    }

    #[cold]
    fn last_window<const N: usize>(&self, at: usize) -> &[u8; N] {
        array_at(&self.tail, MAX_WINDOW - self.text.len().saturating_sub(at))
    }
}

/// The `N` items from `at` on, which the caller knows to be in bounds.
#[inline(always)]
pub(crate) fn array_at<T, const N: usize>(items: &[T], at: usize) -> &[T; N] {
    items[at..at + N].try_into().expect("the slice has N items")
}
