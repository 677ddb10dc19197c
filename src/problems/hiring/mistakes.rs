//! One solution that can make any one of the known slips.

use std::cmp::Ordering;

use super::model::{Candidate, Vacancy};
use crate::problem::Mistake;
use Slip::*;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    StrictExp,
    StrictScore,
    StrictSalary,
    AnyRequired,
    CountedMatches,
    SkillPrefix,
    OptionalIgnored,
    FractionalSalary,
    RoundedSalary,
    NegativeDropped,
    Rating16Bit,
    InputOrder,
    CaseBlind,
    ShortNames,
    SilentNobody,
    SmallBuffer,
}

const SLIPS: [(Slip, &str, &str); 16] = [
    (StrictExp, "strict-exp", "Turns away a candidate whose exp is exactly the minimum."),
    (StrictScore, "strict-score", "Turns away a candidate whose score is exactly the minimum."),
    (StrictSalary, "strict-salary", "Turns away a candidate whose salary is exactly the maximum."),
    (AnyRequired, "any-required", "Is content with one of the required skills."),
    (CountedMatches, "counted-matches", "Compares the matches with r, though r may count repeats."),
    (SkillPrefix, "skill-prefix", "Takes a skill that starts with a required one for that one."),
    (OptionalIgnored, "optional-ignored", "Leaves optional skills out of the rating."),
    (FractionalSalary, "fractional-salary", "Keeps the fraction of salary / 10000."),
    (RoundedSalary, "rounded-salary", "Rounds salary / 10000 to the nearest integer."),
    (NegativeDropped, "negative-dropped", "Marks failures with rating -1, and drops all below 0."),
    (Rating16Bit, "rating-16-bit", "Keeps the rating in 16 bits."),
    (InputOrder, "input-order", "Leaves equal ratings in the order of the input."),
    (CaseBlind, "case-blind", "Orders names without regard to letter case."),
    (ShortNames, "short-names", "Orders names by their first 16 letters alone."),
    (SilentNobody, "silent-nobody", "Prints nothing when nobody passes."),
    (SmallBuffer, "small-buffer", "Has room for only 8,192 candidates who pass."),
];

pub(super) fn all() -> Vec<Mistake<Vacancy>> {
    SLIPS.map(|(slip, name, about)| Mistake::new(name, about, move |case| slip.solve(case))).into()
}

impl Slip {
    fn solve(self, vacancy: &Vacancy) -> String {
        let mut rated: Vec<(i64, &str)> = (vacancy.candidates.iter())
            .filter(|candidate| self.meets_thresholds(vacancy, candidate))
            .filter(|candidate| self.holds_required(vacancy, candidate))
            .map(|candidate| (self.rating(vacancy, candidate), candidate.name.as_str()))
            .filter(|&(rating, _)| self != NegativeDropped || rating >= 0)
            .take(if self == SmallBuffer { 8192 } else { usize::MAX })
            .collect();
        rated.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| self.order(a.1, b.1)));
        if rated.is_empty() && self != SilentNobody {
            return "NO CANDIDATES\n".to_owned();
        }
        rated.iter().flat_map(|&(_, name)| [name, "\n"]).collect()
    }

    fn meets_thresholds(self, vacancy: &Vacancy, candidate: &Candidate) -> bool {
        candidate.exp - i64::from(self == StrictExp) >= vacancy.min_exp
            && candidate.score - i64::from(self == StrictScore) >= vacancy.min_score
            && candidate.salary + i64::from(self == StrictSalary) <= vacancy.max_salary
    }

    fn holds_required(self, Vacancy { required, .. }: &Vacancy, candidate: &Candidate) -> bool {
        let skills = &candidate.skills;
        match self {
            AnyRequired => required.is_empty() || required.iter().any(|it| skills.contains(it)),
            CountedMatches => {
                skills.iter().filter(|skill| required.contains(skill)).count() == required.len()
            }
            SkillPrefix => required.iter().all(|it| skills.iter().any(|held| held.starts_with(it))),
            _ => required.iter().all(|skill| skills.contains(skill)),
        }
    }

    fn rating(self, vacancy: &Vacancy, candidate: &Candidate) -> i64 {
        let Candidate { exp, score, salary, skills, .. } = candidate;
        let optional = match self {
            OptionalIgnored => 0,
            _ => skills.iter().filter(|skill| !vacancy.required.contains(skill)).count(),
        };
        let merit = score * 10 + optional as i64 * 5 + exp * 2;
        match self {
            FractionalSalary => merit * 10_000 - salary,
            RoundedSalary => merit - (salary + 5_000) / 10_000,
            Rating16Bit => i64::from((merit - salary / 10_000) as i16),
            _ => merit - salary / 10_000,
        }
    }

    fn order(self, a: &str, b: &str) -> Ordering {
        match self {
            InputOrder => Ordering::Equal,
            CaseBlind => a.to_lowercase().cmp(&b.to_lowercase()),
            ShortNames => a.bytes().take(16).cmp(b.bytes().take(16)),
            _ => a.cmp(b),
        }
    }
}
