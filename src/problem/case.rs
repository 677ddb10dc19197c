//! One input, which travels with its text and with what reading it has shown.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::quality::FixedState;

use super::{EditId, Error, Phase};

/// An input that its problem's format accepts. A copy costs nothing.
#[derive(Clone)]
pub(crate) struct Case(Arc<Contents>);

struct Contents {
    text: String,
    fingerprint: Fingerprint,
    provenance: Provenance,
    structure: Box<dyn Structure>,
    objection: OnceLock<Option<String>>,
}

/// A hash of a text, long enough to stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint([u64; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Provenance {
    /// The user gave it, or wrote the rules that accept it.
    Stated,
    /// It was made under rules that were only learned.
    Learned,
}

/// What a format knows of one case beyond its text. Each method gets that case.
pub(crate) trait Structure: Send + Sync {
    fn reach(&self, case: &Case) -> Result<Reach, Error>;

    /// The input that a transform made it from, if one did.
    fn draft(&self) -> Option<&Case> {
        None
    }

    fn scale(&self, case: &Case) -> Scale {
        Scale::of(case.text())
    }

    /// The greatest size that it has in each of its format's dimensions.
    fn extents(&self) -> Vec<i128> {
        Vec::new()
    }

    /// Which category it falls into, under each of the ways in which its format tells cases apart.
    fn categories(&self) -> Vec<u8> {
        Vec::new()
    }

    fn explain(&self, _case: &Case) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// The phase of each edit that can be made to it.
    fn edits(&self) -> Vec<Phase> {
        Vec::new()
    }

    /// How many things an edit can be applied to.
    fn edit_len(&self, _case: &Case, _edit: EditId) -> usize {
        0
    }

    /// The case after an edit, if that gives another that the format accepts.
    fn edited(&self, _case: &Case, _edit: EditId, _range: Range<usize>) -> Option<Case> {
        None
    }
}

impl Case {
    pub(crate) fn new(
        text: String,
        provenance: Provenance,
        structure: impl Structure + 'static,
    ) -> Self {
        let (fingerprint, structure) = (Fingerprint::of(&text), Box::new(structure));
        Self(Arc::new(Contents {
            text,
            fingerprint,
            provenance,
            structure,
            objection: OnceLock::new(),
        }))
    }

    /// A text that is known to be valid, and that nothing will edit.
    #[cfg(feature = "cli")]
    pub(crate) fn of_valid_text(text: String) -> Self {
        struct Unread;
        impl Structure for Unread {
            fn reach(&self, _: &Case) -> Result<Reach, Error> {
                Ok(Reach::Unknown)
            }
        }
        Self::new(text, Provenance::Stated, Unread).into_validated(Provenance::Stated)
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.0.text.as_bytes()
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint
    }

    pub(crate) fn provenance(&self) -> Provenance {
        self.0.provenance
    }

    pub(crate) fn structure(&self) -> &dyn Structure {
        &*self.0.structure
    }

    /// What its edits and mutations apply to: its draft, or else itself.
    pub(crate) fn draft(&self) -> &Self {
        self.structure().draft().unwrap_or(self)
    }

    pub(crate) fn reach(&self) -> Result<Reach, Error> {
        self.structure().reach(self)
    }

    pub(crate) fn scale(&self) -> Scale {
        self.structure().scale(self)
    }

    pub(crate) fn explain(&self) -> Result<Option<String>, Error> {
        self.structure().explain(self)
    }

    /// A case that has just been read back, with what was known of it when it was put away.
    pub(crate) fn into_validated(mut self, provenance: Provenance) -> Self {
        if let Some(contents) = Arc::get_mut(&mut self.0) {
            (contents.provenance, contents.objection) = (provenance, None.into());
        }
        self
    }

    /// What the validators have against it, once they have been asked.
    pub(super) fn objection(&self) -> &OnceLock<Option<String>> {
        &self.0.objection
    }
}

impl Fingerprint {
    pub(crate) fn of(text: &str) -> Self {
        Self([1, 2].map(|seed| FixedState::with_seed(seed).hash_one(text)))
    }
}

/// Whether the reference can answer a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// It must.
    Within,
    /// The user says that it can, so it is waited for.
    Stated,
    /// It may be too slow, or run out of stack or memory. Only trying tells.
    Unknown,
    /// It must not be asked, for it may answer wrongly.
    Beyond,
}

/// The two things that a slow solution's time most often grows with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scale {
    /// The most values or letters that one field has within one test.
    pub(crate) records: f64,
    /// The size of the largest number.
    pub(crate) magnitude: f64,
}

impl Scale {
    /// For a text whose format is not known here.
    pub(crate) fn of(input: &str) -> Self {
        let size = |token: &str| token.parse::<i64>().ok().map(|number| number.unsigned_abs());
        let tokens = || input.split_ascii_whitespace();
        let records: usize = tokens().map(|it| size(it).map_or(it.len(), |_| 1)).sum();
        Self {
            records: records as f64,
            magnitude: tokens().filter_map(size).max().unwrap_or(0) as f64,
        }
    }
}
