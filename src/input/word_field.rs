//! The rule for a field that holds a word, stated once for parser, generators and shrinker.

use super::{Mode, quoted};

/// A named word of bounded length over an alphabet.
///
/// An alphabet is written like the inside of a regular expression's class, in ASCII.
///
/// ```
/// use twincheck::WordField;
///
/// const CITY: WordField = WordField::new("city", "a-z", 20).ordinary_any();
/// const TAG: WordField = WordField::new("tag", "a-z0-9", 8).ordinary("a-z0-9_-");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WordField {
    name: &'static str,
    max_len: usize,
    exact: Alphabet,
    /// `None` admits every character that is neither white space nor a control.
    ordinary: Option<Alphabet>,
}

impl WordField {
    /// A word of 1 to `max_len` characters of `alphabet`.
    ///
    /// # Panics
    /// If no word fits, or the alphabet is not printable ASCII. In a `const`, that is at compile time.
    pub const fn new(name: &'static str, alphabet: &'static str, max_len: usize) -> Self {
        assert!(max_len > 0, "a word has at least one character");
        let exact = Alphabet::new(alphabet);
        Self { name, max_len, exact, ordinary: Some(exact) }
    }

    /// Lets ordinary input, which `solve` reads, use a wider alphabet.
    #[must_use]
    pub const fn ordinary(mut self, alphabet: &'static str) -> Self {
        self.ordinary = Some(Alphabet::new(alphabet));
        self
    }

    /// Lets ordinary input use any character that is neither white space nor a control.
    #[must_use]
    pub const fn ordinary_any(mut self) -> Self {
        self.ordinary = None;
        self
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn max_len(&self) -> usize {
        self.max_len
    }

    /// The statement's alphabet, in byte order.
    pub(crate) fn letters(&self) -> &[u8] {
        &self.exact.letters[..self.exact.members.count_ones() as usize]
    }

    /// The broken rule, if `word` has one.
    pub(super) fn check(&self, word: &str, mode: Mode) -> Result<(), String> {
        let Self { name, max_len, .. } = self;
        let alphabet = match mode {
            Mode::Ordinary => self.ordinary.as_ref(),
            Mode::Exact | Mode::Respelled => Some(&self.exact),
        };
        let admits = |c: char| match alphabet {
            Some(alphabet) => alphabet.contains(c),
            None => !c.is_whitespace() && !c.is_control(),
        };
        if let Some(stranger) = word.chars().find(|&c| !admits(c)) {
            let rule = match alphabet {
                Some(Alphabet { spelling, .. }) => format!("of [{spelling}]"),
                None => "with no white space or control characters".to_owned(),
            };
            let cause = if admits(stranger.to_ascii_lowercase()) {
                format!("; every {name} is lower-case")
            } else {
                String::new()
            };
            return Err(format!("expected {name} {rule}, found {}{cause}", quoted(word)));
        }
        let len = word.chars().count();
        if len > *max_len {
            let word = quoted(word);
            return Err(format!(
                "expected {name} of 1 to {max_len} characters, found {len}: {word}"
            ));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
struct Alphabet {
    spelling: &'static str,
    /// One bit for each ASCII code.
    members: u128,
    /// The members in order, then zeros.
    letters: [u8; 128],
}

impl Alphabet {
    const fn new(spelling: &'static str) -> Self {
        let mut members = 0_u128;
        let mut rest = spelling.as_bytes();
        while let [first, b'-', last, tail @ ..] | [first @ last, tail @ ..] = rest {
            assert!(
                first.is_ascii_graphic() && last.is_ascii_graphic() && *first <= *last,
                "an alphabet holds printable ASCII characters and rising ranges of them"
            );
            members |= (2 << *last) - (1 << *first);
            rest = tail;
        }
        assert!(members != 0, "an alphabet has at least one character");

        let (mut letters, mut unlisted) = ([0; 128], members);
        while unlisted != 0 {
            letters[(members ^ unlisted).count_ones() as usize] = unlisted.trailing_zeros() as u8;
            unlisted &= unlisted - 1;
        }
        Self { spelling, members, letters }
    }

    fn contains(&self, character: char) -> bool {
        character.is_ascii() && self.members >> u32::from(character) & 1 == 1
    }
}
