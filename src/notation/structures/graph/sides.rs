//! The two sides of a bipartite graph that is being drawn.

/// Whose vertices are numbered from 0.
pub(super) struct Sides {
    is_right: Vec<bool>,
    members: [Vec<usize>; 2],
}

impl Sides {
    /// Sides that the tree's edges, each from a parent to its later child, run between, and that have
    /// at least so many pairs. A lopsided tree is changed for that.
    pub(super) fn along<'a>(
        tree: impl Iterator<Item = &'a mut (usize, usize)>,
        vertices: usize,
        pairs: usize,
    ) -> Self {
        let mut edges: Vec<_> = tree.collect();
        let mut is_right: Vec<bool> = (0..vertices).map(|vertex| vertex % 2 == 1).collect();
        let alternating = is_right.clone();
        edges.iter().for_each(|&&mut (parent, child)| is_right[child] = !is_right[parent]);
        let right = is_right.iter().filter(|&&is| is).count();
        if right * (vertices - right) < pairs {
            is_right = alternating;
            for (parent, _) in
                edges.iter_mut().filter(|it| it.0 % 2 == it.1 % 2).map(|it| &mut **it)
            {
                *parent += 1;
            }
        }
        let members =
            [false, true].map(|side| (0..vertices).filter(|&it| is_right[it] == side).collect());
        Self { is_right, members }
    }

    pub(super) fn are_opposite(&self, u: usize, v: usize) -> bool {
        self.is_right[u] != self.is_right[v]
    }

    /// `v`, or some vertex in its place that is opposite to `u`.
    pub(super) fn opposite(&self, u: usize, v: usize) -> usize {
        let others = &self.members[usize::from(!self.is_right[u])];
        if self.are_opposite(u, v) { v } else { others[v % others.len()] }
    }
}
