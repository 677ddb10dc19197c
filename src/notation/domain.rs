//! What kind of value a field holds, and how it is spelled.

use super::interval::Interval;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Domain {
    Integer,
    /// Kept as an integer, with the point left out. With `is_padded`, all the digits are written.
    Decimal {
        digits: u32,
        is_padded: bool,
    },
    /// The alphabet, in byte order.
    Word(Vec<u8>),
    Set(Set),
}

/// Integers and words. The words are kept as the integers that follow the greatest real one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Set {
    /// Rising and apart, the words' codes too.
    pub(crate) ranges: Vec<Interval>,
    pub(crate) words: Vec<String>,
    pub(crate) first_word: i128,
}

impl Set {
    pub(crate) fn new(mut numbers: Vec<Interval>, words: Vec<String>) -> Self {
        let first_word = numbers.iter().map(|range| range.hi + 1).max().unwrap_or(0);
        numbers.push(Interval::new(first_word, first_word + words.len() as i128 - 1));
        numbers.sort_by_key(|range| range.lo);
        let mut ranges: Vec<Interval> = Vec::new();
        for range in numbers.into_iter().filter(|range| !range.is_empty()) {
            match ranges.last_mut() {
                Some(last) if range.lo <= last.hi + 1 => last.hi = last.hi.max(range.hi),
                _ => ranges.push(range),
            }
        }
        Self { ranges, words, first_word }
    }

    pub(crate) fn hull(&self) -> Interval {
        Interval::new(self.ranges[0].lo, self.ranges[self.ranges.len() - 1].hi)
    }

    pub(crate) fn contains(&self, value: i128) -> bool {
        self.ranges.iter().any(|range| range.contains(value))
    }

    pub(crate) fn has_numbers(&self) -> bool {
        self.ranges[0].lo < self.first_word
    }

    pub(crate) fn code(&self, word: &str) -> Option<i128> {
        Some(self.first_word + self.words.iter().position(|own| own == word)? as i128)
    }

    pub(crate) fn word(&self, code: i128) -> Option<&str> {
        Some(self.words.get(usize::try_from(code - self.first_word).ok()?)?)
    }

    /// As a description writes it.
    pub(crate) fn spelling(&self) -> String {
        let numbers = self.ranges.iter().map(|it| it.meet(Interval::at_most(self.first_word - 1)));
        let numbers =
            numbers.filter(|it| !it.is_empty()).map(|Interval { lo, hi }| match hi - lo {
                0 => lo.to_string(),
                1 => format!("{lo}, {hi}"),
                _ => format!("{lo}..{hi}"),
            });
        let members: Vec<_> = numbers.chain(self.words.iter().map(|it| in_quotes(it))).collect();
        format!("{{{}}}", members.join(", "))
    }
}

pub(crate) fn in_quotes(word: &str) -> String {
    if word.contains('\'') { format!("\"{word}\"") } else { format!("'{word}'") }
}

/// Letters in byte order, as a description writes them.
pub(crate) fn alphabet_spelling(letters: &[u8]) -> String {
    let mut inside = String::new();
    for run in letters
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
    {
        if let [first, _, _, .., last] = run {
            inside.extend([*first, b'-', *last].map(char::from));
            continue;
        }
        for &letter in run {
            inside.extend(b"\\]^-,".contains(&letter).then_some('\\'));
            inside.push(letter.into());
        }
    }
    format!("[{inside}]")
}

impl Domain {
    pub(crate) fn letters(&self) -> Option<&[u8]> {
        if let Self::Word(letters) = self { Some(letters) } else { None }
    }

    /// Whether a word of it is the rest of its line.
    pub(crate) fn has_space(&self) -> bool {
        self.letters().is_some_and(|letters| letters[0] == b' ')
    }

    /// Whether its values can be computed with.
    pub(crate) fn is_numeric(&self) -> bool {
        match self {
            Self::Integer | Self::Decimal { .. } => true,
            Self::Word(_) => false,
            Self::Set(set) => set.words.is_empty(),
        }
    }

    /// What the number 1 is kept as.
    pub(crate) fn unit(&self) -> i128 {
        if let Self::Decimal { digits, .. } = self { 10_i128.pow(*digits) } else { 1 }
    }

    /// The longest spelling of a value in `range`.
    pub(crate) fn width(&self, range: Interval) -> i128 {
        let words = if let Self::Set(set) = self { &set.words[..] } else { &[] };
        let ends =
            [range.lo, range.lo + 1, range.hi - 1, range.hi].map(|it| self.spelling(it).len());
        ends.into_iter().chain(words.iter().map(String::len)).max().unwrap_or(1) as i128
    }

    pub(crate) fn spelling(&self, value: i128) -> String {
        let mut text = Vec::new();
        self.write(value, &mut text);
        text.into_iter().map(char::from).collect()
    }

    /// For a word this writes its length.
    #[inline]
    pub(crate) fn write(&self, value: i128, out: &mut Vec<u8>) {
        match self {
            Self::Set(set) if value >= set.first_word && set.word(value).is_some() => {
                out.extend_from_slice(set.word(value).unwrap_or_default().as_bytes());
            }
            Self::Decimal { digits: digits @ 1.., is_padded } => {
                let (unit, size) = (self.unit(), value.abs());
                out.extend((value < 0).then_some(b'-'));
                write_integer(size / unit, out);
                // The leading 1 keeps the zeros after the point, and then makes way for it.
                let point = out.len();
                write_integer(unit + size % unit, out);
                out[point] = b'.';
                debug_assert_eq!(out.len() - point, *digits as usize + 1);
                while !is_padded && out.len() > point && matches!(out.last(), Some(b'0' | b'.')) {
                    out.pop();
                }
            }
            _ => write_integer(value, out),
        }
    }
}

#[inline]
fn write_integer(value: i128, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    match i64::try_from(value) {
        Ok(digit @ 0..=9) => out.push(b'0' + digit as u8),
        Ok(value) => out.extend_from_slice(digits.format(value).as_bytes()),
        Err(_) => out.extend_from_slice(digits.format(value).as_bytes()),
    }
}

/// For a number that may be a power which has lost its exponent in a browser's copy: that power, and
/// a sum that says the number itself.
pub(crate) fn lost_power(value: i128) -> Option<(String, String)> {
    let (base, round) = match value {
        103..=109 => (10, 100),
        1010..=1018 => (10, 1000),
        230 | 231 => (2, 200),
        _ => return None,
    };
    Some((format!("{base}^{}", value - round), format!("{round}+{}", value - round)))
}

/// An integer as a description may write it.
pub(crate) fn integer_spelling(value: i128) -> String {
    match lost_power(value.abs()) {
        Some((_, sum)) if value < 0 => format!("-{}", sum.replace('+', "-")),
        Some((_, sum)) => sum,
        None => value.to_string(),
    }
}
