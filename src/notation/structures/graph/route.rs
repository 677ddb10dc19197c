//! Gives the labels of a path's two ends to vertices that a drawn graph joins.

use crate::problem::Gen;

/// What must be reached, in vertices that are numbered from 0.
#[derive(Clone, Copy)]
pub(in crate::notation) struct Route {
    pub(in crate::notation) from: i128,
    /// With none, every vertex.
    pub(in crate::notation) to: Option<i128>,
    /// Set where the rules make every directed edge rise, or fall.
    pub(in crate::notation) rises: Option<bool>,
}

impl Route {
    /// `labels` has one for each end of the edges, which run one way only if `is_directed`. To reach
    /// every vertex, they must do so from the first.
    pub(super) fn label(
        self,
        g: &mut Gen,
        edges: &[(usize, usize)],
        is_directed: bool,
        labels: &mut [i128],
    ) -> Option<()> {
        if let Some(rises) = self.rises {
            labels.sort_unstable_by_key(|&label| if rises { label } else { -label });
        }
        let Some(to) = self.to.filter(|&to| to != self.from) else {
            give(labels, 0, self.from);
            return Some(());
        };
        let mut leaving = vec![Vec::new(); labels.len()];
        for &(u, v) in edges.iter().filter(|(u, v)| u != v) {
            leaving[u].push(v);
            leaving[v].extend((!is_directed).then_some(u));
        }
        let starts: Vec<usize> = (0..labels.len()).filter(|&it| !leaving[it].is_empty()).collect();
        // From any but the first, some vertices are usually out of reach.
        let start = if self.rises.is_some() || g.chance(60) {
            *starts.first()?
        } else {
            *starts.get(g.int(0..=starts.len().max(1) - 1))?
        };
        let (mut nearest_first, mut is_found) = (vec![start], vec![false; labels.len()]);
        is_found[start] = true;
        for done in 0.. {
            let Some(&vertex) = nearest_first.get(done) else { break };
            let new =
                leaving[vertex].iter().filter(|&&it| !std::mem::replace(&mut is_found[it], true));
            nearest_first.extend(new);
        }
        let last = nearest_first.len() - 1;
        let end = if g.chance(70) { last } else { g.int(1..=last) };
        give(labels, start, self.from);
        give(labels, nearest_first[end], to);
        Some(())
    }
}

fn give(labels: &mut [i128], vertex: usize, label: i128) {
    match labels.iter().position(|&it| it == label) {
        Some(holder) => labels.swap(vertex, holder),
        None => labels[vertex] = label,
    }
}
