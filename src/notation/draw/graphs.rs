//! Trees, graphs and permutations, on vertices that are numbered from 0.

use foldhash::HashSet;

use super::{Sampler, Strategy};
use crate::notation::interval::Interval;
use crate::notation::model::Graph;

impl Sampler<'_> {
    /// The parent of each vertex from 1 on, which is an earlier vertex.
    pub(super) fn parents(&mut self, vertices: usize) -> Vec<usize> {
        let shape = if self.strategy == Strategy::Uniform { 0 } else { self.g.up_to(9) };
        let (handle, legs) = (self.g.int(1..=vertices.max(1)), self.g.int(2..=4));
        let parent = |vertex: usize| match shape {
            0..=2 => self.g.int(0..=vertex - 1),
            3 => vertex - 1,
            4 => 0,
            // A caterpillar, a broom, a binary tree, a spider, and a deep random tree.
            5 if vertex > handle => self.g.int(0..=handle.min(vertex - 1)),
            5 | 6 => (vertex - 1).min(handle),
            7 => (vertex - 1) / 2,
            8 => vertex.saturating_sub(legs),
            _ => self.g.int(vertex.saturating_sub(legs)..=vertex - 1),
        };
        (1..vertices).map(parent).collect()
    }

    pub(super) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut images: Vec<usize> = (0..len).collect();
        match if self.strategy == Strategy::Uniform { 9 } else { self.g.up_to(9) } {
            0 => {}
            1 => images.reverse(),
            2 => images.rotate_left(self.g.edgy(0..=len - 1)),
            3 => images.swap(self.g.edgy(0..=len - 1), self.g.int(0..=len - 1)),
            4..=6 => {
                let mut order = images.clone();
                self.g.shuffle(&mut order);
                let any = self.g.int(1..=len);
                for cycle in order.chunks(self.one_of(&[2, 3, any, len])) {
                    (0..cycle.len())
                        .for_each(|at| images[cycle[at]] = cycle[(at + 1) % cycle.len()]);
                }
            }
            _ => self.g.shuffle(&mut images),
        }
        images
    }

    /// `count` edges that make such a graph, if there is one.
    pub(in crate::notation) fn edges(
        &mut self,
        graph: &Graph,
        vertices: i128,
        count: usize,
        has_no_loops: bool,
    ) -> Option<Vec<(i128, i128)>> {
        // Edges touch few of very many vertices, and those are drawn with numbers of their own.
        let most = usize::try_from(vertices.min(2 * count as i128 + 2)).ok()?;
        let is_one_way = !graph.is_directed || graph.is_acyclic;
        let pairs = |n: usize| n * n.saturating_sub(1) / if is_one_way { 2 } else { 1 };
        let allows_loops = !graph.is_simple && !has_no_loops;
        let holds_all = |&n: &usize| match graph.is_forest() {
            true => n > count,
            false if graph.is_simple => pairs(n) >= count,
            false => n >= if allows_loops { 1 } else { 2 },
        };
        let fewest = (1..=most).find(holds_all)?;
        let used =
            if graph.is_connected || self.g.chance(70) { most } else { self.g.edgy(fewest..=most) };

        let is_spanned = graph.is_connected || graph.is_forest() || self.g.chance(50);
        let mut edges: Vec<(usize, usize)> =
            if is_spanned { self.parents(used).into_iter().zip(1..).collect() } else { Vec::new() };
        if edges.len() > count && self.g.chance(60) {
            self.g.shuffle(&mut edges);
        }
        edges.truncate(count);
        self.add_edges(graph, used, count, allows_loops, &mut edges);

        let turns = if graph.is_directed && graph.is_acyclic {
            0
        } else {
            self.one_of(&[0, 0, 50, 50, 50, 100])
        };
        let turns = if graph.is_directed && graph.is_simple && turns == 50 { 0 } else { turns };
        if self.g.chance(65) {
            self.g.shuffle(&mut edges);
        }
        let labels = self.labels(used, vertices);
        let labelled = |(u, v): (usize, usize)| {
            if self.g.chance(turns) { (labels[v], labels[u]) } else { (labels[u], labels[v]) }
        };
        Some(edges.into_iter().map(labelled).collect())
    }

    /// Like `edges`, where the rules keep the two ends in ranges that do not meet.
    pub(in crate::notation) fn bipartite_edges(
        &mut self,
        graph: &Graph,
        sides: [Interval; 2],
        count: usize,
    ) -> Option<Vec<(i128, i128)>> {
        let sizes = sides.map(|side| side.hi - side.lo + 1);
        if sizes.iter().any(|&size| size < 1) {
            return None;
        }
        let used = sizes.map(|size| size.min(count as i128) as usize);
        let mut edges = Vec::new();
        if graph.is_connected || graph.is_forest() {
            // A spanning tree: each new vertex hangs on an earlier one of the other side.
            let mut turns = [vec![0; used[0] - 1], vec![1; used[1] - 1]].concat();
            self.g.shuffle(&mut turns);
            let mut placed = [1, 1];
            edges.push((0, 0));
            for side in turns {
                let (new, old) = (placed[side], self.g.int(0..=placed[1 - side] - 1));
                edges.push(if side == 0 { (new, old) } else { (old, new) });
                placed[side] += 1;
            }
            edges.truncate(count);
        }
        let pairs = used[0].checked_mul(used[1])?;
        let mut seen: HashSet<usize> = edges.iter().map(|&(u, v)| u * used[1] + v).collect();
        if (graph.is_simple && pairs < count) || (graph.is_forest() && edges.len() < count) {
            return None;
        }
        while edges.len() < count {
            let pair = self.g.int(0..=pairs - 1);
            if seen.insert(pair) || !graph.is_simple {
                edges.push((pair / used[1], pair % used[1]));
            }
        }
        self.g.shuffle(&mut edges);
        let [from, to] = [0, 1].map(|side| self.labels(used[side], sizes[side]));
        Some(edges.into_iter().map(|(u, v)| (sides[0].lo + from[u], sides[1].lo + to[v])).collect())
    }

    fn add_edges(
        &mut self,
        graph: &Graph,
        used: usize,
        count: usize,
        allows_loops: bool,
        edges: &mut Vec<(usize, usize)>,
    ) {
        if edges.len() == count {
            return;
        }
        let is_one_way = !graph.is_directed || graph.is_acyclic;
        let (shape, width) = (self.g.up_to(7), self.g.int(1..=used.isqrt() + 1));
        let allows_loops = allows_loops && (used == 1 || self.g.chance(50));
        let mut seen: HashSet<(usize, usize)> =
            edges.iter().copied().filter(|_| graph.is_simple).collect();
        let mut misses = 0;
        while edges.len() < count && (misses < 60 || !graph.is_simple) {
            let (u, any) = (self.g.int(0..=used - 1), self.g.int(0..=used - 1));
            let v = match shape {
                _ if misses >= 6 => any,
                // Near neighbours, layers, a hub, and two halves with nothing between them.
                0 => (u + self.g.int(1..=3)) % used,
                1 => (u / width * width + width + any % width) % used,
                2 => any % 2,
                3 => (any / 2 * 2 + u % 2) % used,
                _ => any,
            };
            let edge = if is_one_way { (u.min(v), u.max(v)) } else { (u, v) };
            let is_new = (u != v || allows_loops) && (!graph.is_simple || seen.insert(edge));
            misses = if is_new { 0 } else { misses + 1 };
            edges.extend(is_new.then_some(edge));
        }
        // Only a nearly complete graph gets here, and its last edges are listed rather than drawn.
        let all = (0..used).flat_map(|u| (0..used).map(move |v| (u, v)));
        let missing = count - edges.len();
        edges.extend(
            all.filter(|&(u, v)| (u < v || (u > v && !is_one_way)) && !seen.contains(&(u, v)))
                .take(missing),
        );
    }

    /// A distinct vertex for each of `used`. The first and the last often keep their places, since
    /// a statement often gives them a part.
    fn labels(&mut self, used: usize, vertices: i128) -> Vec<i128> {
        let stride = if self.g.chance(50) { vertices / used as i128 } else { 1 };
        let mut labels: Vec<i128> = (0..used as i128)
            .map(|at| at * stride + self.uniform(Interval::new(0, stride - 1)))
            .collect();
        labels[used - 1] = vertices - 1;
        match if self.strategy == Strategy::Uniform { 5 } else { self.g.up_to(6) } {
            0 | 1 => {}
            2 => labels.reverse(),
            3 if used > 2 => self.g.shuffle(&mut labels[1..used - 1]),
            _ => self.g.shuffle(&mut labels),
        }
        labels
    }
}
