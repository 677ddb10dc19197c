//! Whether edges make the graph that a rule asks for.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::Graph;

/// An input has too few bytes for more vertices than this can number.
type Edge = (u32, u32);

/// Sets of vertices that are joined one edge at a time.
pub(in crate::notation) struct Components(Vec<u32>);

impl Components {
    pub(in crate::notation) fn new(vertices: usize) -> Self {
        Self((0..vertices as u32).collect())
    }

    pub(in crate::notation) fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// Puts `follower`'s set under `other`'s leader. False if they were one set already.
    pub(in crate::notation) fn join(&mut self, follower: usize, other: usize) -> bool {
        let (follower, leader) = (self.leader(follower), self.leader(other));
        self.0[follower] = leader as u32;
        follower != leader
    }
}

/// The edges with their ends numbered from 0, and a bound on those numbers that is at most a few
/// times their count, however many vertices there are.
fn renumbered(edges: impl Iterator<Item = (i128, i128)> + Clone) -> (Vec<Edge>, usize) {
    let ends = edges.clone().map(|(u, v)| (u.min(v), u.max(v)));
    let (least, most) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let is_dense = most - least < 4 * edges.size_hint().0 as i128;
    let mut numbers = HashMap::new();
    let mut number = |label: i128| {
        let next = numbers.len() as u32;
        if is_dense { (label - least) as u32 } else { *numbers.entry(label).or_insert(next) }
    };
    let edges = edges.map(|(u, v)| (number(u), number(v))).collect();
    (edges, if is_dense { (most - least + 1) as usize } else { numbers.len() })
}

/// The edge at fault, if one is, and what was found. The ends must be among the `vertices`.
pub(in crate::notation) fn check(
    graph: &Graph,
    vertices: i128,
    edges: impl Iterator<Item = (i128, i128)> + Clone,
) -> Result<(), (Option<usize>, &'static str)> {
    let (edges, bound) = renumbered(edges);
    let (mut components, mut apart) = (Components::new(bound), vertices);
    // In a forest, a repeated edge is found as a cycle.
    let looks_for_repeats = graph.is_simple && !graph.is_forest();
    let mut seen = HashSet::with_capacity(if looks_for_repeats { edges.len() } else { 0 });
    for (edge, &(u, v)) in edges.iter().enumerate() {
        if u == v && (graph.is_simple || graph.is_acyclic) {
            return Err((Some(edge), "a loop"));
        }
        let (a, b) = if graph.is_directed { (u, v) } else { (u.min(v), u.max(v)) };
        if looks_for_repeats && !seen.insert(u64::from(a) << 32 | u64::from(b)) {
            return Err((Some(edge), "an edge that stands twice"));
        }
        if components.join(u as usize, v as usize) {
            apart -= 1;
        } else if graph.is_forest() {
            return Err((Some(edge), "an edge that closes a cycle"));
        }
    }
    if graph.is_connected && apart > 1 {
        return Err((None, "vertices that are not connected"));
    }
    if graph.is_bipartite
        && let Some(edge) = first_odd_cycle(&edges, bound)
    {
        return Err((Some(edge), "an edge that closes a cycle of odd length"));
    }
    if graph.is_acyclic && graph.is_directed && has_directed_cycle(edges, bound) {
        return Err((None, "a cycle"));
    }
    Ok(())
}

/// Each vertex has a copy on either side, and an edge joins copies on opposite sides.
fn first_odd_cycle(edges: &[Edge], bound: usize) -> Option<usize> {
    let mut copies = Components::new(2 * bound);
    edges.iter().map(|&(u, v)| (u as usize, v as usize)).position(|(u, v)| {
        copies.join(u, bound + v);
        copies.join(bound + u, v);
        copies.leader(u) == copies.leader(v)
    })
}

/// The vertices that can be reached from `start`.
pub(in crate::notation) fn reached(
    graph: &Graph,
    start: i128,
    forward: impl Iterator<Item = (i128, i128)> + Clone,
) -> HashSet<i128> {
    let backward = forward.clone().map(|(u, v)| (v, u)).filter(|_| !graph.is_directed);
    let mut edges: Vec<(i128, i128)> = forward.chain(backward).collect();
    edges.sort_unstable();
    let (mut reached, mut waiting) = (HashSet::from_iter([start]), vec![start]);
    while let Some(vertex) = waiting.pop() {
        let leaving = &edges[edges.partition_point(|&(u, _)| u < vertex)..];
        let ends = leaving.iter().take_while(|&&(u, _)| u == vertex).map(|&(_, v)| v);
        waiting.extend(ends.filter(|&end| reached.insert(end)));
    }
    reached
}

/// Takes away vertices that no edge enters, and sees whether edges are left.
fn has_directed_cycle(mut edges: Vec<Edge>, bound: usize) -> bool {
    edges.sort_unstable();
    let mut entering = vec![0_u32; bound];
    edges.iter().for_each(|&(_, v)| entering[v as usize] += 1);
    let mut sources =
        Vec::from_iter((0..bound as u32).filter(|&vertex| entering[vertex as usize] == 0));
    while let Some(source) = sources.pop() {
        let leaving = &edges[edges.partition_point(|&(u, _)| u < source)..];
        for &(_, v) in leaving.iter().take_while(|&&(u, _)| u == source) {
            entering[v as usize] -= 1;
            sources.extend((entering[v as usize] == 0).then_some(v));
        }
    }
    entering.iter().any(|&edges| edges > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::expr::Expr;

    const VERTICES: usize = 4;

    /// Whether a path of one edge or more leads from one vertex to another.
    fn reaches(edges: impl Iterator<Item = (usize, usize)>) -> [[bool; VERTICES]; VERTICES] {
        let mut reaches = [[false; VERTICES]; VERTICES];
        edges.for_each(|(u, v)| reaches[u][v] = true);
        for code in 0..VERTICES.pow(3) {
            let [via, u, v] = [code / 16, code / 4 % 4, code % 4];
            reaches[u][v] |= reaches[u][via] && reaches[via][v];
        }
        reaches
    }

    fn by_definition(graph: &Graph, edges: &[(usize, usize)]) -> bool {
        let both_ways =
            |edges: &[(usize, usize)]| reaches(edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]));
        let is_plain = |(at, &(u, v)): (usize, &(usize, usize))| {
            let earlier = &edges[..at];
            let is_repeat =
                earlier.contains(&(u, v)) || (!graph.is_directed && earlier.contains(&(v, u)));
            let closes_cycle = match graph.is_directed {
                true => reaches(earlier.iter().copied())[v][u],
                false => both_ways(earlier)[v][u],
            };
            let faults = [
                graph.is_simple && (u == v || is_repeat),
                graph.is_acyclic && (u == v || closes_cycle),
            ];
            !faults.contains(&true)
        };
        let is_connected = || both_ways(edges)[0][1..].iter().all(|&is| is);
        let parts_all = |sides: usize| edges.iter().all(|&(u, v)| sides >> u & 1 != sides >> v & 1);
        edges.iter().enumerate().all(is_plain)
            && (!graph.is_bipartite || (0..16).any(parts_all))
            && (!graph.is_connected || is_connected())
    }

    #[test]
    fn every_list_of_four_edges_is_judged_by_the_definitions_with_close_or_far_labels() {
        let lists = (0..=4).flat_map(|len| {
            (0..16_usize.pow(len)).step_by(1 + 6 * (len as usize / 4)).map(move |code| (len, code))
        });
        for (len, code) in lists {
            let edges: Vec<_> =
                (0..len).map(|at| (code >> (4 * at) & 3, code >> (4 * at + 2) & 3)).collect();
            for kind in 0..32 {
                let [is_simple, is_connected, is_directed, is_acyclic, is_bipartite] =
                    [1, 2, 4, 8, 16].map(|bit| kind & bit != 0);
                let (first, last) = (Expr::Constant(0), Expr::Constant(0));
                let graph = Graph {
                    ends: [0, 1],
                    first,
                    last,
                    is_simple,
                    is_connected,
                    is_directed,
                    is_acyclic,
                    is_bipartite,
                };
                let label =
                    |vertex: usize| 5 + vertex as i128 * if code % 2 == 0 { 1 } else { 1 << 40 };
                let labelled = edges.iter().map(|&(u, v)| (label(u), label(v)));
                let is_accepted = check(&graph, VERTICES as i128, labelled.clone()).is_ok();
                assert_eq!(is_accepted, by_definition(&graph, &edges), "{graph:?} {edges:?}");
                let backward = edges.iter().map(|&(u, v)| (v, u)).filter(|_| !is_directed);
                let paths = reaches(edges.iter().copied().chain(backward))[0];
                let expected = (0..VERTICES).filter(|&it| it == 0 || paths[it]).map(label);
                assert_eq!(reached(&graph, label(0), labelled), expected.collect());
            }
        }
    }
}
