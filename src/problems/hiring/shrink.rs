//! How a vacancy gets smaller.

use std::collections::BTreeSet;
use std::ops::Range;

use super::reference::{optional, rating};
use super::*;

pub(super) fn declare(edits: &mut Edits<Vacancy>) {
    edits.list(|vacancy| &mut vacancy.candidates);
    edits.cut(|vacancy| skill_words(vacancy).len(), remove_skill_words);
    edits.cut(held_skills, remove_held_skills);
    edits.cut(held_skills, |vacancy, range| keeping_ratings(vacancy, range, remove_held_skills));
    edits.list(|vacancy| &mut vacancy.required);

    edits.simplify(
        |_| 3,
        |vacancy, range| {
            let Vacancy { min_exp, min_score, max_salary, candidates, .. } = vacancy;
            let top_salary = candidates.iter().map(|candidate| candidate.salary).max();
            let open = [(min_exp, 0), (min_score, 0), (max_salary, top_salary.unwrap_or(1))];
            for (threshold, value) in open.into_iter().take(range.end).skip(range.start) {
                *threshold = value;
            }
        },
    );
    edits.simplify(|_| 1, |vacancy, _| respell_ratings(vacancy));
    edits.words(&NAME, |vacancy| vacancy.candidates.iter_mut().map(|c| &mut c.name).collect());
    edits.words(&SKILL, |Vacancy { required, candidates, .. }| {
        candidates.iter_mut().flat_map(|c| &mut c.skills).chain(required).collect()
    });
    edits.integers(0, |Vacancy { min_exp, min_score, candidates, .. }| {
        let fields = candidates.iter_mut().flat_map(|c| [&mut c.exp, &mut c.score]);
        fields.chain([min_exp, min_score]).collect()
    });
    edits.integers(MIN_SALARY, |Vacancy { max_salary, candidates, .. }| {
        candidates.iter_mut().map(|c| &mut c.salary).chain([max_salary]).collect()
    });
}

fn skill_words(vacancy: &Vacancy) -> BTreeSet<&String> {
    vacancy.candidates.iter().flat_map(|c| &c.skills).chain(&vacancy.required).collect()
}

/// Takes skills from the vacancy and from everyone at once, so that the same people pass.
fn remove_skill_words(vacancy: &mut Vacancy, range: Range<usize>) {
    let words = skill_words(vacancy).into_iter().take(range.end).skip(range.start);
    let words: BTreeSet<String> = words.cloned().collect();
    for skills in
        vacancy.candidates.iter_mut().map(|c| &mut c.skills).chain([&mut vacancy.required])
    {
        skills.retain(|skill| !words.contains(skill));
    }
}

fn held_skills(vacancy: &Vacancy) -> usize {
    vacancy.candidates.iter().map(|candidate| candidate.skills.len()).sum()
}

fn remove_held_skills(vacancy: &mut Vacancy, range: Range<usize>) {
    let mut position = 0..;
    for candidate in &mut vacancy.candidates {
        candidate.skills.retain(|_| position.next().is_some_and(|at| !range.contains(&at)));
    }
}

/// Makes an edit, then raises the others' salaries so that every tie and gap in rating stays.
fn keeping_ratings(
    vacancy: &mut Vacancy,
    range: Range<usize>,
    edit: fn(&mut Vacancy, Range<usize>),
) {
    let before = ratings(vacancy);
    edit(vacancy, range);
    restore_gaps(vacancy, &before);
}

/// Lets the salary alone set each rating, with the lowest salaries that keep the gaps.
fn respell_ratings(vacancy: &mut Vacancy) {
    let before = ratings(vacancy);
    for candidate in &mut vacancy.candidates {
        candidate.exp = candidate.exp.min(vacancy.min_exp);
        candidate.score = candidate.score.min(vacancy.min_score);
    }
    restore_gaps(vacancy, &before);
}

fn ratings(vacancy: &Vacancy) -> Vec<i64> {
    vacancy.candidates.iter().map(|candidate| rating(vacancy, candidate)).collect()
}

fn restore_gaps(vacancy: &mut Vacancy, ratings: &[i64]) {
    let shares: Vec<i64> = (vacancy.candidates.iter().zip(ratings))
        .map(|(c, rating)| c.score * 10 + optional(vacancy, c) * 5 + c.exp * 2 - rating)
        .collect();
    let least = shares.iter().copied().min().unwrap_or(0);
    let was_open = vacancy.candidates.iter().all(|c| c.salary <= vacancy.max_salary);
    for (candidate, share) in vacancy.candidates.iter_mut().zip(shares) {
        candidate.salary = ((share - least) * 10_000 + candidate.salary % 10_000).max(MIN_SALARY);
        if was_open {
            vacancy.max_salary = vacancy.max_salary.max(candidate.salary);
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::input::{Mode, read};

    fn vacancy() -> Vacancy {
        let input = "0 0 900000 1\nc\n2\nA 7 30 450001 2\nc go\nB 1 55 20002 3\ngo c js\n";
        read(input.as_bytes(), Mode::Exact, text::parse).unwrap()
    }

    #[test]
    fn a_skill_leaves_the_vacancy_and_everyone_at_once() {
        let mut vacancy = vacancy();
        remove_skill_words(&mut vacancy, 0..2);
        assert_eq!(
            vacancy.to_string(),
            "0 0 900000 0\n\n2\nA 7 30 450001 0\n\nB 1 55 20002 1\njs\n"
        );
    }

    #[test]
    fn salaries_keep_the_gap_between_ratings() {
        let mut vacancy = vacancy();
        assert_eq!(ratings(&vacancy), [274, 560]);
        keeping_ratings(&mut vacancy, 3..5, remove_held_skills);
        assert_eq!(ratings(&vacancy), [271, 557]);
    }
}
