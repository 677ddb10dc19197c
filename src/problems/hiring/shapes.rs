//! Kinds of vacancy.
//!
//! The answer shows who passes and in what order, but no rating. So most shapes end by choosing
//! salaries that bring all ratings within a point or two: then any slip in a rating shows.

use super::reference::{ranking, rating};
use super::*;
use crate::input::WordField;
use crate::problem::{Gen, Size, Words};
use crate::problems::positions::edge_position;

pub(super) const ALL: &[Shape<Vacancy>] = &[
    Shape::new("random", "independent fields; some pass and some fail", random),
    Shape::new("thresholds", "fields at, just under and just over each threshold", thresholds),
    Shape::new("rating-ties", "one rating from different fields and salary remainders", |g| {
        level(everyone_passes(g, Gen::words), g, 0)
    }),
    Shape::new("close-ratings", "ratings a point apart, around 0 and the ends of 16 bits", |g| {
        level(everyone_passes(g, Gen::words), g, 2)
    }),
    Shape::new(
        "alike-names",
        "ties among names that differ in a letter, case or length",
        alike_names,
    ),
    Shape::new(
        "alike-skills",
        "a lookalike held beside, or instead of, a required skill",
        alike_skills,
    ),
    Shape::new("missing-skill", "exactly one required skill is missing", missing_skill),
    Shape::new("repeated-required", "a required skill is listed more than once", repeated_required),
    Shape::new("empty-lists", "empty skill lines, first and last among them", empty_lists),
    Shape::new("nobody", "everyone fails, each by a hair", |g| only(g, false)),
    Shape::new(
        "lone-pass",
        "one candidate passes: the first, the last, or at a block's edge",
        |g| only(g, true),
    ),
    Shape::new("extremes", "fields and thresholds at their limits", extremes),
    Shape::new(
        "rating-limits",
        "the least and the greatest possible ratings, and those next to them",
        rating_limits,
    )
    .sizes(Size::Small, Size::Max),
    Shape::new("ordered", "candidates already in order, reversed, or high in the middle", ordered),
    Shape::new("full-width", "the longest names, skills and lines", full_width)
        .sizes(Size::Medium, Size::Max),
    Shape::new("many-skills", "no optional skill is held twice", many_skills)
        .sizes(Size::Small, Size::Max),
];

/// The longest list of skills at this size.
fn most_skills(g: &Gen) -> usize {
    match g.size() {
        Size::Tiny => 4,
        Size::Small => 8,
        _ => MAX_SKILLS,
    }
}

/// Open thresholds, and everyone holds the required skills and some `optional` ones.
fn vacancy(g: &mut Gen, required: &[String], optional: &[String]) -> Vacancy {
    let n = g.count(1..=MAX_CANDIDATES);
    let room = (most_skills(g) - required.len()).min(optional.len());
    let mut candidates = Vec::with_capacity(n);
    for name in g.words(&NAME, n) {
        let extra = optional.iter().cycle().skip(g.int(0..=optional.len())).take(g.int(0..=room));
        let mut skills: Vec<String> = required.iter().chain(extra).cloned().collect();
        g.shuffle(&mut skills);
        let (exp, score) = (g.int(0..=MAX_EXP), g.int(0..=MAX_SCORE));
        candidates.push(Candidate { name, exp, score, salary: g.int(1..=2_000_000), skills });
    }
    Vacancy {
        min_exp: 0,
        min_score: 0,
        max_salary: MAX_SALARY,
        required: required.into(),
        candidates,
    }
}

/// A vacancy with at least `least` required skills and room for an optional one, and the latter.
fn requiring(g: &mut Gen, least: usize, words: Words) -> (Vacancy, Vec<String>) {
    let most = most_skills(g);
    let r = if g.chance(50) { g.int(least..=3) } else { g.edgy(least..=most - 1) };
    let mut required = words(g, &SKILL, r + most);
    let optional = required.split_off(r);
    (vacancy(g, &required, &optional), optional)
}

fn everyone_passes(g: &mut Gen, words: Words) -> Vacancy {
    requiring(g, 0, words).0
}

/// Chooses salaries so that all ratings are within `spread` below one value.
fn level(mut vacancy: Vacancy, g: &mut Gen, spread: i64) -> Vacancy {
    let merits: Vec<i64> =
        vacancy.candidates.iter().map(|c| rating(&vacancy, c) + c.salary / 10_000).collect();
    let least = merits.iter().copied().min().unwrap_or(0);
    let top = *g.pick(&[least, least, least, least.min(1), 0, -32_768, -65_535, -98_000]);
    for (candidate, merit) in vacancy.candidates.iter_mut().zip(merits) {
        let any = g.int(0..=9_999);
        let remainder = *g.pick(&[0, 0, 1, 4_999, 5_000, 9_999, 9_999, any]);
        let salary = (merit - top + g.int(0..=spread)) * 10_000 + remainder;
        candidate.salary = salary.max(MIN_SALARY);
    }
    vacancy
}

fn random(g: &mut Gen) -> Vacancy {
    let (mut vacancy, optional) = requiring(g, 0, Gen::words);
    vacancy.min_exp = g.int(0..=MAX_EXP / 4);
    vacancy.min_score = g.int(0..=MAX_SCORE / 4);
    let scale = *g.pick(&[100_000, 2_000_000, MAX_SALARY]);
    vacancy.max_salary = g.int(scale * 3 / 4..=scale);
    for candidate in &mut vacancy.candidates {
        candidate.salary = g.int(MIN_SALARY..=scale);
        while g.chance(20) && !vacancy.required.is_empty() {
            lose_skill(g, candidate, &vacancy.required, &optional);
        }
    }
    vacancy
}

/// Takes a required skill away, and often puts another in its place, so that the count stays.
fn lose_skill(g: &mut Gen, candidate: &mut Candidate, required: &[String], optional: &[String]) {
    let lost = &required[edge_position(g, required.len())];
    let Some(at) = candidate.skills.iter().position(|skill| skill == lost) else { return };
    let other = g.pick(optional);
    if g.chance(70) && !candidate.skills.contains(other) {
        candidate.skills[at].clone_from(other);
    } else {
        candidate.skills.remove(at);
    }
}

/// Everyone passes, at or just inside thresholds that leave room for a miss.
fn barely_passing(g: &mut Gen) -> (Vacancy, Vec<String>) {
    let (mut vacancy, optional) = requiring(g, 1, Gen::words);
    vacancy.min_exp = g.edgy(1..=MAX_EXP);
    vacancy.min_score = g.edgy(1..=MAX_SCORE);
    vacancy.max_salary = g.edgy(MIN_SALARY..=MAX_SALARY - 1);
    for candidate in &mut vacancy.candidates {
        let mut margin = || *g.pick(&[0, 0, 1, 7]);
        candidate.exp = (vacancy.min_exp + margin()).min(MAX_EXP);
        candidate.score = (vacancy.min_score + margin()).min(MAX_SCORE);
        candidate.salary = (vacancy.max_salary - margin()).max(MIN_SALARY);
    }
    (vacancy, optional)
}

fn fail_by_a_hair(g: &mut Gen, vacancy: &mut Vacancy, at: usize, optional: &[String]) {
    let candidate = &mut vacancy.candidates[at];
    match g.int(0..=3) {
        0 => candidate.exp = vacancy.min_exp - 1,
        1 => candidate.score = vacancy.min_score - 1,
        2 => candidate.salary = vacancy.max_salary + 1,
        _ => lose_skill(g, candidate, &vacancy.required, optional),
    }
}

fn thresholds(g: &mut Gen) -> Vacancy {
    let (mut vacancy, optional) = barely_passing(g);
    for at in 0..vacancy.candidates.len() {
        if g.chance(40) {
            fail_by_a_hair(g, &mut vacancy, at, &optional);
        }
    }
    vacancy
}

fn only(g: &mut Gen, one_passes: bool) -> Vacancy {
    let (mut vacancy, optional) = barely_passing(g);
    let n = vacancy.candidates.len();
    let spared = one_passes.then(|| edge_position(g, n));
    for at in (0..n).filter(|&at| Some(at) != spared) {
        fail_by_a_hair(g, &mut vacancy, at, &optional);
    }
    vacancy
}

fn alike_names(g: &mut Gen) -> Vacancy {
    let mut vacancy = everyone_passes(g, Gen::words);
    let mut names = g.alike_words(&NAME, vacancy.candidates.len());
    // Names that a program may take for its own markers.
    let marker = g.pick(&["NO", "CANDIDATES", "None", "null", "nan", "inf"]).to_string();
    if g.chance(20) && !names.contains(&marker) {
        names[0] = marker;
    }
    for (candidate, name) in vacancy.candidates.iter_mut().zip(names) {
        candidate.name = name;
    }
    level(vacancy, g, 0)
}

/// Some candidates lose one required skill each; the ratings of the rest are a point apart.
fn thin_out(g: &mut Gen, mut vacancy: Vacancy, optional: &[String]) -> Vacancy {
    for candidate in &mut vacancy.candidates {
        if g.chance(40) {
            lose_skill(g, candidate, &vacancy.required, optional);
        }
    }
    level(vacancy, g, 1)
}

fn alike_skills(g: &mut Gen) -> Vacancy {
    let (vacancy, optional) = requiring(g, 1, Gen::alike_words);
    thin_out(g, vacancy, &optional)
}

fn missing_skill(g: &mut Gen) -> Vacancy {
    let r = if g.size() == Size::Max || g.chance(50) {
        most_skills(g)
    } else {
        g.int(1..=most_skills(g))
    };
    let mut required = g.words(&SKILL, r + most_skills(g));
    let optional = required.split_off(r);
    let vacancy = vacancy(g, &required, &optional);
    thin_out(g, vacancy, &optional)
}

fn repeated_required(g: &mut Gen) -> Vacancy {
    let (mut vacancy, optional) = requiring(g, 1, Gen::words);
    for _ in 0..g.edgy(1..=most_skills(g) - vacancy.required.len()) {
        vacancy.required.push(g.pick(&vacancy.required).clone());
    }
    g.shuffle(&mut vacancy.required);
    thin_out(g, vacancy, &optional)
}

fn empty_lists(g: &mut Gen) -> Vacancy {
    // Skills that look like numbers let a parser that has lost its place run on.
    const NUMERAL: WordField = WordField::new("skill", "0-9", 2);
    let field = if g.chance(30) { &NUMERAL } else { &SKILL };
    let mut required = g.words(field, 1 + most_skills(g));
    let optional = required.split_off(usize::from(g.chance(30)));
    let mut vacancy = vacancy(g, &required, &optional);
    let (n, percent) = (vacancy.candidates.len(), *g.pick(&[30, 50, 100]));
    for (at, candidate) in vacancy.candidates.iter_mut().enumerate() {
        if g.chance(if at == 0 || at == n - 1 { 70 } else { percent }) {
            candidate.skills.clear();
        }
    }
    level(vacancy, g, 1)
}

fn extremes(g: &mut Gen) -> Vacancy {
    let mut vacancy = everyone_passes(g, Gen::words);
    let mut extreme =
        |least, most| if g.chance(60) { *g.pick(&[least, most]) } else { g.edgy(least..=most) };
    for candidate in &mut vacancy.candidates {
        candidate.exp = extreme(0, MAX_EXP);
        candidate.score = extreme(0, MAX_SCORE);
        candidate.salary = extreme(MIN_SALARY, MAX_SALARY);
    }
    match g.int(0..=5) {
        0 => vacancy.min_exp = MAX_EXP,
        1 => vacancy.min_score = MAX_SCORE,
        2 => vacancy.max_salary = MIN_SALARY,
        _ => {}
    }
    vacancy
}

fn rating_limits(g: &mut Gen) -> Vacancy {
    let skills = g.words(&SKILL, MAX_SKILLS);
    let mut vacancy = vacancy(g, &[], &[]);
    for (at, candidate) in vacancy.candidates.iter_mut().enumerate() {
        let inward = if at < 2 { 0 } else { g.int(0..=2) };
        (candidate.exp, candidate.score, candidate.salary, candidate.skills) = match at % 2 {
            0 => (0, 0, MAX_SALARY - inward * 10_000, Vec::new()),
            _ => (MAX_EXP, MAX_SCORE, MIN_SALARY + inward * 10_000, skills.clone()),
        };
    }
    g.shuffle(&mut vacancy.candidates);
    vacancy
}

/// The orders that make a quicksort or an insertion sort quadratic.
fn ordered(g: &mut Gen) -> Vacancy {
    let mut vacancy = everyone_passes(g, Gen::words);
    if g.chance(50) {
        vacancy = level(vacancy, g, 0);
    }
    let mut candidates: Vec<Candidate> = ranking(&vacancy).into_iter().cloned().collect();
    match g.int(0..=2) {
        0 => {}
        1 => candidates.reverse(),
        _ => {
            let rising = candidates.iter().step_by(2).rev();
            candidates = rising.chain(candidates.iter().skip(1).step_by(2)).cloned().collect();
        }
    }
    Vacancy { candidates, ..vacancy }
}

fn full_width(g: &mut Gen) -> Vacancy {
    let mut required = g.longest_words(&SKILL, 2 * MAX_SKILLS);
    let optional = required.split_off(*g.pick(&[1, MAX_SKILLS / 2, MAX_SKILLS - 1, MAX_SKILLS]));
    let mut vacancy = vacancy(g, &required, &[]);
    let names = g.longest_words(&NAME, vacancy.candidates.len());
    for (candidate, name) in vacancy.candidates.iter_mut().zip(names) {
        candidate.name = name;
        candidate.salary = g.int(MAX_SALARY - 20_000_000..=MAX_SALARY);
        let extra = optional.iter().cycle().skip(g.int(0..=optional.len()));
        candidate.skills.extend(extra.take(MAX_SKILLS - required.len()).cloned());
        g.shuffle(&mut candidate.skills);
    }
    vacancy
}

/// More distinct skills than a bit mask, a small table or a 32-bit hash can tell apart.
fn many_skills(g: &mut Gen) -> Vacancy {
    let r = g.int(1..=3);
    let mut vacancy = vacancy(g, &[], &[]);
    let room = most_skills(g) - r;
    let mut fresh = g.words(&SKILL, r + 1 + vacancy.candidates.len() * room).into_iter();
    vacancy.required = fresh.by_ref().take(r).collect();
    let spare: Vec<String> = fresh.by_ref().take(1).collect();
    for candidate in &mut vacancy.candidates {
        let own = fresh.by_ref().take(g.int(room / 2..=room));
        candidate.skills = own.chain(vacancy.required.iter().cloned()).collect();
        g.shuffle(&mut candidate.skills);
    }
    thin_out(g, vacancy, &spare)
}
