//! A checked description, and what needs no drawing: reading, writing and measuring a case.

use super::build::Constraints;
use super::data::{self, Data};
use super::model::{Model, ROOT};
use super::read;
use super::roles::Roles;
use crate::input::{InputError, Mode, with_text};
use crate::problem::Scale;

/// A checked description, which at least one input meets.
#[derive(Debug)]
pub(crate) struct Format {
    pub(crate) model: Model,
    pub(super) constraints: Constraints,
    pub(super) roles: Roles,
    /// An input that meets it. Only while it is looked for is there none.
    pub(super) witness: Option<Drawn>,
    pub(crate) dictionary: Dictionary,
}

/// A case, and its input, which has been read back as exact.
#[derive(Clone, Debug)]
pub(crate) struct Drawn {
    pub(crate) data: Data,
    pub(crate) input: String,
    /// It is a max-size case that stops below the limits, for their input would be too large.
    pub(crate) is_cut: bool,
}

/// Literals from the programs' sources, which are often the values that matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dictionary {
    pub(crate) numbers: Vec<i128>,
    pub(crate) words: Vec<String>,
}

impl Format {
    pub(crate) fn read(&self, input: &[u8], mode: Mode) -> Result<Data, InputError> {
        with_text(input, mode, |text| read::read(&self.model, text, mode))
    }

    /// As `read` of exact input, in little memory.
    pub(crate) fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        with_text(input, Mode::Exact, |text| read::read_narrow(&self.model, text).map(drop))
    }

    /// Whether a file is several tests.
    pub(crate) fn has_tests(&self) -> bool {
        self.model.test != ROOT
    }

    pub(crate) fn write(&self, data: &Data) -> String {
        data.write(&self.model)
    }

    /// What a slow solution's time is likely to grow with.
    pub(crate) fn scale(&self, data: &Data) -> Scale {
        let model = &self.model;
        let cells = |test: usize| {
            let of = |var: usize| {
                let (scope, column) = (model.vars[var].scope, &data.columns[var]);
                let rows = if model.encloses(model.test, scope) {
                    data.within(model, scope, model.test, test)
                } else {
                    0..column.values.len()
                };
                if column.letters.is_empty() { rows.len() } else { column.letter_span(rows).len() }
            };
            model.fields().map(of).max().unwrap_or(0)
        };
        let sizes = model.fields().flat_map(|var| {
            let unit = model.vars[var].domain.unit();
            let values = data.columns[var].values.iter().filter(|&&value| value != data::ABSENT);
            values.map(|value| value.abs()).max().map(|most| most / unit)
        });
        let records = (0..data.row_count(model.test)).map(cells).max().unwrap_or(0);
        Scale { records: records as f64, magnitude: sizes.max().unwrap_or(0) as f64 }
    }
}
