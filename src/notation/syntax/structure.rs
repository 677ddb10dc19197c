//! Rules such as `prime p` and `k divides n`. Their words are not reserved, so each is known by its
//! whole shape.

use super::rule::Claim;
use super::term::{Form, Place, Term, term};
use super::token::{Kind, Token, Tokens};

/// Each has `_` for its terms.
const SHAPES: [&str; 9] = [
    "prime _",
    "_ is prime",
    "balanced _",
    "convex _",
    "clockwise convex _",
    "_ divides _",
    "_ is a power of _",
    "reachable from _",
    "path from _ to _",
];

/// The rule that starts here, if it is of such a shape, and the tokens after it.
pub(super) fn ahead(input: Tokens<'_>) -> Option<(Claim, Tokens<'_>)> {
    let mut depth = 0;
    let len = input.iter().position(|token| {
        depth += token.nesting();
        token.kind == Kind::End || depth < 0 || (depth == 0 && token.is_any(&[",", ";"]))
    })?;
    let (shape, terms) =
        SHAPES.into_iter().find_map(|shape| Some((shape, terms_of(&input[..len], shape)?)))?;
    let mut terms = terms.into_iter();
    let (first, second) = (terms.next()?, terms.next());
    let claim = match shape {
        "convex _" | "clockwise convex _" if !matches!(first.form, Form::Tuple(_)) => return None,
        "convex _" | "clockwise convex _" => {
            Claim::Convex { coordinates: first, is_clockwise: shape != "convex _" }
        }
        "_ divides _" => Claim::Divides { divisor: first, multiple: second? },
        "_ is a power of _" => Claim::Power { subject: first, base: second? },
        "reachable from _" | "path from _ to _" => Claim::Reach { from: first, to: second },
        _ if first.name().is_none() => return None,
        _ => Claim::Property(if shape == "balanced _" { "balanced" } else { "prime" }, first),
    };
    Some((claim, &input[len..]))
}

fn terms_of(mut tokens: Tokens<'_>, shape: &str) -> Option<Vec<Term>> {
    let (mut terms, mut words) = (Vec::new(), shape.split(' ').peekable());
    while let Some(word) = words.next() {
        if word != "_" {
            tokens = tokens.split_first().filter(|(first, _)| first.is_word(word))?.1;
            continue;
        }
        let len = match words.peek() {
            Some(next) => 1 + tokens.get(1..)?.iter().position(|it| it.is_word(next))?,
            None => tokens.len(),
        };
        // Alone, or `2 divides` would be a product.
        let own = [&tokens[..len], &[Token { kind: Kind::End, text: "", at: 0 }]].concat();
        let mut rest = &own[..];
        terms.push(term(&mut rest, Place::FIRST).ok().filter(|_| rest.len() == 1)?);
        tokens = &tokens[len..];
    }
    tokens.is_empty().then_some(terms)
}
