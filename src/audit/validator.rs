//! Is the validator lax? It is held against the description, on inputs that break one rule each.

use super::Audit;
use super::findings::{Example, Findings, Subject};
use super::pool::Candidate;
use crate::notation::{Format, Strategy, damaged_layouts};
use crate::parallel::map_all;
use crate::problem::{Gen, Provenance, Size, Stop};

/// So many valid inputs show whether it checks more than the description says.
const VALID_INPUTS: u64 = 30;

pub(super) fn check(
    audit: &Audit<'_>,
    pool: &[Candidate],
    findings: &mut Findings,
) -> Result<(), Stop> {
    let problem = &audit.loaded.problem;
    let described = match audit.loaded.written_description() {
        _ if problem.validators.is_empty() => return Ok(()),
        Some(described) => described,
        None => {
            findings.notes.push(
                "the validator was not checked, since no .twin file describes its inputs"
                    .to_owned(),
            );
            return Ok(());
        }
    };
    // Such an input may be far from what it expects, so a crash only means no.
    let accepts = |input: &str| {
        Ok::<_, Stop>(problem.objection_to(input.as_bytes(), Provenance::Learned)?.is_none())
    };
    let breaches = described.description.breaches(&described.format);
    let accepted = map_all(&breaches, audit.jobs, |breach| {
        audit.advance(breaches.len())?;
        breach
            .inputs
            .iter()
            .find_map(|it| accepts(&it.0).map(|is_lax| is_lax.then(|| it.clone())).transpose())
            .transpose()
    })?;
    let mut accepted = Vec::from_iter(accepted.into_iter().flatten());

    // A `validator` beside a description may check just the guarantee that the description cannot say.
    let stricter = valid_inputs(&described.format)
        .find_map(|it| accepts(&it).map(|is| (!is).then_some(it)).transpose())
        .transpose()?;
    if stricter.is_some() && audit.package.is_none() && 2 * accepted.len() > breaches.len() {
        findings.notes.push("the validator adds a rule to the description, and checks few of its own; `suite` exports both".to_owned());
        return Ok(());
    }
    accepted.dedup_by(|a, b| a.1 == b.1);
    for (input, why) in accepted {
        let message =
            format!("the validator accepts an input that the description does not: {why}");
        findings.add_fault(
            Subject::Validator,
            message,
            Some(Example { input, ..Example::default() }),
        );
    }

    let valid = pool
        .iter()
        .map(|it| it.case.text())
        .find(|it| it.contains(' '))
        .or(pool.first().map(|it| it.case.text()));
    let mut faults = Vec::new();
    for (input, fault) in valid.map(damaged_layouts).unwrap_or_default() {
        faults.extend(
            (described.format.validate(input.as_bytes()).is_err() && accepts(&input)?)
                .then_some(fault),
        );
    }
    findings.notes.extend(
        (!faults.is_empty())
            .then(|| format!("the validator accepts an input with {}", faults.join(", or "))),
    );
    Ok(())
}

fn valid_inputs(format: &Format) -> impl Iterator<Item = String> {
    (0..VALID_INPUTS).map(|seed| {
        format.draw(Strategy::Swarm, &mut Gen::new(Size::ALL[seed as usize % 2], seed, &[])).input
    })
}
