//! Strictly convex polygons.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;

/// Coordinates stay below this in size, so that cross products fit 128 bits.
pub(in crate::notation) const MAX_COORDINATE: i128 = 1 << 61;
