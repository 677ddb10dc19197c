//! Each candidate's rating, or their reasons for failing.

use super::model::{Candidate, Vacancy};
use super::reference::{optional, passes, ranking, rating};

pub(super) fn explain(vacancy: &Vacancy) -> String {
    let ranking = ranking(vacancy);
    let mut lines = open_points(vacancy, &ranking);
    lines.extend(ranking.iter().map(|&candidate| {
        let Candidate { name, exp, score, salary, .. } = candidate;
        let (rating, optional) = (rating(vacancy, candidate), optional(vacancy, candidate));
        format!(
            "{name} passes with rating {rating} = score {score}*10 + optional {optional}*5 \
             + exp {exp}*2 - floor({salary}/10000)"
        )
    }));
    for candidate in vacancy.candidates.iter().filter(|candidate| !passes(vacancy, candidate)) {
        lines.push(format!("{} fails: {}", candidate.name, reasons(vacancy, candidate).join("; ")));
    }
    lines.join("\n")
}

fn reasons(vacancy: &Vacancy, candidate: &Candidate) -> Vec<String> {
    let Vacancy { min_exp, min_score, max_salary, required, .. } = vacancy;
    let Candidate { exp, score, salary, skills, .. } = candidate;
    let mut lacks: Vec<&str> =
        required.iter().filter(|skill| !skills.contains(skill)).map(String::as_str).collect();
    lacks.sort_unstable();
    lacks.dedup();
    let reasons = [
        (exp < min_exp).then(|| format!("exp {exp} is below {min_exp}")),
        (score < min_score).then(|| format!("score {score} is below {min_score}")),
        (salary > max_salary).then(|| format!("salary {salary} is above {max_salary}")),
        (!lacks.is_empty()).then(|| format!("lacks {}", lacks.join(", "))),
    ];
    reasons.into_iter().flatten().collect()
}

/// The readings of the statement that this input rests on.
fn open_points(vacancy: &Vacancy, ranking: &[&Candidate]) -> Vec<String> {
    let required = &vacancy.required;
    let repeated = (1..required.len()).find(|&at| required[..at].contains(&required[at]));
    let tied_by_case = ranking.windows(2).find(|pair| {
        pair[0].name.to_lowercase() >= pair[1].name.to_lowercase()
            && rating(vacancy, pair[0]) == rating(vacancy, pair[1])
    });
    let with_digit = (vacancy.candidates.iter().flat_map(|candidate| &candidate.skills))
        .chain(required)
        .find(|skill| skill.contains(|c: char| c.is_ascii_digit()));
    let is_negative = ranking.last().is_some_and(|last| rating(vacancy, last) < 0);
    let notes = [
        repeated
            .map(|at| format!("required skill {} is repeated; the list is a set", required[at])),
        tied_by_case.map(|pair| {
            format!("names are ordered by bytes, so {} comes before {}", pair[0].name, pair[1].name)
        }),
        with_digit.map(|skill| format!("a skill may have digits, as {skill} does")),
        is_negative.then(|| "a rating can be negative".to_owned()),
    ];
    notes.into_iter().flatten().map(|note| format!("note: {note}")).collect()
}
