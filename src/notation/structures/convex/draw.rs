//! Convex polygons from their edges: any vectors that add up to nothing make one, once they are sorted
//! by direction. Any of its vertices make one too.

use std::cmp::Ordering;

use crate::notation::interval::{Interval, gcd};
use crate::problem::Gen;

type Point = [i128; 2];

/// A small polygon's random edges are often parallel, so it gets so many tries.
const TRIES_WHEN_SMALL: usize = 20;

/// One edge for each direction within a quarter turn, the shortest first.
fn shortest_edges() -> impl Iterator<Item = Point> {
    let of_length = |length: i128| (1..=length).map(move |x| [x, length - x]);
    (1..).flat_map(of_length).filter(|&[x, y]| gcd(x, y) == 1)
}

/// The side of the square that a polygon of the shortest edges needs.
fn least_side(vertices: usize) -> i128 {
    shortest_edges().take(vertices.div_ceil(4)).map(|[x, y]| x + y).sum()
}

/// How many vertices, up to `most`, can surely be drawn in a square with this side.
pub(in crate::notation) fn capacity(mut side: i128, most: usize) -> usize {
    let fits = |&[x, y]: &Point| {
        side -= x + y;
        side >= 0
    };
    most.min(4 * shortest_edges().take(most.div_ceil(4)).take_while(fits).count())
}

/// Counter-clockwise, from any vertex. An `is_small` one lies as near to the origin as it can.
pub(in crate::notation) fn polygon(
    g: &mut Gen,
    count: usize,
    ranges: [Interval; 2],
    is_small: bool,
) -> Option<Vec<Point>> {
    let (room, least) = (ranges.map(|it| it.hi - it.lo), least_side(count));
    if count < 3 || room.iter().any(|&side| side < 1) {
        return None;
    }
    let fraction = if g.chance(60) { 0 } else { g.int(0..=room[0].ilog2()) };
    let sides = room.map(|side| {
        side.min(if is_small { least + g.int(0..=5_i128) } else { least.max(side >> fraction) })
    });
    let tries = match count {
        _ if sides.iter().all(|&side| side >= least) && g.chance(30) => 0,
        ..20 => TRIES_WHEN_SMALL,
        _ => 1,
    };
    let mut random = (0..tries).map(|_| vertices(random_edges(g, count + count / 8, sides)));
    let all = random
        .find(|it| it.len() >= count)
        .or_else(|| Some(vertices(short_edges(g, count, sides)?)))?;

    let mut kept: Vec<usize> = (0..all.len()).collect();
    g.shuffle(&mut kept);
    kept.truncate(count);
    kept.sort_unstable();
    kept.rotate_left(g.edgy(0..=count - 1));
    let mut points: Vec<Point> = kept.into_iter().map(|at| all[at]).collect();
    for (axis, range) in ranges.into_iter().enumerate() {
        let extent = points.iter().map(|it| Interval::point(it[axis])).reduce(Interval::hull)?;
        let starts = Interval::new(range.lo, range.hi - (extent.hi - extent.lo));
        let start = if is_small {
            starts.nearest(g.int(-2..=1_i128))
        } else {
            g.edgy(starts.lo..=starts.hi)
        };
        points.iter_mut().for_each(|point| point[axis] += start - extent.lo);
    }
    Some(points)
}

/// Valtr's way: on each axis, a walk out through some of the random coordinates and back through the rest.
fn random_edges(g: &mut Gen, count: usize, sides: [i128; 2]) -> Vec<Point> {
    let [across, up] = sides.map(|side| {
        let mut stops: Vec<i128> = (0..count).map(|_| g.int(0..=side)).collect();
        stops.sort_unstable();
        if g.chance(50) {
            (stops[0], stops[count - 1]) = (0, side);
        }
        let (mut out, mut back) = (stops[0], stops[0]);
        let mut steps = Vec::with_capacity(count);
        for &stop in &stops[1..count - 1] {
            steps.push(match g.chance(50) {
                true => stop - std::mem::replace(&mut out, stop),
                false => std::mem::replace(&mut back, stop) - stop,
            });
        }
        steps.extend([stops[count - 1] - out, back - stops[count - 1]]);
        g.shuffle(&mut steps);
        steps
    });
    across.into_iter().zip(up).map(Point::from).collect()
}

/// The most vertices that a square holds, stretched to the sides. Some edges are parallel to the axes.
fn short_edges(g: &mut Gen, count: usize, sides: [i128; 2]) -> Option<Vec<Point>> {
    let vertices = capacity(sides[0].min(sides[1]), g.int(count..=2 * count));
    let [wide, tall] = sides.map(|side| side / least_side(vertices).max(1));
    let turns = |[x, y]: Point| [[x, y], [-y, x], [-x, -y], [y, -x]];
    let edges = shortest_edges().take(vertices.div_ceil(4)).flat_map(turns);
    (vertices >= count).then(|| edges.map(|[x, y]| [x * wide, y * tall]).collect())
}

/// The corners of a walk along the edges in the order of their directions.
fn vertices(mut edges: Vec<Point>) -> Vec<Point> {
    let by_direction = |a: &Point, b: &Point| {
        let is_downward = |&[x, y]: &Point| (y, x) < (0, 0);
        is_downward(a).cmp(&is_downward(b)).then((a[1] * b[0]).cmp(&(a[0] * b[1])))
    };
    edges.retain(|&edge| edge != [0, 0]);
    edges.sort_unstable_by(by_direction);
    let mut corner = [0, 0];
    let walk = |parallel: &[Point]| {
        corner = parallel.iter().fold(corner, |at, edge| [at[0] + edge[0], at[1] + edge[1]]);
        corner
    };
    edges.chunk_by(|a, b| by_direction(a, b) == Ordering::Equal).map(walk).collect()
}
