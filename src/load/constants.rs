//! The values of the constant expressions in a source, such as `10**9 + 7` or `(1LL << 61) - 1`.

use winnow::ascii::{digit1, hex_digit1, space0};
use winnow::combinator::{
    alt, delimited, opt, preceded, separated_foldl1, separated_foldr1, separated_pair,
};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

/// No constant is spelled longer, and the limit keeps brackets from nesting deeply.
const LONGEST_EXPRESSION: usize = 100;

type Parsed = Result<i128, EmptyError>;

/// Each number, and each expression from its every start. Arithmetic wraps, so `2**127 - 1` is right.
pub(super) fn constants(source: &str) -> Vec<i128> {
    let bytes = source.as_bytes();
    let is_in_word = |at: usize| bytes[at].is_ascii_alphanumeric() || b"_.'".contains(&bytes[at]);
    let starts = (0..bytes.len()).filter(|&at| at == 0 || !is_in_word(at - 1) || bytes[at] == b'(');
    let texts = starts.map(|at| &bytes[at..bytes.len().min(at + LONGEST_EXPRESSION)]);
    texts.flat_map(|text| [number, shift].map(|parse| parse(&mut &*text))).flatten().collect()
}

fn symbol<'a>(text: &'static str) -> impl Parser<&'a [u8], &'a [u8], EmptyError> {
    delimited(space0, text, space0)
}

fn shift(input: &mut &[u8]) -> Parsed {
    separated_foldl1(sum, symbol("<<"), |a, _, b| a.wrapping_shl(b as u32)).parse_next(input)
}

fn sum(input: &mut &[u8]) -> Parsed {
    let add =
        |a: i128, sign: &[u8], b| if sign == b"+" { a.wrapping_add(b) } else { a.wrapping_sub(b) };
    separated_foldl1(product, alt((symbol("+"), symbol("-"))), add).parse_next(input)
}

fn product(input: &mut &[u8]) -> Parsed {
    separated_foldl1(power, symbol("*"), |a, _, b| a.wrapping_mul(b)).parse_next(input)
}

fn power(input: &mut &[u8]) -> Parsed {
    separated_foldr1(operand, symbol("**"), |a, _, b| a.wrapping_pow(b as u32)).parse_next(input)
}

fn operand(input: &mut &[u8]) -> Parsed {
    let call = separated_pair(number, symbol(","), number).map(|(a, b)| a.wrapping_pow(b as u32));
    alt((number, delimited(symbol("pow("), call, ")"), delimited(symbol("("), shift, symbol(")"))))
        .parse_next(input)
}

/// A literal as C, Java, Python, Rust or JavaScript spells it. A fraction is cut off.
fn number(input: &mut &[u8]) -> Parsed {
    let hex = preceded("0x", hex_digit1)
        .verify_map(|digits| i128::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
    let whole = (digit1, take_while(0.., (b'0'..=b'9', b"_'")));
    let decimal = (whole, opt((".", digit1)), opt((one_of(b"eE"), opt("+"), digit1))).take();
    let decimal = decimal.verify_map(|text| {
        let text = String::from_utf8_lossy(text).replace(['_', '\''], "");
        text.parse().ok().or_else(|| text.parse::<f64>().ok().map(|it| it as i128))
    });
    let value = alt((hex, decimal)).parse_next(input)?;
    take_while(0.., b"lLuUn").parse_next(input).map(|_| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_folded_however_they_are_spelled() {
        let folded = [
            ("P = 2**127-1", i128::MAX),
            ("MOD = 10 ** 9 + 7 # prime", 1_000_000_007),
            ("const ll M = (1LL << 61) - 1;", (1 << 61) - 1),
            ("int(1e9+9)", 1_000_000_009),
            ("x % 998'244'353", 998_244_353),
            ("N = 2*10**5 + 1_000", 201_000),
            ("INF = 0x3f3f3f3f", 0x3f3f_3f3f),
            ("pow(3, 20)", 3_486_784_401),
            ("2.5E3", 2_500),
        ];
        for (source, value) in folded {
            assert!(constants(source).contains(&value), "{source}");
        }
        assert_eq!(constants("int64_t x2 = é;"), [0_i128; 0]);
        assert_eq!(constants(&"(".repeat(10_000)), [0_i128; 0]);
    }
}
