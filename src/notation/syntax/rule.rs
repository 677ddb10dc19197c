//! Rules as they were written, and where one ends and the next begins.

use winnow::combinator::{delimited, opt, preceded, separated};
use winnow::prelude::*;
use winnow::token::any;

use super::alphabet::letters;
use super::structure;
use super::term::{Form, Place, RELATIONS, Term, encloses_rules, name, term};
use super::token::{Kind, RULE_WORDS, Token, Tokens, mark, needed, span_since, takes, takes_word};
use crate::notation::fault::{Fault, fault};

const ADJECTIVES: [&str; 5] = ["simple", "connected", "directed", "acyclic", "bipartite"];

#[derive(Clone, Debug)]
pub(in crate::notation) struct Statement {
    pub(in crate::notation) at: usize,
    pub(in crate::notation) end: usize,
    /// Where the layout line that it stands on or under starts.
    pub(in crate::notation) line: Option<usize>,
    pub(in crate::notation) claim: Claim,
    /// It stands in parentheses right after another rule.
    pub(in crate::notation) is_trailing: bool,
}

#[derive(Clone, Debug)]
pub(in crate::notation) enum Claim {
    Chain(Chain),
    /// At least one of these holds.
    Either(Vec<Chain>),
    Alphabet {
        names: Vec<Term>,
        letters: Vec<u8>,
    },
    /// Each member is a value, or the two ends of a range.
    Set {
        names: Vec<Term>,
        members: Vec<(Term, Option<Term>)>,
    },
    /// A word such as `odd` or `distinct`, and its name or tuple.
    Property(&'static str, Term),
    AllDistinct(Vec<Term>),
    Convex {
        coordinates: Term,
        is_clockwise: bool,
    },
    Divides {
        divisor: Term,
        multiple: Term,
    },
    Power {
        subject: Term,
        base: Term,
    },
    /// With no `to`, every vertex.
    Reach {
        from: Term,
        to: Option<Term>,
    },
    /// `words` has `tree`, or the adjectives of a graph. With no `first` vertex it is 1.
    Graph {
        words: Vec<&'static str>,
        first: Option<Term>,
        last: Term,
    },
}

/// Lists of terms, with a relation between each two.
#[derive(Clone, Debug)]
pub(in crate::notation) struct Chain {
    pub(in crate::notation) lists: Vec<Vec<Term>>,
    pub(in crate::notation) relations: Vec<&'static str>,
    pub(in crate::notation) is_per_test: bool,
}

impl Statement {
    /// Its outermost terms.
    pub(in crate::notation) fn terms(&self) -> Vec<&Term> {
        match &self.claim {
            Claim::Chain(chain) => chain.lists.iter().flatten().collect(),
            Claim::Either(chains) => chains.iter().flat_map(|it| &it.lists).flatten().collect(),
            Claim::Alphabet { names, .. }
            | Claim::Set { names, .. }
            | Claim::AllDistinct(names) => names.iter().collect(),
            Claim::Divides { divisor, multiple } => vec![divisor, multiple],
            Claim::Reach { from, to } => [from].into_iter().chain(to).collect(),
            Claim::Property(_, term)
            | Claim::Graph { last: term, .. }
            | Claim::Convex { coordinates: term, .. }
            | Claim::Power { subject: term, .. } => vec![term],
        }
    }
}

impl Chain {
    /// The name and the digits of `function(x) = 6` or `function(x) ≤ 6`, and whether it is the first.
    pub(in crate::notation) fn spelling(&self, function: &str) -> Option<(&Term, &Term, bool)> {
        let [left, right] = &self.lists[..] else { return None };
        let (call, digits) = match self.relations[0] {
            "=" | "≤" => (&left[..], &right[..]),
            "≥" => (&right[..], &left[..]),
            _ => return None,
        };
        match (call, digits) {
            ([Term { form: Form::Call(own, names), .. }], [digits])
                if *own == function && !self.is_per_test =>
            {
                Some((&names[0], digits, self.relations[0] == "="))
            }
            _ => None,
        }
    }
}

/// Rules, up to the end of the line or a closing parenthesis.
pub(super) fn statements(
    input: &mut Tokens<'_>,
    line: Option<usize>,
) -> Result<Vec<Statement>, Fault> {
    let is_over = |input: Tokens<'_>| input[0].kind == Kind::End || input[0].is(")");
    let mut statements = Vec::new();
    loop {
        let (before, claim) = (*input, claim(input)?);
        statements.push(Statement {
            at: before[0].at,
            end: span_since(before, input).end,
            line,
            claim,
            is_trailing: false,
        });
        if encloses_rules(input) {
            let trailing =
                delimited(any, |input: &mut _| self::statements(input, line), needed(")"))
                    .parse_next(input)?;
            statements.extend(trailing.into_iter().map(|it| Statement { is_trailing: true, ..it }));
        }
        if !is_over(input) && !takes(input, ",") && !takes(input, ";") {
            return input[0].unexpected("`,` or `;` before the next rule");
        }
        if is_over(input) {
            return Ok(statements);
        }
    }
}

fn claim(input: &mut Tokens<'_>) -> Result<Claim, Fault> {
    if let Some((claim, rest)) = structure::ahead(input) {
        *input = rest;
        return Ok(claim);
    }
    match input[0].kind {
        Kind::Name if starts_bipartite(input) => graph(input),
        Kind::Mark("tree" | "graph" | "simple" | "connected" | "directed" | "acyclic") => {
            graph(input)
        }
        Kind::Mark("all") => {
            let mut names = vec![preceded((any, needed("distinct")), name).parse_next(input)?];
            while input[0].kind == Kind::Name {
                names.push(name(input)?);
            }
            refuse_trailing_name(input, "`all distinct a b` takes its names with no commas")?;
            Ok(Claim::AllDistinct(names))
        }
        Kind::Mark(word) if word != "in" && RULE_WORDS.contains(&word) => {
            *input = &input[1..];
            let subject = term(input, Place::FIRST)?;
            let hint = match word {
                "distinct" => {
                    "write `distinct a; distinct b`, `distinct (a, b)` or `all distinct a b`"
                }
                _ => "repeat the word for each name, and end a rule with `;`",
            };
            refuse_trailing_name(input, hint)?;
            Ok(Claim::Property(word, subject))
        }
        _ => either(input),
    }
}

/// A chain or a membership, or chains with `or` between them.
fn either(input: &mut Tokens<'_>) -> Result<Claim, Fault> {
    let at = input[0].at;
    let mut claims: Vec<Claim> =
        separated(1.., chain_or_membership, mark("or")).parse_next(input)?;
    if claims.len() == 1 {
        return Ok(claims.swap_remove(0));
    }
    let chain = |claim| match claim {
        Claim::Chain(chain) if !chain.is_per_test => Ok(chain),
        _ => fault(at, "`or` joins comparisons, as in `a_i = -1 or 1 ≤ a_i ≤ n`"),
    };
    claims.into_iter().map(chain).collect::<Result<_, _>>().map(Claim::Either)
}

fn one_rule_or_two<T>(comma: Token<'_>, hint: &str) -> Result<T, Fault> {
    fault(comma.at, format!("is this one rule or two? {hint}"))
}

/// Refuses `, b` where `b` is no rule of its own.
fn refuse_trailing_name(input: Tokens<'_>, hint: &str) -> Result<(), Fault> {
    match names_ahead(input) {
        (names, after) if names.len() > 1 || (names.len() == 1 && ends_rule(after[0])) => {
            one_rule_or_two(input[0], hint)
        }
        _ => Ok(()),
    }
}

fn ends_rule(token: Token<'_>) -> bool {
    token.kind == Kind::End || token.is_any(&[",", ";", ")"])
}

/// The names that follow, each after a comma, and the tokens after them.
fn names_ahead(mut input: Tokens<'_>) -> (Vec<Term>, Tokens<'_>) {
    let mut names = Vec::new();
    loop {
        let mut rest = input;
        let goes_on =
            takes(&mut rest, ",") && structure::ahead(rest).is_none() && !starts_bipartite(rest);
        match goes_on.then(|| term(&mut rest, Place::FIRST)) {
            Some(Ok(item)) if item.listed_name().is_some() || item.form == Form::Ellipsis => {
                names.push(item);
                input = rest;
            }
            _ => return (names, input),
        }
    }
}

/// Whether a relation says that what follows is greater; `None` for `=` and `≠`.
pub(in crate::notation) fn rises(relation: &str) -> Option<bool> {
    match relation {
        "≤" | "<" => Some(true),
        "≥" | ">" => Some(false),
        _ => None,
    }
}

fn relation_ahead(input: Tokens<'_>) -> Option<&'static str> {
    RELATIONS.into_iter().find(|relation| input[0].is(relation))
}

fn chain_or_membership(input: &mut Tokens<'_>) -> Result<Claim, Fault> {
    let mut first = vec![term(input, Place::FIRST)?];
    if first[0].listed_name().is_some() {
        let (names, after) = names_ahead(input);
        first.extend(names);
        *input = after;
    }
    if takes(input, "in") {
        return membership(input, first);
    }
    let mut chain = Chain { lists: vec![first], relations: Vec::new(), is_per_test: false };
    while let Some(relation) = relation_ahead(input) {
        *input = &input[1..];
        let mut list = vec![term(input, Place::LATER)?];
        if chain.relations.is_empty() && list[0].listed_name().is_some() {
            list.extend(list_after_one_relation(input, &chain.lists[0][0], relation)?);
        }
        chain.relations.push(relation);
        chain.lists.push(list);
    }
    if chain.relations.is_empty() {
        return input[0].unexpected("a relation such as `≤`, or `in`");
    }
    chain.is_per_test = opt((mark("per"), needed("test"))).parse_next(input)?.is_some();
    refuse_trailing_name(input, "a list stands first, or after one constant: `1 ≤ a, b ≤ 9`")
        .or_else(|fault| if ends_rule(names_ahead(input).1[0]) { Err(fault) } else { Ok(()) })?;
    Ok(Claim::Chain(chain))
}

/// The rest of the list in `1 ≤ a, b ≤ 9`, if there is one.
fn list_after_one_relation(
    input: &mut Tokens<'_>,
    first: &Term,
    relation: &str,
) -> Result<Vec<Term>, Fault> {
    let (names, after) = names_ahead(input);
    let is_own_rule = names.len() == 1 && after[0].is("in");
    if names.is_empty() || is_own_rule || rises(relation).is_none() {
        return Ok(Vec::new());
    }
    let goes_on = relation_ahead(after).is_some_and(|next| rises(next) == rises(relation));
    if !first.is_constant() || !(goes_on || ends_rule(after[0])) {
        return one_rule_or_two(input[0], "end a rule with `;`, or write a chain for each name");
    }
    *input = after;
    Ok(names)
}

fn membership(input: &mut Tokens<'_>, names: Vec<Term>) -> Result<Claim, Fault> {
    if input[0].kind == Kind::Alphabet {
        return Ok(Claim::Alphabet { names, letters: letters(any.parse_next(input)?)? });
    }
    if !input[0].is("{") {
        return input[0].unexpected("an alphabet such as `[a-z]`, or a set such as `{0, 1}`");
    }
    let value = |input: &mut Tokens<'_>| term(input, Place::LISTED);
    let dots = winnow::combinator::alt((mark(".."), mark("…")));
    let members = separated(1.., (value, opt(preceded(dots, value))), mark(","));
    Ok(Claim::Set { names, members: delimited(any, members, needed("}")).parse_next(input)? })
}

fn starts_bipartite(input: Tokens<'_>) -> bool {
    input[0].is_word("bipartite") && (input[1].is("graph") || input[1].is_any(&ADJECTIVES))
}

fn graph(input: &mut Tokens<'_>) -> Result<Claim, Fault> {
    let mut words = Vec::new();
    if takes(input, "tree") {
        words.push("tree");
    } else {
        while let Some(word) =
            ADJECTIVES.into_iter().find(|word| takes(input, word) || takes_word(input, word))
        {
            words.push(word);
        }
        needed("graph").parse_next(input)?;
    }
    let end = |input: &mut Tokens<'_>| term(input, Place::LATER);
    let ends = (preceded(needed("on"), end), opt(preceded(mark(".."), end))).parse_next(input)?;
    Ok(match ends {
        (first, Some(last)) => Claim::Graph { words, first: Some(first), last },
        (last, None) => Claim::Graph { words, first: None, last },
    })
}
