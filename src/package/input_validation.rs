//! A package's input validators as one. An input is valid if it could be a test of some group.

use std::sync::Arc;

use super::programs::short_name;
use super::test_data::{PackageTest, TestSettings, Tests};
use crate::load::Helper;
use crate::problem::{Provenance, Stop, Validator};

/// So many of the first tests show whether a validator works here.
const TRIED_TESTS: usize = 3;

pub(super) struct InputValidation {
    pub(super) validators: Vec<Arc<Helper>>,
    pub(super) tests: Arc<Tests>,
}

fn objection_of(
    validator: &Helper,
    settings: &TestSettings,
    input: &[u8],
    provenance: Provenance,
) -> Result<Option<String>, Stop> {
    // A checktestdata file takes no arguments.
    let takes_arguments = validator.program.path().is_some();
    let arguments = takes_arguments.then(|| settings.input.of(&short_name(&validator.program)));
    validator.objection_with(&arguments.unwrap_or_default(), input, provenance)
}

impl InputValidation {
    fn objection_under(
        &self,
        settings: &TestSettings,
        input: &[u8],
        provenance: Provenance,
    ) -> Result<Option<String>, Stop> {
        self.validators
            .iter()
            .find_map(|it| objection_of(it, settings, input, provenance).transpose())
            .transpose()
    }

    /// Whether the input is valid with the arguments of that test.
    pub(super) fn accepts_beside(&self, test: &PackageTest, input: &str) -> Result<bool, Stop> {
        Ok(self
            .objection_under(
                &self.tests.settings[test.settings],
                input.as_bytes(),
                Provenance::Learned,
            )?
            .is_none())
    }

    /// A test's own, or else those of the first group that would take the input.
    pub(super) fn settings_for(&self, input: &[u8]) -> Result<&TestSettings, Stop> {
        if let Some((_, own)) = self.tests.with_input(input) {
            return Ok(own);
        }
        for settings in
            self.tests.settings.iter().filter(|_| !self.tests.are_alike(|it| &it.output))
        {
            if self.objection_under(settings, input, Provenance::Learned)?.is_none() {
                return Ok(settings);
            }
        }
        Ok(&self.tests.settings[0])
    }

    /// Builds the validators, and sees that each can say yes. One that rejects every test is broken here.
    pub(super) fn require_working(&self) -> Result<(), Stop> {
        for validator in &self.validators {
            validator.prepare()?;
            let mut objections = Vec::new();
            for test in self.tests.all.iter().take(TRIED_TESTS) {
                let input = test.example.input.read()?.into_bytes();
                objections.push(objection_of(
                    validator,
                    self.settings_for(&input)?,
                    &input,
                    Provenance::Learned,
                )?);
            }
            if let Some(Some(why)) =
                objections.first().filter(|_| objections.iter().all(Option::is_some))
            {
                return Err(Stop::Broken(format!(
                    "{} does not work here: of the package's first test, {why}",
                    validator.title
                )));
            }
        }
        Ok(())
    }
}

impl Validator for InputValidation {
    fn objection(&self, input: &[u8], provenance: Provenance) -> Result<Option<String>, Stop> {
        if let Some((_, own)) = self.tests.with_input(input) {
            return self.objection_under(own, input, provenance);
        }
        let mut first = None;
        for settings in &self.tests.settings {
            let Some(why) = self.objection_under(settings, input, provenance)? else {
                return Ok(None);
            };
            first.get_or_insert(why);
        }
        Ok(first)
    }
}
