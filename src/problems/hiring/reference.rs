//! The statement, word for word.

use super::model::{Candidate, Vacancy};

pub(super) fn solve(vacancy: &Vacancy) -> String {
    let ranking = ranking(vacancy);
    if ranking.is_empty() {
        return "NO CANDIDATES\n".to_owned();
    }
    ranking.iter().map(|candidate| format!("{}\n", candidate.name)).collect()
}

/// Those who pass, highest rating first, then by name.
pub(super) fn ranking(vacancy: &Vacancy) -> Vec<&Candidate> {
    let mut rated: Vec<(i64, &Candidate)> = (vacancy.candidates.iter())
        .filter(|candidate| passes(vacancy, candidate))
        .map(|candidate| (rating(vacancy, candidate), candidate))
        .collect();
    rated.sort_by(|(rating_a, a), (rating_b, b)| rating_b.cmp(rating_a).then(a.name.cmp(&b.name)));
    rated.into_iter().map(|(_, candidate)| candidate).collect()
}

pub(super) fn passes(vacancy: &Vacancy, candidate: &Candidate) -> bool {
    candidate.exp >= vacancy.min_exp
        && candidate.score >= vacancy.min_score
        && candidate.salary <= vacancy.max_salary
        && vacancy.required.iter().all(|skill| candidate.skills.contains(skill))
}

pub(super) fn rating(vacancy: &Vacancy, candidate: &Candidate) -> i64 {
    let optional = optional(vacancy, candidate);
    candidate.score * 10 + optional * 5 + candidate.exp * 2 - candidate.salary / 10_000
}

pub(super) fn optional(vacancy: &Vacancy, candidate: &Candidate) -> i64 {
    candidate.skills.iter().filter(|skill| !vacancy.required.contains(skill)).count() as i64
}
