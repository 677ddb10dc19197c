//! From a formula such as `1 ≤ l, r ≤ n, l ≠ r` to rules.

use super::formula::{RELATIONS, Token, has_relation, split_outside, symbol, tokens};
use super::layout::{FieldId, Layout};
use super::pattern::pattern;
use super::terms::{Term, translate, translate_list};

/// A rule in the notation.
#[derive(Clone)]
pub(super) struct Rule {
    pub(super) text: String,
    pub(super) fields: Vec<FieldId>,
}

impl Rule {
    pub(super) fn new<'a>(text: String, terms: impl IntoIterator<Item = &'a Term>) -> Self {
        Self { text, fields: terms.into_iter().flat_map(|it| it.fields.clone()).collect() }
    }
}

/// The chains of a formula. A comma ends one, unless it is within a list of names.
pub(super) fn chains(formula: &str) -> Vec<String> {
    let mut chains = Vec::<String>::new();
    for part in split_outside(formula, &[';']) {
        let mut is_first = true;
        for piece in split_outside(part, &[',']).into_iter().filter(|it| !it.is_empty()) {
            match chains.last_mut().filter(|chain| !is_first && continues(chain, piece)) {
                Some(chain) => *chain += &format!(", {piece}"),
                None => chains.push(piece.to_owned()),
            }
            is_first = false;
        }
    }
    chains
}

fn continues(chain: &str, piece: &str) -> bool {
    let (before, after) = (split_outside(chain, &RELATIONS), split_outside(piece, &RELATIONS));
    let last = split_outside(before[before.len() - 1], &[',']);
    let is_name = |text: &str| text == "…" || symbol(text.trim_matches(['|', '…'])).is_some();
    let is_new = |text: &str| !last.contains(&text);
    match (before.len(), after.len()) {
        (1, _) | (_, 1) => true,
        _ => {
            last.iter().all(|it| is_name(it))
                && is_name(after[0])
                && after.iter().all(|it| is_new(it))
                && !piece.contains(['≠', '='])
                && before.len() == 2
                && !is_name(before[0])
                && !before.contains(&after[0])
        }
    }
}

/// Whether a chain only says which values an index takes, as `1 ≤ i < j ≤ N` and `i ≠ j` do.
pub(super) fn is_about_indices(layout: &Layout, chain: &str) -> bool {
    let is_free =
        |text: &str| ["i", "j", "k", "l", "q", "t"].contains(&text) && layout.is_free_letter(text);
    let is_indices = |level: &&str| {
        split_outside(level.trim_matches(['(', ')']), &[',']).into_iter().all(is_free)
    };
    let has_elements =
        tokens(chain).iter().any(|it| matches!(it, Token::Symbol(it) if !it.subscripts.is_empty()));
    let levels = split_outside(chain, &RELATIONS);
    match &levels[..] {
        [_, inner @ .., _] if !inner.is_empty() => inner.iter().all(is_indices),
        [first, _] => is_indices(first) && !has_elements,
        _ => false,
    }
}

/// Whether such a chain covers a whole repetition, but for the ends that a neighbour lacks.
pub(super) fn covers_all(layout: &Layout, chain: &str, has_neighbours: bool) -> bool {
    let levels = split_outside(chain, &RELATIONS);
    let relations: Vec<char> = chain.chars().filter(|it| RELATIONS.contains(it)).collect();
    let (first, last, gaps) = match (&levels[..], &relations[..]) {
        ([_, other], ['≠' | '<']) => return is_about_indices(layout, &format!("{other}=1")),
        ([_, "1"], ['>']) | ([_, "2"], ['≥']) => return has_neighbours,
        ([_, list], ['=' | '∈']) if list.contains('…') => {
            let values = split_outside(list.trim_matches(['⦃', '⦄']), &[',', '…']);
            (values[0], values[values.len() - 1], [false; 2])
        }
        ([first, _, .., last], [low, .., high]) => (*first, *last, [*low == '<', *high == '<']),
        _ => return false,
    };
    let Some((first, last)) = first.parse::<i32>().ok().zip(layout.count(last)) else {
        return false;
    };
    let (first, last) =
        (i64::from(first) + i64::from(gaps[0]), if gaps[1] { format!("{last}-1") } else { last });
    let runs = layout.fields.iter().flat_map(|it| it.rows.iter().chain(&it.columns));
    let covers = |(own_first, own_last): (i64, &String)| {
        (first == own_first || (has_neighbours && first == own_first + 1))
            && (last == *own_last || (has_neighbours && last == format!("{own_last}-1")))
    };
    // Tests, and the letters of a word, are counted by a field too.
    let counts = layout.fields.iter().filter(|it| it.runs().is_empty()).map(|it| (1, &it.name));
    runs.map(|it| (it.first, &it.last)).chain(counts).any(covers)
        || (first == 1 && last.starts_with('|'))
}

/// The rules that a chain states.
pub(super) fn rules(layout: &Layout, chain: &str) -> Option<Vec<Rule>> {
    let levels = split_outside(chain, &RELATIONS);
    let mut depth = 0;
    let outermost = chain.chars().filter(|&c| {
        depth += i32::from("([{⦃‹".contains(c)) - i32::from(")]}⦄›".contains(c));
        depth == 0 && RELATIONS.contains(&c)
    });
    let relations: Vec<char> = outermost.collect();
    if relations.is_empty() || !has_relation(chain) {
        return None;
    } else if let ([names, set], ['∈']) = (&levels[..], &relations[..]) {
        return in_set(layout, names, set);
    } else if let (['≠'], Some(rule)) = (&relations[..], distinct(layout, &levels)) {
        return Some(vec![rule]);
    } else if levels.contains(&"…") {
        return ordered(layout, &levels, &relations);
    }
    let lists: Vec<Vec<Term>> =
        levels.iter().map(|it| translate_list(layout, it)).collect::<Option<_>>()?;
    let mut rules = Vec::new();
    let (lists, relations) = (&lists, &relations);
    let pairs = || lists.windows(2).zip(relations);
    // `a_i < b_j` speaks of every pair, and `c_{i,j} = c_{j,i}` of a mirrored one.
    let are_unpaired =
        |a: &Term, b: &Term| !a.indices.is_subset(&b.indices) && !b.indices.is_subset(&a.indices);
    if pairs().any(|(two, _)| {
        two[0].iter().any(|a| two[1].iter().any(|b| are_unpaired(a, b) || a.text == b.text))
    }) {
        return None;
    }
    let is_position = |it: &Term| !it.indices.is_empty() && it.fields.is_empty();
    let has_elements = |it: &Term| {
        lists
            .iter()
            .flatten()
            .any(|other| !other.fields.is_empty() && it.indices.is_subset(&other.indices))
    };
    if !lists.iter().flatten().filter(|it| is_position(it)).all(has_elements) {
        return None;
    }
    let is_constant = |list: &[Term]| list.iter().all(|it| it.fields.is_empty());
    let is_names =
        |list: &[Term]| list.iter().all(|it| pattern!(r"^\|?[a-z][\w{},]*\|?$").is_match(&it.text));
    let has_one_list = lists.iter().enumerate().all(|(at, list)| {
        list.len() == 1
            || (at == 1
                && lists.len() == 3
                && is_constant(&lists[0])
                && is_names(list)
                && "≤<".contains(relations[0]))
    });
    if has_one_list {
        let written = lists
            .iter()
            .map(|list| Vec::from_iter(list.iter().map(|it| it.text.as_str())).join(", "));
        let signs = [String::new()].into_iter().chain(relations.iter().map(|it| format!(" {it} ")));
        rules.push(Rule::new(
            signs.zip(written).map(|(sign, list)| sign + &list).collect(),
            lists.iter().flatten(),
        ));
    } else {
        let is_family =
            |level: &str, list: &[Term]| list.len() > split_outside(level, &[',']).len();
        for (at, (two, relation)) in pairs().enumerate() {
            let in_step = is_family(levels[at], &two[0]) && is_family(levels[at + 1], &two[1]);
            for (a, left) in two[0].iter().enumerate() {
                let rights = two[1].iter().enumerate().filter(|&(b, _)| !in_step || a == b);
                rules.extend(rights.map(|(_, right)| {
                    Rule::new(format!("{} {relation} {}", left.text, right.text), [left, right])
                }));
            }
        }
    }
    rules.into_iter().map(|rule| with_position_shifted(layout, rule)).collect()
}

/// The notation's `i` counts lines from 1.
fn with_position_shifted(layout: &Layout, rule: Rule) -> Option<Rule> {
    let first = rule
        .fields
        .iter()
        .flat_map(|&it| &layout.fields[it].rows)
        .map(|it| it.first)
        .find(|&it| it != 1);
    let text = match first {
        Some(first) => pattern!(r"(^|[^_{\w])i\b")
            .replace_all(&rule.text, format!("${{1}}(i{:+})", first - 1))
            .into_owned(),
        None => rule.text,
    };
    Some(Rule { text, ..rule }).filter(|it| !it.fields.is_empty())
}

fn in_set(layout: &Layout, names: &str, set: &str) -> Option<Vec<Rule>> {
    let values = split_outside(set.strip_prefix('⦃')?.strip_suffix('⦄')?, &[',']);
    let value = |text: &&str| {
        if *text == "…" {
            Some("…".to_owned())
        } else {
            Some(translate(layout, text, false)?.pop()?.text)
        }
    };
    let mut values: Vec<String> = values.iter().map(value).collect::<Option<_>>()?;
    if let Some(dots) = values.iter().position(|it| it == "…") {
        let number = |at: usize| values.get(at)?.parse::<i32>().ok().map(i64::from);
        let start = (0..dots)
            .rev()
            .take_while(|&at| at + 1 == dots || number(at).map(|it| it + 1) == number(at + 1))
            .last()?;
        let range = format!("{}..{}", values[start], values.get(dots + 1..)?.last()?);
        values.splice(start.., [range]);
    }
    let rule =
        |name: &Term| Rule::new(format!("{} in {{{}}}", name.text, values.join(", ")), [name]);
    Some(translate_list(layout, names)?.iter().map(rule).collect())
}

/// `a_i ≠ a_j`, or the same of tuples.
fn distinct(layout: &Layout, sides: &[&str]) -> Option<Rule> {
    let side = |text: &&str| {
        translate_list(
            layout,
            text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text),
        )
    };
    let [left, right] =
        <[Vec<Term>; 2]>::try_from(sides.iter().map(side).collect::<Option<Vec<_>>>()?).ok()?;
    let is_other_element =
        |(a, b): (&Term, &Term)| a.field.is_some() && a.field == b.field && a.indices != b.indices;
    let is_distinct = left.len() == right.len() && left.iter().zip(&right).all(is_other_element);
    // `a_{i,j} ≠ a_{i,k}` is about each row.
    if let ([a], [b], true) = (&left[..], &right[..], is_distinct)
        && !a.indices.is_disjoint(&b.indices)
    {
        return Some(Rule::new(format!("distinct {}", layout.fields[a.field?].name), [a]));
    }
    is_distinct.then(|| distinct_rule(layout, &left, sides[0].starts_with('('))).flatten()
}

/// That no value of these fields, or if `is_tuple` no row of them, stands twice.
pub(super) fn distinct_rule(layout: &Layout, terms: &[Term], is_tuple: bool) -> Option<Rule> {
    let fields: Vec<_> =
        terms.iter().map(|it| it.field.map(|id| &layout.fields[id])).collect::<Option<_>>()?;
    let names = Vec::from_iter(fields.iter().map(|it| it.name.as_str()));
    let text = match &fields[..] {
        [only] if only.runs().len() == 1 => format!("distinct {}", only.name),
        [only] if only.runs().is_empty() => return None,
        _ if is_tuple => format!("distinct ({})", names.join(", ")),
        [a, b] if a.runs().is_empty() && b.runs().is_empty() => names.join(" ≠ "),
        _ => format!("all distinct {}", names.join(" ")),
    };
    Some(Rule::new(text, terms))
}

/// `1 ≤ a_1 < a_2 < … < a_n ≤ m`: an order, and bounds on every element.
fn ordered(layout: &Layout, levels: &[&str], relations: &[char]) -> Option<Vec<Rule>> {
    let dots = levels.iter().position(|it| *it == "…")?;
    let base = symbol(levels.get(dots + 1)?)?.base;
    let is_element = |it: &&&str| {
        **it == "…" || symbol(it).is_some_and(|it| it.base == base && !it.subscripts.is_empty())
    };
    let start = dots - levels[..dots].iter().rev().take_while(is_element).count();
    let end = dots + levels[dots..].iter().take_while(is_element).count() - 1;
    let (first, last) = (symbol(levels[start])?, symbol(levels[end])?);
    let place = first.differs_at(&last)?;
    let whole = translate(layout, &format!("{base}_i"), false)?.pop()?;
    let field = &layout.fields[whole.field?];
    let run = *field.runs().last()?;
    let is_whole = first.subscripts[place] == run.first.to_string()
        && layout.count(&last.subscripts[place])? == run.last;
    let order = relations[start..end]
        .iter()
        .all(|&it| it == relations[start])
        .then_some(relations[start])
        .filter(|_| is_whole)?;
    let word = [
        ('<', "increasing"),
        ('≤', "non-decreasing"),
        ('>', "decreasing"),
        ('≥', "non-increasing"),
    ]
    .into_iter()
    .find(|it| it.0 == order)?
    .1;

    let mut found = vec![Rule::new(format!("{word} {}", field.name), [&whole])];
    let loosened = if "<≤".contains(order) { '≤' } else { '≥' };
    let mut chain = String::new();
    for (at, level) in levels.iter().enumerate().filter(|it| !(start + 1..=end).contains(&it.0)) {
        let mut relation = at.checked_sub(1).map(|it| relations[it]);
        // `0 = a_1` fixes that element, and bounds the others.
        if relation == Some('=') && (at == start || at == end + 1) {
            found.extend(rules(layout, &format!("{} = {level}", levels[at - 1]))?);
            relation = Some(loosened);
        }
        chain.extend(relation);
        chain += &if at == start { format!("{base}_i") } else { (*level).to_owned() };
    }
    if has_relation(&chain) {
        found.splice(
            ..0,
            Some(&chain).filter(|it| !it.contains('…')).and_then(|it| rules(layout, it))?,
        );
    }
    Some(found)
}
