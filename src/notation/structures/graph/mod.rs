//! Trees and graphs, and what can be reached in them.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;
pub(in crate::notation) mod route;
mod sides;

use crate::notation::expr::{Expr, VarId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    pub(crate) ends: [VarId; 2],
    pub(crate) first: Expr,
    pub(crate) last: Expr,
    pub(crate) is_simple: bool,
    pub(crate) is_connected: bool,
    pub(crate) is_directed: bool,
    pub(crate) is_acyclic: bool,
    pub(crate) is_bipartite: bool,
}

/// One vertex, or with none every vertex, can be reached along the edges.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reach {
    pub(crate) graph: Graph,
    pub(crate) from: Expr,
    pub(crate) to: Option<Expr>,
}

impl Graph {
    pub(crate) fn is_forest(&self) -> bool {
        self.is_acyclic && !self.is_directed
    }

    pub(crate) fn vertices(&self) -> Expr {
        self.last.clone().minus(self.first.clone()).plus(1)
    }
}
