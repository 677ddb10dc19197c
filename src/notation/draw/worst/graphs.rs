//! Graphs whose edges and weights together make a search for shortest paths slow.

use crate::notation::draw::Sampler;
use crate::notation::interval::Interval;

/// The width of a grid on which a queue-based search settles each vertex many times.
const GRID_WIDTH: usize = 10;

/// What an edge's weight should be, whatever its limits.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::notation) enum Weight {
    /// It joins this vertex to the earlier ones.
    Light(usize),
    /// More than any path of the other kinds, so it is no short cut.
    Heavy,
    Random,
    /// Less than the one before it by more than a light edge weighs.
    Falling(usize),
}

type Edges = Vec<((usize, usize), Weight)>;

impl Sampler<'_> {
    /// A graph of a known kind, unless it is to be built on one of the usual trees.
    pub(in crate::notation) fn worst_graph(
        &mut self,
        vertices: usize,
        count: usize,
    ) -> Option<Edges> {
        match self.decide_kind(8) {
            0 | 4 => Some((1..vertices).map(|to| ((to - 1, to), Weight::Light(to))).collect()),
            1 | 5 if vertices >= 3 => Some(funnel(vertices, count)),
            2 => Some(grid(vertices)),
            _ => None,
        }
    }

    /// The weights of the graph in hand.
    pub(super) fn worst_weights(&mut self, range: Interval) -> Vec<i128> {
        let weights = self.weights.clone();
        let is_needed = weights.iter().any(|it| matches!(it, Weight::Random | Weight::Falling(_)));
        let light = range.nearest(1);
        let style = if is_needed { 0 } else { self.decide(6) };
        let last = weights.len() as i128;
        let weight = |sampler: &mut Self, kind| match kind {
            // Edges that are sorted by weight then come in the graph's own order, or against it, which
            // makes chains of disjoint sets.
            Weight::Light(vertex) if style == 1 => range.nearest(light + vertex as i128),
            Weight::Light(vertex) if style == 2 => range.nearest(light + last - vertex as i128),
            Weight::Light(_) => light,
            Weight::Heavy => range.hi,
            Weight::Random => sampler.uniform(range),
            Weight::Falling(step) => {
                range.nearest(range.hi / 2 - (light.max(0) + 1) * step as i128)
            }
        };
        match style {
            0..=2 => weights.into_iter().map(|kind| weight(self, kind)).collect(),
            3 => vec![range.hi; weights.len()],
            _ => self.worst_column(weights.len(), range),
        }
    }
}

/// Each vertex of a path offers a better way to one hub, which has edges to all the rest. A search that
/// goes on from every improvement takes the path's length times the hub's degree.
fn funnel(vertices: usize, count: usize) -> Edges {
    let hub = (vertices / 2).min((count + 2).saturating_sub(vertices)).max(1);
    let path = (1..hub).map(|to| ((to - 1, to), Weight::Light(to)));
    let spokes = (hub + 1..vertices).map(|to| ((hub, to), Weight::Light(to)));
    let offers = (0..hub).map(|from| ((from, hub), Weight::Falling(from)));
    path.chain(spokes).chain(offers).collect()
}

/// A long, narrow grid that is cheap to cross and dear to go along.
fn grid(vertices: usize) -> Edges {
    let across = |to: usize| ((to - 1, to), Weight::Light(to));
    let along = (GRID_WIDTH..vertices).map(|to| ((to - GRID_WIDTH, to), Weight::Random));
    let later_rows = (GRID_WIDTH..vertices).filter(|to| to % GRID_WIDTH != 0).map(across);
    (1..vertices.min(GRID_WIDTH)).map(across).chain(along).chain(later_rows).collect()
}
