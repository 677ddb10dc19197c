//! Trees, graphs and permutations, on vertices that are numbered from 0.

use foldhash::HashSet;

use super::Graph;
use super::route::Route;
use super::sides::Sides;
use crate::notation::draw::{Sampler, Strategy, Weight};
use crate::notation::interval::Interval;

impl Sampler<'_> {
    /// The parent of each vertex from 1 on, which is an earlier vertex.
    pub(in crate::notation) fn parents(&mut self, vertices: usize) -> Vec<usize> {
        let shape = if self.strategy == Strategy::Uniform { 0 } else { self.decide_kind(10) };
        let handle = (vertices * self.decide_among(&[1, 2, 2, 3]) / 4).max(1);
        let legs = self.decide_among(&[2, 2, 3, 4, vertices.isqrt().max(1)]);
        let parent = |vertex: usize| match shape {
            0 | 1 => self.g.int(0..=vertex - 1),
            2 if self.strategy != Strategy::Worst => self.g.int(0..=vertex - 1),
            2 | 3 => vertex - 1,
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

    pub(in crate::notation) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut images: Vec<usize> = (0..len).collect();
        match if self.strategy == Strategy::Uniform { 9 } else { self.decide_kind(10) } {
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
        route: Option<Route>,
    ) -> Option<Vec<(i128, i128)>> {
        // Edges touch few of very many vertices, and those are drawn with numbers of their own.
        let most = usize::try_from(vertices.min(2 * count as i128 + 2)).ok()?;
        let is_one_way = !graph.is_directed || graph.is_acyclic;
        let ways = if is_one_way { 1 } else { 2 };
        let pairs = |n: usize| {
            ways * if graph.is_bipartite { n * n / 4 } else { n * n.saturating_sub(1) / 2 }
        };
        let allows_loops = !graph.is_simple && !has_no_loops && !graph.is_bipartite;
        let reaches_all = route.is_some_and(|it| it.to.is_none());
        let holds_all = |&n: &usize| match graph.is_forest() {
            true => n > count,
            false if graph.is_simple => pairs(n) >= count,
            false => n >= if allows_loops { 1 } else { 2 },
        };
        let fewest = (1..=most).find(holds_all)?;
        self.decide_for(graph.ends[0]);
        let is_worst = self.strategy == Strategy::Worst;
        let uses_all = graph.is_connected || reaches_all || is_worst || self.g.chance(70);
        let used = if uses_all { most } else { self.g.edgy(fewest..=most) };

        let mut skeleton = self.skeleton(graph, used, count, reaches_all);
        let sides = graph.is_bipartite.then(|| {
            let pairs = if graph.is_simple { count.div_ceil(ways) } else { 0 };
            Sides::along(skeleton.iter_mut().map(|it| &mut it.0), used, pairs)
        });
        if skeleton.len() > count && !is_worst && self.g.chance(60) {
            self.g.shuffle(&mut skeleton);
        }
        skeleton.truncate(count);
        let (mut ends, weights): (Vec<_>, Vec<_>) = skeleton.into_iter().unzip();
        self.add_edges(graph, (used, sides), count, allows_loops, &mut ends);
        let weights = weights.into_iter().chain(std::iter::repeat(Weight::Heavy));
        let mut edges: Vec<_> = ends.into_iter().zip(weights).collect();

        let turns = match (graph.is_directed, self.decide_among(&[0, 0, 50, 50, 50, 100])) {
            (true, _) if graph.is_acyclic || reaches_all => 0,
            _ if route.is_some_and(|it| it.rises.is_some()) => 0,
            // Edges that are turned at random would leave no long path.
            (true, 50) if graph.is_simple || is_worst => 0,
            (_, turns) => turns,
        };
        match self.decide(if is_worst { 3 } else { 5 }) {
            0 => {}
            1 => edges.reverse(),
            _ => self.g.shuffle(&mut edges),
        }
        self.weights = edges.iter().map(|it| it.1).collect();
        let mut labels = self.labels(used, vertices);
        let turned = |((u, v), _)| if self.g.chance(turns) { (v, u) } else { (u, v) };
        let edges: Vec<_> = edges.into_iter().map(turned).collect();
        if let Some(route) = route {
            route.label(self.g, &edges, graph.is_directed || route.rises.is_some(), &mut labels)?;
        }
        Some(edges.into_iter().map(|(u, v)| (labels[u], labels[v])).collect())
    }

    /// The edges that give a graph its structure. They start with a spanning forest, if it has any.
    fn skeleton(
        &mut self,
        graph: &Graph,
        used: usize,
        count: usize,
        must_span: bool,
    ) -> Vec<((usize, usize), Weight)> {
        let is_worst = self.strategy == Strategy::Worst;
        if is_worst
            && !graph.is_forest()
            && !graph.is_bipartite
            && let Some(edges) = self.worst_graph(used, count)
        {
            return edges;
        }
        let must_span = must_span || graph.is_connected || is_worst;
        let edges = if !must_span && count < used && self.g.chance(35) {
            self.forest(used, used - count)
        } else if must_span || graph.is_forest() || self.g.chance(50) {
            self.forest(used, 1)
        } else {
            Vec::new()
        };
        edges.into_iter().map(|ends| (ends, Weight::Light(ends.1))).collect()
    }

    /// So many trees, each of its own size and shape. An edge runs from a parent to a later vertex.
    fn forest(&mut self, vertices: usize, trees: usize) -> Vec<(usize, usize)> {
        let mut ends: Vec<usize> = (1..vertices).filter(|_| trees > 1).collect();
        self.g.shuffle(&mut ends);
        ends.truncate(trees - 1);
        ends.sort_unstable();
        let (mut edges, mut root) = (Vec::new(), 0);
        for end in ends.into_iter().chain([vertices]) {
            edges.extend(self.parents(end - root).into_iter().map(|it| root + it).zip(root + 1..));
            root = end;
        }
        edges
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
        (used, sides): (usize, Option<Sides>),
        count: usize,
        allows_loops: bool,
        edges: &mut Vec<(usize, usize)>,
    ) {
        if edges.len() == count {
            return;
        }
        let is_one_way = !graph.is_directed || graph.is_acyclic;
        let shape = self.decide(if self.strategy == Strategy::Worst { 5 } else { 8 });
        let width = self.g.int(1..=used.isqrt() + 1);
        let allows_loops = allows_loops && (used == 1 || self.g.chance(50));
        let mut seen: HashSet<(usize, usize)> =
            edges.iter().copied().filter(|_| graph.is_simple).collect();
        let mut misses = 0;
        while edges.len() < count && (misses < 60 || !graph.is_simple) {
            let (u, any) = (self.g.int(0..=used - 1), self.g.int(0..=used - 1));
            let v = match shape {
                _ if misses >= 6 => any,
                // Near neighbours, layers, a hub, and two halves with nothing between them.
                0 => (u + self.g.int(1..=3)).min(used - 1),
                1 => (u / width * width + width + any % width).min(used - 1),
                2 => any % 2,
                3 => (any / 2 * 2 + u % 2) % used,
                _ => any,
            };
            let v = sides.as_ref().map_or(v, |sides| sides.opposite(u, v));
            let edge = if is_one_way { (u.min(v), u.max(v)) } else { (u, v) };
            let is_new = (u != v || allows_loops) && (!graph.is_simple || seen.insert(edge));
            misses = if is_new { 0 } else { misses + 1 };
            edges.extend(is_new.then_some(edge));
        }
        // Only a nearly complete graph gets here, and its last edges are listed rather than drawn.
        let all = (0..used).flat_map(|u| (0..used).map(move |v| (u, v)));
        let all = all.filter(|&(u, v)| sides.as_ref().is_none_or(|it| it.are_opposite(u, v)));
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
        let ways = if self.strategy == Strategy::Worst { 5 } else { 8 };
        match if self.strategy == Strategy::Uniform { 5 } else { self.decide(ways) } {
            0 | 1 => {}
            2 => labels.reverse(),
            3 | 4 if used > 2 => self.g.shuffle(&mut labels[1..used - 1]),
            _ => self.g.shuffle(&mut labels),
        }
        labels
    }
}
