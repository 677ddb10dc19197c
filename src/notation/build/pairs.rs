//! Targets for two fields that make a structure together: a graph's edges, or a polygon's vertices.

use super::{Builder, DeadEnd};
use crate::notation::expr::{Expr, Relation};
use crate::notation::model::{Graph, Law, VarId};
use crate::notation::structures::convex;
use crate::notation::structures::graph::route::Route;

impl Builder<'_, '_> {
    /// Deals both fields their targets.
    pub(super) fn deal_pair(&mut self, law: &Law, count: usize) -> Result<(), DeadEnd> {
        let (vars, pairs) = match *law {
            Law::Graph(ref graph) => (graph.ends, self.edges(graph, count)),
            Law::Convex { coordinates, is_clockwise } => {
                (coordinates, self.polygon(coordinates, is_clockwise, count))
            }
            _ => return Ok(()),
        };
        let (first, second) = pairs.ok_or(DeadEnd(vars[0]))?.into_iter().unzip();
        (self.dealt[vars[0]], self.dealt[vars[1]]) = (Some(first), Some(second));
        Ok(())
    }

    fn polygon(
        &mut self,
        coordinates: [VarId; 2],
        is_clockwise: bool,
        count: usize,
    ) -> Option<Vec<(i128, i128)>> {
        let (by_field, is_small) = (self.by_field, self.sampler.prefers_small());
        let ranges = coordinates.map(|var| self.look(&by_field[var].whole));
        let mut points = convex::draw::polygon(self.sampler.g, count, ranges, is_small)?;
        if is_clockwise {
            points.reverse();
        }
        Some(points.into_iter().map(Into::into).collect())
    }

    fn edges(&mut self, graph: &Graph, count: usize) -> Option<Vec<(i128, i128)>> {
        let [u, v] = graph.ends;
        let value = |expr: &Expr| self.data.eval(self.model, expr, &self.rows);
        let (first, vertices) = (value(&graph.first)?, value(&graph.vertices())?);
        let relation = |from: VarId, to: VarId| {
            let comparisons = self.model.rules.iter().filter_map(|rule| rule.comparison());
            comparisons
                .filter(move |it| (&it.left, &it.right) == (&Expr::Var(from), &Expr::Var(to)))
                .map(|it| it.relation)
        };
        let is_ordered = |from, to| relation(from, to).any(|it| it != Relation::Differs);
        let (rises, falls) = (is_ordered(u, v), is_ordered(v, u));
        let has_no_loops = relation(u, v).chain(relation(v, u)).any(|it| it != Relation::AtMost);
        let drawn = Graph { is_directed: graph.is_directed && !rises && !falls, ..graph.clone() };
        // Edges that all rise make no directed cycle.
        let drawn = Graph {
            is_acyclic: graph.is_acyclic && drawn.is_directed == graph.is_directed,
            ..drawn
        };
        let route = self.model.laws().find_map(|law| match law {
            Law::Reach(reach) if reach.graph.ends == graph.ends => Some(Route {
                from: value(&reach.from)? - first,
                to: reach.to.as_ref().and_then(value).map(|to| to - first),
                rises: (graph.is_directed && rises != falls).then_some(rises),
            }),
            _ => None,
        });
        let by_field = self.by_field;
        let sides = [u, v].map(|end| self.look(&by_field[end].whole));
        if count > 0 && sides[0].meet(sides[1]).is_empty() {
            return self.sampler.bipartite_edges(graph, sides, count);
        }
        let edges =
            self.sampler.edges(&drawn, vertices, count, has_no_loops || graph.is_acyclic, route)?;
        let turned = |(a, b): (i128, i128)| {
            if (rises && a > b) || (falls && a < b) { (b, a) } else { (a, b) }
        };
        Some(edges.into_iter().map(turned).map(|(a, b)| (first + a, first + b)).collect())
    }
}
