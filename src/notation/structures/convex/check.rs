//! Whether points, in their order, go once around a strictly convex polygon.

/// The vertex at fault, if one is, and what was found.
pub(in crate::notation) fn check(
    x: &[i128],
    y: &[i128],
    is_clockwise: bool,
) -> Result<(), (Option<usize>, &'static str)> {
    let count = x.len();
    if count < 3 {
        return Err((None, "fewer than three vertices"));
    }
    let edge_from = |at: usize| (x[(at + 1) % count] - x[at], y[(at + 1) % count] - y[at]);
    let mut rounds = 0;
    for vertex in 0..count {
        let (entering, leaving) = (edge_from((vertex + count - 1) % count), edge_from(vertex));
        let turn = entering.0 * leaving.1 - entering.1 * leaving.0;
        if turn == 0 {
            return Err((Some(vertex), "a vertex in line with its neighbours"));
        }
        if (turn < 0) != is_clockwise {
            return Err((Some(vertex), if is_clockwise { "a left turn" } else { "a right turn" }));
        }
        rounds += usize::from(entering < (0, 0) && leaving > (0, 0));
    }
    if rounds == 1 { Ok(()) } else { Err((None, "a polygon that crosses itself")) }
}
