//! What the reports of one command share.

use super::{Conclusion, Totals};
use crate::problem::generator_seed;
use crate::search::{Cases, Origin, Place};

#[derive(Clone, Copy)]
pub(crate) struct RunContext<'a> {
    pub(crate) cases: &'a Cases<'a>,
    pub(crate) seed: u64,
    /// The problem has a name that `gen` takes.
    pub(crate) is_named: bool,
    /// The file that was tried in place of a search.
    pub(crate) own_input: Option<&'a str>,
}

impl RunContext<'_> {
    /// Of a program that met no case.
    pub(crate) fn totals(&self, program: &str, verdict: Conclusion) -> Totals {
        let (program, seed) = (program.to_owned(), self.seed);
        let (cases, judged, unjudged, slowest, most_memory) = Default::default();
        Totals {
            program,
            verdict,
            seed,
            cases,
            complete: true,
            judged,
            unjudged,
            slowest,
            most_memory,
        }
    }

    /// How the user can make a case again.
    pub(super) fn origin(&self, place: Place) -> String {
        let Some(origin) = place.index().map(|index| self.cases.plan.origin(index)) else {
            return self.own_input.map_or_else(|| place.describe(self.cases), str::to_owned);
        };
        let problem = self.cases.problem();
        match (origin.of_generator(problem), origin) {
            (Some(it), _) => format!(
                "from the {} with seed {}",
                problem.shapes[it.shape].name,
                generator_seed(it.seed)
            ),
            (None, Origin::Generated(_)) if !self.is_named => "a drawn case".to_owned(),
            _ => origin.describe(problem),
        }
    }

    /// The same, with the case's number in the search.
    pub(super) fn found_in(&self, place: Place) -> String {
        let origin = self.origin(place);
        match place.index() {
            Some(index) => format!("in case {} of seed {}, {origin}", index + 1, self.seed),
            None => format!("in {origin}"),
        }
    }
}
