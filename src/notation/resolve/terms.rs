//! From a written term to integer expressions, and to the words that say how it was read.

use super::{Resolver, TermContext};
use crate::notation::domain::{Domain, in_quotes};
use crate::notation::expr::{Expr, Operator};
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::{Interval, gcd};
use crate::notation::model::{Role, VarId};
use crate::notation::syntax::{Form, Term};

/// Multiplying out fractions copies their parts, so a short term can grow without end.
const MAX_NODES: usize = 500;

/// An exact value, whose `under` is positive.
#[derive(Clone, Debug)]
pub(super) struct Fraction {
    pub(super) top: Expr,
    pub(super) under: Expr,
}

impl Fraction {
    fn whole(top: Expr) -> Self {
        Self { top, under: Expr::Constant(1) }
    }

    pub(super) fn integer(self) -> Option<Expr> {
        match (self.top.constant(), self.under.constant()?) {
            (_, 1) => Some(self.top),
            (Some(top), under) if top % under == 0 => Some(Expr::Constant(top / under)),
            _ => None,
        }
    }

    /// The two tops over one common `under`, which comes last.
    pub(super) fn align(self, other: Self) -> (Expr, Expr, Expr) {
        let (mut own, mut theirs) = (self.under.clone(), other.under);
        if let (Some(a), Some(b)) = (own.constant(), theirs.constant()) {
            let common = gcd(a, b);
            (own, theirs) = (Expr::Constant(a / common), Expr::Constant(b / common));
        }
        (self.top.times(theirs.clone()), other.top.times(own), self.under.times(theirs))
    }
}

/// Refuses an expression with a constant part that could not be worked out.
pub(super) fn worked_out(expr: &Expr, at: usize) -> Result<(), Fault> {
    match expr {
        _ if expr.nodes() > MAX_NODES => fault(at, "this expression is too long"),
        Expr::Binary(..) if expr.vars().is_empty() => fault(at, "this overflows 128 bits"),
        Expr::Binary(_, left, right) => worked_out(left, at).and_then(|()| worked_out(right, at)),
        _ => Ok(()),
    }
}

impl Resolver<'_> {
    pub(super) fn var(&self, term: &Term) -> Result<VarId, Fault> {
        if let Some(&var) = self.elements.get(&term.at).filter(|_| term.name().is_some()) {
            return Ok(var);
        }
        let mention = self.names.mention(term)?;
        let name = mention.name;
        let has_no_count = |var: VarId| {
            let counts = self.model.scopes[self.model.vars[var].scope].count.vars();
            counts.iter().any(|&it| self.model.vars[it].role == Role::Unwritten)
        };
        match self.declared.get(name) {
            Some(&var)
                if mention.letters().iter().any(|it| !"ijk".contains(*it)) && has_no_count(var) =>
            {
                let hint = format!(
                    "Write `{name}_i`, or name the count: `{name}_{{len({name})}}`, or `n lines until`"
                );
                fault(term.at, format!("is this every element, or the last? {hint}"))
            }
            Some(&var) => Ok(var),
            None => fault(term.at, format!("a count cannot depend on `{name}`, which comes later")),
        }
    }

    pub(super) fn integer(&mut self, term: &Term, context: &TermContext) -> Result<Expr, Fault> {
        match self.fraction(term, context)?.integer() {
            Some(expr) => Ok(expr),
            None => fault(term.at, "expected an integer here, with no decimals"),
        }
    }

    pub(super) fn fraction(
        &mut self,
        term: &Term,
        context: &TermContext,
    ) -> Result<Fraction, Fault> {
        let ten_to = |power: i32| {
            Expr::Constant(10).join(Operator::Power, Expr::Constant(power.max(0).into()))
        };
        let fraction = match &term.form {
            &Form::Number { digits, exponent } => Fraction {
                top: Expr::Constant(digits).times(ten_to(exponent)),
                under: ten_to(-exponent),
            },
            form if self.names.is_position(form) => match &context.position {
                Some(position) => Fraction::whole(position.clone()),
                None => return fault(term.at, "`i` is a position, but nothing here repeats"),
            },
            Form::Name(_) => {
                let var = self.var(term)?;
                let own = &self.model.vars[var];
                if !own.domain.is_numeric() {
                    let name = &own.name;
                    let hint = own.domain.letters().map(|_| format!("; its length is `|{name}|`"));
                    return fault(
                        term.at,
                        format!("`{name}` is no number{}", hint.unwrap_or_default()),
                    );
                }
                Fraction { top: Expr::Var(var), under: Expr::Constant(own.domain.unit()) }
            }
            Form::Negative(inner) => {
                let inner = self.fraction(inner, context)?;
                Fraction { top: Expr::Constant(0).minus(inner.top), ..inner }
            }
            Form::Bars(inner) => self.bars(inner, context)?,
            Form::Binary(operator, left, right) => self.binary(operator, left, right, context)?,
            Form::Call(function @ ("min" | "max"), terms) => {
                let operator = if *function == "min" { Operator::Min } else { Operator::Max };
                let mut result = self.fraction(&terms[0], context)?;
                for term in &terms[1..] {
                    let (a, b, under) = result.align(self.fraction(term, context)?);
                    result = Fraction { top: a.join(operator, b), under };
                    worked_out(&result.top, term.at)?;
                }
                result
            }
            Form::Call("count", terms) if !context.is_count => {
                Fraction::whole(Expr::Var(self.tally(&terms[0], &terms[1], context)?))
            }
            Form::Call(function @ ("floor" | "ceil"), terms) => {
                let exact = TermContext { is_count: false, ..context.clone() };
                let Fraction { mut top, under } = self.fraction(&terms[0], &exact)?;
                if *function == "ceil" {
                    top = top.join(Operator::Add, under.clone().plus(-1));
                }
                Fraction::whole(top.join(Operator::Divide, under))
            }
            Form::Call("sum", terms) => self.total(&terms[0], context)?,
            Form::Call("len", names) => {
                let own = &self.model.vars[self.var(&names[0])?];
                if own.role != Role::Element {
                    let hint =
                        "a word's length is `|s|`, and `k lines until EOF:` names a count of lines";
                    return fault(term.at, format!("`len` is for an array; {hint}"));
                }
                Fraction::whole(self.model.scopes[own.scope].count.clone())
            }
            Form::Call(function, _) => {
                let example = match *function {
                    "decimals" => "`decimals(x) = 6` or `decimals(x) ≤ 6`",
                    "digits" => "`digits(h) = 2`",
                    _ => "a rule, such as `count(s = 'a') = k`",
                };
                return fault(term.at, format!("`{function}` stands only in {example}"));
            }
            Form::Text(_) => {
                return fault(
                    term.at,
                    "a word stands only beside `≠` or `=`, in a set or in `count`",
                );
            }
            Form::Tuple(_) => {
                return fault(term.at, "a tuple stands only beside `≠` or after `distinct`");
            }
            Form::Ellipsis => return fault(term.at, "`…` stands only as in `a_1 < a_2 < … < a_n`"),
        };
        worked_out(&fraction.top, term.at)?;
        worked_out(&fraction.under, term.at).map(|()| fraction)
    }

    fn bars(&mut self, inner: &Term, context: &TermContext) -> Result<Fraction, Fault> {
        if inner.name().is_some() && !self.names.is_position(&inner.form) {
            let var = self.var(inner)?;
            let (own, is_bare) = (
                &self.model.vars[var],
                self.names.mention(inner).is_ok_and(|it| it.subscript.is_empty()),
            );
            let name = &own.name;
            match own.domain {
                Domain::Word(_) => return Ok(Fraction::whole(Expr::Var(var))),
                Domain::Set(_) => {
                    return length_or_size(
                        inner,
                        "give a word an alphabet in place of its set, or a number its bounds",
                    );
                }
                _ if own.role == Role::Element && is_bare => {
                    let hint =
                        format!("write `|{name}_i|` for each element, or give words an alphabet");
                    return length_or_size(inner, &hint);
                }
                _ => {}
            }
        }
        let Fraction { top, under } = self.fraction(inner, context)?;
        Ok(Fraction {
            top: top.constant().map_or(Expr::Abs(top.into()), |it| Expr::Constant(it.abs())),
            under,
        })
    }

    fn binary(
        &mut self,
        operator: &str,
        left: &Term,
        right: &Term,
        context: &TermContext,
    ) -> Result<Fraction, Fault> {
        let (a, mut b) = (self.fraction(left, context)?, self.fraction(right, context)?);
        Ok(match operator {
            "+" | "-" => {
                let (a, b, under) = a.align(b);
                Fraction {
                    top: if operator == "+" { a.join(Operator::Add, b) } else { a.minus(b) },
                    under,
                }
            }
            "*" => Fraction { top: a.top.times(b.top), under: a.under.times(b.under) },
            "/" => {
                self.divisor(&b.top, right.at)?;
                b = Fraction { top: a.top.times(b.under), under: a.under.times(b.top) };
                if context.is_count {
                    Fraction::whole(b.top.join(Operator::Divide, b.under))
                } else {
                    b
                }
            }
            _ => {
                let Some(exponent) = b.integer() else {
                    return fault(right.at, "an exponent is an integer");
                };
                let (a, exponent) = match exponent.constant() {
                    Some(negative @ ..0) => {
                        self.divisor(&a.top, left.at)?;
                        (Fraction { top: a.under, under: a.top }, Expr::Constant(-negative))
                    }
                    Some(_) => (a, exponent),
                    None => {
                        self.signed.push((exponent.clone(), 0, right.at));
                        (a, exponent)
                    }
                };
                let raised = |base: Expr| match base {
                    Expr::Constant(1) => base,
                    _ => base.join(Operator::Power, exponent.clone()),
                };
                Fraction { top: raised(a.top), under: raised(a.under) }
            }
        })
    }

    pub(super) fn divisor(&mut self, divisor: &Expr, at: usize) -> Result<(), Fault> {
        match divisor.constant() {
            Some(..=0) => return fault(at, "a divisor is positive"),
            Some(_) => {}
            None => self.signed.push((divisor.clone(), 1, at)),
        }
        Ok(())
    }

    /// The field that stands for `count(counted = value)`.
    fn tally(
        &mut self,
        counted: &Term,
        value: &Term,
        context: &TermContext,
    ) -> Result<VarId, Fault> {
        let of = match counted.name() {
            Some("kind") => match self.line_at(context.line).and_then(|line| line.kind) {
                Some(kind) => kind,
                None => {
                    return fault(counted.at, "`kind` belongs on or right below a line with `or`");
                }
            },
            _ => self.var(counted)?,
        };
        let own = self.model.vars[of].clone();
        let text = match &value.form {
            Form::Text(text) => Some(text.clone()),
            _ if value.is_constant() => self
                .fraction(value, context)?
                .integer()
                .and_then(|it| it.constant())
                .map(|it| it.to_string()),
            _ => return fault(value.at, "`count` takes a constant, or a character in quotes"),
        };
        let code = match (&own.domain, text.as_deref()) {
            (Domain::Word(letters), Some(text)) => Some(i128::from(text.as_bytes()[0]))
                .filter(|_| text.len() == 1 && letters.contains(&text.as_bytes()[0])),
            (Domain::Set(set), Some(text)) => set.code(text).or_else(|| {
                text.parse().ok().filter(|&it| it < set.first_word && set.contains(it))
            }),
            (Domain::Integer, Some(text)) => text.parse().ok(),
            (Domain::Decimal { .. }, _) if !matches!(value.form, Form::Text(_)) => {
                let Fraction { top, under } = self.fraction(value, context)?;
                Fraction { top: top.times(Expr::Constant(own.domain.unit())), under }
                    .integer()
                    .and_then(|it| it.constant())
            }
            _ => None,
        };
        let Some(code) = code else {
            let what = if own.domain.letters().is_some() { "one character" } else { "a value" };
            return fault(value.at, format!("this is not {what} that `{}` can have", own.name));
        };
        let role = Role::Tally { of, value: code };
        if let Some(known) = self.model.vars.iter().position(|var| var.role == role) {
            return Ok(known);
        }
        let name = format!("count({} = {})", own.name, self.reading(value));
        let tally = self.add_var(name, counted.at, self.test_of(own.scope), role)?;
        self.model.vars[tally].limits = Interval::at_least(0);
        Ok(tally)
    }

    /// A term with one spelling for everything, its constants worked out and its grouping shown.
    pub(super) fn reading(&mut self, term: &Term) -> String {
        let is_arithmetic =
            term.is_constant() && !matches!(term.form, Form::Text(_) | Form::Tuple(_));
        if is_arithmetic
            && !term.has(&|form| matches!(form, Form::Binary("/", ..)))
            && let Ok(Fraction { top: Expr::Constant(top), under: Expr::Constant(under) }) =
                self.fraction(term, &TermContext::default())
            && 10_i128.pow(under.ilog10()) == under
            && under.ilog10() <= 36
        {
            return Domain::Decimal { digits: under.ilog10(), is_padded: false }.spelling(top);
        }
        let is_certain = self.elements.contains_key(&term.at);
        let mut all = |terms: &[Term], between| {
            terms.iter().map(|it| self.reading(it)).collect::<Vec<_>>().join(between)
        };
        match &term.form {
            Form::Number { digits, exponent } => format!("{digits}e{exponent}"),
            Form::Name(text) if is_certain => text.clone(),
            Form::Name(text) => self.names.split(text).map_or(text.clone(), |mention| {
                let is_array = self
                    .declared
                    .get(mention.name)
                    .is_some_and(|&var| self.model.vars[var].role == Role::Element);
                format!("{}{}", mention.name, if is_array { "_i" } else { "" })
            }),
            Form::Text(text) => in_quotes(text),
            Form::Ellipsis => "…".to_owned(),
            Form::Call("count", terms) => format!("count({})", all(terms, " = ")),
            Form::Call("floor", terms) => format!("⌊{}⌋", all(terms, "")),
            Form::Call("ceil", terms) => format!("⌈{}⌉", all(terms, "")),
            Form::Call("len", terms) => format!("len({})", all(terms, "").trim_end_matches("_i")),
            Form::Call(function, terms) => format!("{function}({})", all(terms, ", ")),
            Form::Tuple(terms) => format!("({})", all(terms, ", ")),
            Form::Bars(inner) => format!("|{}|", self.reading(inner)),
            Form::Negative(inner) => format!("-{}", self.grouped(inner)),
            Form::Binary(operator, left, right) => {
                let operator = match *operator {
                    "*" => "·".to_owned(),
                    "+" | "-" => format!(" {operator} "),
                    other => other.to_owned(),
                };
                format!("{}{operator}{}", self.grouped(left), self.grouped(right))
            }
        }
    }

    fn grouped(&mut self, term: &Term) -> String {
        let text = self.reading(term);
        let is_whole = !matches!(term.form, Form::Binary(..) | Form::Negative(_));
        if is_whole || text.bytes().all(|byte| byte.is_ascii_digit()) {
            text
        } else {
            format!("({text})")
        }
    }
}

pub(super) fn length_or_size<T>(term: &Term, hint: &str) -> Result<T, Fault> {
    fault(term.at, format!("is this a length or an absolute value? To say which, {hint}"))
}
