//! The values that one sentence names: "two integers u and v", or "n integers a_1, …, a_n".

use super::formula::{Symbol, Token, has_relation, is_index, symbol, tokens};
use super::layout::{Layout, Run};
use super::pattern::{formulas, pattern};
use super::text::number;

const ADJECTIVES: &str = r"(?:(?:(?:single[ -])?space[ -]separated|positive|non-?negative|non-?zero|distinct|different|pairwise|unique|natural|integer|non-?empty|binary|lower-?case|upper-?case|small|capital|english|latin|even|odd|prime|decimal|more|other|single),? )*";
const NOUNS: &str = r"(integers?|numbers?|values?|tokens|elements|strings?|words?|characters?|letters?|symbols?|digits|permutation|sequence|array|matrix)\b";
const COUNT: &str = r"(<f>|\b(?:an?|one|single|two|three|four|five|six|seven|eight|nine)\b)";

/// The fields that a sentence names, before they are declared.
pub(super) struct Values {
    pub(super) symbols: Vec<Symbol>,
    /// The repetition of the last of them within the line, and the place of its subscript.
    pub(super) columns: Option<(Run, Option<usize>)>,
    pub(super) is_joined: bool,
    pub(super) is_unnamed: bool,
    /// The sentence without their names and their count.
    pub(super) rest: String,
}

/// The names of a formula that is only a list of them, and where they are an array, its last element.
pub(super) fn names(formula: &str) -> Option<(Vec<Symbol>, Option<Symbol>)> {
    let formula = formula.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(formula);
    let (mut symbols, mut dots) = (Vec::new(), None);
    for token in tokens(formula) {
        match token {
            Token::Symbol(symbol) => symbols.push(symbol),
            Token::Sign('…') => dots = Some(symbols.len()),
            Token::Sign(' ' | ',') => {}
            _ => return None,
        }
    }
    // `a_{i1}, …, a_{im}`
    if dots.is_some()
        && symbols.iter().all(
            |it| matches!(&it.subscripts[..], [only] if only.len() == 2 && only.starts_with('i')),
        )
    {
        symbols = symbols.into_iter().map(Symbol::with_pair_split).collect();
    }
    let Some(dots) = dots else { return Some((symbols, None)).filter(|it| !it.0.is_empty()) };
    let last = symbols.last().filter(|_| symbols.len() > dots)?.clone();
    let first = symbols.iter().position(|it| it.differs_at(&last).is_some())?;
    symbols[first..]
        .iter()
        .all(|it| it.base == last.base)
        .then(|| (symbols[..=first].to_vec(), Some(last)))
}

impl Values {
    /// What follows the verb of a sentence that declares fields.
    pub(super) fn read(layout: &Layout, text: &str) -> Option<Self> {
        let text = &*pattern!("^ (?:an? )?line (<f>)").replace(text, " string $1");
        let phrase = pattern!(
            r"^:? (?:(?:exactly|only|just|the|be|an|pairs of|(?:a|a single|one) (?:non-empty )?line (?:with|containing|of|(?:that|which) contains)|(?:an?|the) (?:[\w-]+ )?(?:list|sequence|array) of|a pair of|a) )*?(?:",
            COUNT,
            " )?",
            ADJECTIVES,
            NOUNS,
            "(?: numbers?\\b)?"
        );
        let found = phrase.captures(text).filter(|it| {
            !pattern!("^ of (?:<f>|the|[a-z]+s\\b|test)").is_match(&text[it[0].len()..])
                || !it[2].starts_with("number")
        });
        let noun = found.as_ref().map_or(String::new(), |it| it[2].to_lowercase());
        let written_count = found.as_ref().and_then(|it| it.get(1)).map(|it| number(it.as_str()));
        let count = match &written_count {
            Some(count) => Some(layout.count(count)?),
            None => None,
        };
        let (before, mut rest) = text.split_at(found.as_ref().map_or(0, |it| it[0].len()));
        let is_word = pattern!("^(string|word|character|letter|symbol|digit)").is_match(&noun);
        let mut wanted = count.as_ref().and_then(|it| it.parse::<usize>().ok());

        let (mut symbols, mut last, mut kept) = (Vec::<Symbol>::new(), None, String::new());
        while let Some(next) = pattern!(r"<F>(?:,? ?(?:⟦…⟧|\.\.\.|…),? ?<F>)?")
            .captures(rest)
            .filter(|_| last.is_none())
        {
            let (range, between) = (next.get(0)?.range(), &rest[..next.get(0)?.start()]);
            let formula = next
                .get(2)
                .map_or(next[1].to_owned(), |it| format!("{}, …, {}", &next[1], it.as_str()));
            let is_adjacent =
                pattern!(r"^[\s,:;()—–-]*(and|and (an? )?(integer|string|number))?[\s,(]*$")
                    .is_match(between)
                    && (!symbols.is_empty() || kept.is_empty());
            let is_direct = is_adjacent && !(symbols.is_empty() && found.is_none());
            let is_new = |it: &Symbol| {
                layout.meant_by(it).is_empty()
                    && !symbols.contains(it)
                    && !(is_index(&it.base) && it.subscripts.is_empty() && it.base != "k")
            };
            // "an integer n and an integer k"
            let adds_one = is_adjacent
                && !symbols.is_empty()
                && pattern!("and an? ").is_match(between)
                && wanted == Some(symbols.len());
            wanted = wanted.map(|it| it + usize::from(adds_one));
            let lacks_names = wanted.map_or(symbols.is_empty(), |it| symbols.len() < it);
            let is_ordinal = pattern!("^ ?-?(th|st|nd)\\b").is_match(&rest[range.end..]);
            let listed = names(&formula).filter(|(own, _)| {
                let is_fresh = own.iter().all(|it| {
                    is_new(it)
                        || (is_direct && !symbols.contains(it) && !between.contains(['—', '–']))
                });
                !is_ordinal
                    && (is_adjacent || !is_word || !between.contains(','))
                    && is_fresh
                    && (lacks_names
                        || (is_adjacent && wanted.is_none() && !between.contains(['—', '–']))
                        || own.len() == 1 && is_adjacent && next.get(2).is_some())
            });
            // "the elements of a: a_1, …, a_n"
            let spells_out = |(own, last): &(Vec<Symbol>, Option<Symbol>)| {
                last.is_some()
                    && matches!(&symbols[..], [only] if only.base == own[0].base && only.subscripts.is_empty())
            };
            let listed = listed.or_else(|| names(&formula).filter(spells_out));
            kept += between;
            match listed {
                Some((own, own_last)) => {
                    last = own_last;
                    symbols.extend(own);
                }
                None => kept += &rest[range.clone()],
            }
            rest = &rest[range.end..];
        }
        // `a_1`, `a_2`, `…`, `a_n` may each have been a formula of its own.
        if let Some(last) = &last {
            symbols.truncate(symbols.iter().position(|it| it.differs_at(last).is_some())? + 1);
            symbols.retain(|it| it.base != last.base || !it.subscripts.is_empty());
        }
        kept += rest;
        let is_unnamed = symbols.is_empty() && !formulas(&kept).any(has_relation);
        if symbols.is_empty() {
            let is_told = count.is_some()
                || is_word
                || formulas(&kept).any(has_relation)
                || pattern!("^ of (length )?<f>").is_match(&kept);
            symbols = Self::unnamed(layout, &kept, &noun, wanted.unwrap_or(1), is_word)
                .filter(|_| is_told)?;
        }
        if found.is_none() && pattern!("^ *(<f>)? ?(lines?|rows)").is_match(text) {
            return None;
        }

        let length = pattern!(r"^[ ,]*of (?:length|size) <F>|^[ ,]*(?:consisting )?of <F> (?:integers|numbers|elements)").captures(&kept).filter(|_| !is_word);
        let length = length.and_then(|it| layout.count(it.get(1).or(it.get(2))?.as_str()));
        let columns = match (&last, length.or(count.filter(|_| wanted != Some(symbols.len())))) {
            (Some(last), _) => {
                let first = symbols.last()?;
                let place = first.differs_at(last)?;
                // Its count may stand before it on the same line.
                let mut with_counts = layout.clone();
                symbols[..symbols.len() - 1].iter().for_each(|it| {
                    _ = with_counts.declare(it, &Vec::from_iter(0..it.subscripts.len()), &[], None)
                });
                Some((
                    Run {
                        first: first.subscripts[place].parse::<i16>().ok()?.into(),
                        last: with_counts.count(&last.subscripts[place])?,
                    },
                    Some(place),
                ))
            }
            (None, Some(count)) if symbols.len() == 1 => Some((Run::up_to(count), None)),
            (None, Some(_)) => return None,
            (None, None) => None,
        };
        let is_joined = columns.is_some()
            && pattern!("^(character|letter|symbol|digit)").is_match(&noun)
            && !pattern!("space[ -]separated|separated by").is_match(text);
        let adjectives = pattern!(COUNT, r"|\b(?:only|exactly)\b").replace_all(before, "");
        Some(Self { symbols, columns, is_joined, is_unnamed, rest: format!("{adjectives} {kept}") })
    }

    /// The names of values that have none: those that their bounds use, or else a new one.
    fn unnamed(
        layout: &Layout,
        rest: &str,
        noun: &str,
        count: usize,
        is_word: bool,
    ) -> Option<Vec<Symbol>> {
        let mut unknown = Vec::<Symbol>::new();
        for token in formulas(rest).filter(|it| has_relation(it)).flat_map(tokens) {
            let Token::Symbol(symbol) = token else { continue };
            let is_name = layout.meant_by(&symbol).is_empty()
                && !["i", "j", "min", "max"].contains(&&*symbol.base);
            unknown.extend(
                (is_name && unknown.iter().all(|it| it.base != symbol.base)).then_some(symbol),
            );
        }
        if noun.is_empty() || !(unknown.len() <= 1 || unknown.len() == count) {
            return None;
        }
        let choices = if is_word { ["s", "t", "w", "z"] } else { ["a", "b", "c", "d"] };
        let new = choices.into_iter().filter_map(symbol).find(|it| layout.meant_by(it).is_empty());
        if unknown.is_empty() { new.map(|it| vec![it]) } else { Some(unknown) }
    }
}
