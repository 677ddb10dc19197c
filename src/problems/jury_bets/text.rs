//! Bets from text, and back.

use std::fmt;

use super::*;
use crate::input::Distinct;

pub(super) fn parse(input: &mut Reader<'_>) -> Result<Bets, InputError> {
    let mut line = input.line("N S M K", 4)?;
    let n = line.count("N", 1..=MAX_COUNT, MAX_ORDINARY_COUNT)?;
    let stake = line.int("S", 1..=MAX_STAKE)?;
    let m = line.count("M", 1..=MAX_COUNT, MAX_ORDINARY_COUNT)?;
    let problems = line.count("K", 1..=MAX_COUNT, MAX_ORDINARY_COUNT)?;

    let mut names = Distinct::default();
    let jurors = input.records("juror", n, |input| {
        let mut line = input.line("a name and K forecasts", 1 + problems)?;
        let name = line.distinct(&NAME, &mut names)?;
        Ok(Juror { name, forecast: line.rest(|line| line.int("forecast", 0..=m as u32))? })
    })?;

    let mut names = Distinct::default();
    let teams = input.records("team", m, |input| {
        let mut line = input.line("a name and K results", 1 + problems)?;
        let name = line.distinct(&NAME, &mut names)?;
        Ok(Team { name, solved: line.rest(|line| Ok(line.one_of("result", &["+", "-"])? == "+"))? })
    })?;
    Ok(Bets { stake, problems, jurors, teams })
}

impl fmt::Display for Bets {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stake, problems, jurors, teams } = self;
        writeln!(out, "{} {stake} {} {problems}", jurors.len(), teams.len())?;
        for Juror { name, forecast } in jurors {
            write!(out, "{name}")?;
            forecast.iter().try_for_each(|count| write!(out, " {count}"))?;
            writeln!(out)?;
        }
        for Team { name, solved } in teams {
            let results: String = solved.iter().map(|&is| if is { " +" } else { " -" }).collect();
            writeln!(out, "{name}{results}")?;
        }
        Ok(())
    }
}
