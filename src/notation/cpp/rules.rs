//! The C++ that checks each rule, once all has been read.

use super::code::{Code, letters, number, text};
use crate::notation::expr::Comparison;
use crate::notation::model::{Graph, Law, Operand, ROOT, Reach, Rule, ScopeId, VarId};
use crate::notation::structures::letters::{Demand, LetterRule};

fn require(holds: &str, rule: &Rule) -> String {
    format!("require({holds}, {});", text(&rule.reading))
}

impl Code<'_> {
    pub(super) fn check_rules(&mut self) {
        let model = self.model;
        let limits = model.limits();
        // Other rules state the bounds and the distinctness that these two stand for.
        let is_open = |rule: &&Rule| {
            !matches!(rule.law, Law::Permutation(_) | Law::Parents(_))
                && rule.comparison().is_none_or(|it| !it.always_holds(&limits))
        };
        let (of_rows, of_wholes): (Vec<&Rule>, Vec<&Rule>) =
            model.rules.iter().filter(is_open).partition(|it| self.row_test(&it.law).is_some());
        for alike in of_rows.chunk_by(|a, b| a.scope == b.scope) {
            self.line("");
            self.for_each_row(alike[0].scope, ROOT, &mut |code| {
                for rule in alike {
                    code.where_present(
                        &rule.vars,
                        &[require(&code.row_test(&rule.law).unwrap_or_default(), rule)],
                    );
                }
            });
        }
        for rule in of_wholes {
            self.line("");
            self.check_whole(rule);
        }
    }

    /// For a law on the values of one row.
    fn row_test(&self, law: &Law) -> Option<String> {
        let operand = |operand: &Operand| match operand {
            Operand::Number(expr) => self.expr(expr),
            &Operand::Word(var) => self.cell(var),
            Operand::Text(own) => format!("string({})", text(own)),
        };
        let only_if = |all: &[Comparison], test: String| {
            if all.is_empty() { test } else { format!("!({}) || {test}", self.all(all)) }
        };
        let any = |tests: Vec<String>| match tests.len() {
            0 => "false".to_owned(),
            1 => tests.concat(),
            _ => Vec::from_iter(tests.iter().map(|it| format!("({it})"))).join(" || "),
        };
        Some(match law {
            Law::Compare(it) => self.all(std::slice::from_ref(it)),
            Law::Condition(it) => only_if(
                &it.only_if,
                format!("({})", any(it.options.iter().map(|all| self.all(all)).collect())),
            ),
            Law::Differ(pairs) => any(pairs
                .iter()
                .map(|(a, b)| format!("{} != {}", operand(a), operand(b)))
                .collect()),
            &Law::Parity { var, is_odd } => {
                format!("{}divides(2, {})", if is_odd { "!" } else { "" }, self.value(var))
            }
            &Law::Prime(var) => format!("is_prime({})", self.value(var)),
            &Law::Power { var, base } => format!("is_power({}, {})", self.value(var), number(base)),
            Law::Divides { divisor, multiple } => {
                format!("divides({}, {})", self.expr(divisor), self.expr(multiple))
            }
            &Law::Balanced(var) => format!("is_balanced({})", self.cell(var)),
            Law::Letters(it) => only_if(&it.only_if, self.letter_test(it)),
            Law::LongInteger(it) => format!(
                "is_long_integer({}, {}, {})",
                self.cell(it.var),
                long_number(&it.least),
                long_number(&it.most)
            ),
            _ => return None,
        })
    }

    fn letter_test(&self, rule: &LetterRule) -> String {
        let word = self.cell(rule.word);
        match &rule.demand {
            Demand::NeighboursDiffer => format!("neighbours_differ({word})"),
            Demand::OneOf(None, all) => format!("has_only({word}, {})", letters(all)),
            Demand::OneOf(Some(place), all) => {
                format!("has_at({word}, {}, {})", self.expr(place), letters(all))
            }
        }
    }

    /// A block of its own for each row of a scope.
    fn for_each_whole(&mut self, scope: ScopeId, body: &mut dyn FnMut(&mut Self)) {
        if scope == ROOT {
            self.block("", |code| body(code))
        } else {
            self.for_each_row(scope, ROOT, body)
        }
    }

    /// For each row of `over`: `before`, then `each` for the rule's rows within it, and then `after`.
    fn fold(
        &mut self,
        rule: &Rule,
        over: ScopeId,
        before: &str,
        each: &[String],
        after: &[String],
    ) {
        self.for_each_whole(over, &mut |code| {
            code.line(before);
            code.for_each_row(rule.scope, over, &mut |code| code.where_present(&rule.vars, each));
            after.iter().for_each(|it| code.line(&require(it, rule)));
        });
    }

    fn fold_pairs(&mut self, rule: &Rule, vars: [VarId; 2], tests: &[String]) {
        let [first, second] = vars.map(|var| self.cell(var));
        let add = format!("pairs.emplace_back({first}.value, {second}.value);");
        self.fold(rule, self.model.scopes[rule.scope].parent, "Pairs pairs;", &[add], tests);
    }

    /// For a law on many rows.
    fn check_whole(&mut self, rule: &Rule) {
        let parent = self.model.scopes[rule.scope].parent;
        match &rule.law {
            Law::Sum { term, bound, over } => {
                let (add, test) = (
                    format!("sum = sum + ({});", self.expr(term)),
                    format!("sum <= {}", self.expr(bound)),
                );
                self.fold(rule, *over, "Int sum = 0;", &[add], &[test]);
            }
            Law::Distinct(vars) => {
                let types = Vec::from_iter(vars.iter().map(|&var| self.type_of(var))).join(", ");
                let cells = Vec::from_iter(vars.iter().map(|&var| self.cell(var))).join(", ");
                self.fold(
                    rule,
                    parent,
                    &format!("Seen<{types}> seen;"),
                    &[require(&format!("seen.is_new({cells})"), rule)],
                    &[],
                );
            }
            Law::AllDistinct { vars, over } => self.check_all_distinct(rule, vars, *over),
            &Law::Order { var, rises, is_strict } => {
                let (cell, sign) = (self.cell(var), if is_strict { "<" } else { "<=" });
                let test = if rises {
                    format!("!last || *last {sign} {cell}")
                } else {
                    format!("!last || {cell} {sign} *last")
                };
                let each = [require(&test, rule), format!("last = {cell};")];
                self.fold(
                    rule,
                    parent,
                    &format!("std::optional<{}> last;", self.type_of(var)),
                    &each,
                    &[],
                );
            }
            Law::Graph(graph) => self.fold_pairs(rule, graph.ends, &self.graph_tests(graph)),
            Law::Reach(Reach { graph, from, to }) => {
                let reached = format!("reached(pairs, {}, {})", graph.is_directed, self.expr(from));
                let test = match to {
                    Some(end) => format!("{reached}.count(Int({}).value) == 1", self.expr(end)),
                    None => format!("Int({reached}.size()) == {}", self.expr(&graph.vertices())),
                };
                self.fold_pairs(rule, graph.ends, &[test]);
            }
            &Law::Convex { coordinates, is_clockwise } => {
                self.fold_pairs(rule, coordinates, &[format!("is_convex(pairs, {is_clockwise})")])
            }
            _ => {}
        }
    }

    fn check_all_distinct(&mut self, rule: &Rule, vars: &[VarId], over: ScopeId) {
        self.for_each_whole(over, &mut |code| {
            code.line(&format!("Seen<{}> seen;", code.type_of(vars[0])));
            for &var in vars {
                let check = [require(&format!("seen.is_new({})", code.cell(var)), rule)];
                code.for_each_row(code.model.vars[var].scope, over, &mut |code| {
                    code.where_present(&[var], &check)
                });
            }
        });
    }

    fn graph_tests(&self, graph: &Graph) -> Vec<String> {
        let tests = [
            (graph.is_simple && !graph.is_acyclic, "has_no_loop(pairs)".to_owned()),
            (
                graph.is_simple && !graph.is_forest(),
                format!("has_no_repeat(pairs, {})", graph.is_directed),
            ),
            (graph.is_forest(), "forest_edges(pairs) == pairs.size()".to_owned()),
            (graph.is_acyclic && graph.is_directed, "has_no_directed_cycle(pairs)".to_owned()),
            (
                graph.is_connected,
                format!("{} <= forest_edges(pairs) + 1", self.expr(&graph.vertices())),
            ),
            (graph.is_bipartite, "is_bipartite(pairs)".to_owned()),
        ];
        tests.into_iter().filter_map(|(is_needed, test)| is_needed.then_some(test)).collect()
    }
}

/// A bound such as 10^1000 is mostly one digit, again and again.
fn long_number(digits: &str) -> String {
    let last = digits.chars().last().unwrap_or('0');
    let start = digits.trim_end_matches(last);
    match digits.len() - start.len() {
        run @ 20.. => format!("{} + string({run}, '{last}')", text(start)),
        _ => text(digits),
    }
}
