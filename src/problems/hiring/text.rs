//! A vacancy from text, and back.

use std::fmt;

use super::*;
use crate::input::Distinct;

pub(super) fn parse(input: &mut Reader<'_>) -> Result<Vacancy, InputError> {
    let mut line = input.line("min_exp min_score max_salary r", 4)?;
    let min_exp = line.int("min_exp", i64::MIN..=i64::MAX)?;
    let min_score = line.int("min_score", i64::MIN..=i64::MAX)?;
    let max_salary = line.int("max_salary", i64::MIN..=i64::MAX)?;
    let r = line.int("r", 0..=MAX_SKILLS)?;
    let required = input.line("r required skills", r)?.rest(|line| line.word(&SKILL))?;

    let n = input.line("n", 1)?.count("n", 1..=MAX_CANDIDATES, MAX_ORDINARY_CANDIDATES)?;
    let mut names = Distinct::default();
    let candidates = input.records("candidate", n, |input| {
        let mut line = input.line("name exp score salary s", 5)?;
        let name = line.distinct(&NAME, &mut names)?;
        let exp = line.int("exp", 0..=MAX_EXP)?;
        let score = line.int("score", 0..=MAX_SCORE)?;
        let salary = line.int("salary", MIN_SALARY..=MAX_SALARY)?;
        let s = line.int("s", 0..=MAX_SKILLS)?;
        let mut held = Distinct::default();
        let skills = input.line("s skills", s)?.rest(|line| line.distinct(&SKILL, &mut held))?;
        Ok(Candidate { name, exp, score, salary, skills })
    })?;
    Ok(Vacancy { min_exp, min_score, max_salary, required, candidates })
}

impl fmt::Display for Vacancy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min_exp, min_score, max_salary, required, candidates } = self;
        writeln!(out, "{min_exp} {min_score} {max_salary} {}", required.len())?;
        writeln!(out, "{}", required.join(" "))?;
        writeln!(out, "{}", candidates.len())?;
        for Candidate { name, exp, score, salary, skills } in candidates {
            writeln!(out, "{name} {exp} {score} {salary} {}", skills.len())?;
            writeln!(out, "{}", skills.join(" "))?;
        }
        Ok(())
    }
}
