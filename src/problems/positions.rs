//! The places in a list where loops and buffers go wrong, for the built-in shapes.

use crate::problem::Gen;

/// The first or the last of `len` positions, or one at the edge of a block.
pub(super) fn edge_position(g: &mut Gen, len: usize) -> usize {
    match g.int(0..=3) {
        0 => 0,
        1 | 2 => len - 1,
        _ => g.edgy(0..=len - 1),
    }
}
