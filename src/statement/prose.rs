//! The layout from sentences, as Codeforces gives it: "Each of the next m lines contains two integers u and v."

use super::formula::{Symbol, is_index, split_outside};
use super::layout::{Entry, FieldId, Item, Layout, Run};
use super::pattern::{pattern, words_only};
use super::text::number;
use super::values::{Values, names};

const OF_TESTS: &str = r"(?:test[ -]?cases?|tests?\b|cases?\b|(?:input )?(?:data )?sets?(?: of input(?: data)?)?\b|test sets?|scenarios?)";

/// What a sentence of the section is.
pub(super) enum Sentence {
    /// It declares these fields, and the text is what else it says of them.
    Declaration(Vec<FieldId>, String),
    /// It only says that lines or tests follow, and the text is what they are about.
    Announcement(String),
    /// It speaks of lines, in a way that is not understood.
    Unclear,
    Other,
}

#[derive(Default)]
pub(super) struct ProseReader {
    pub(super) layout: Layout,
    /// Lines that have been announced, and whose fields are still to come.
    pending: Option<Run>,
    /// The last line is one of several kinds.
    has_open_kinds: bool,
    /// The last lines' values have no names, so the next sentence may describe them again.
    is_last_unnamed: bool,
}

/// A sentence that speaks of two lines, as one for each.
pub(super) fn clauses(sentence: &str) -> Vec<String> {
    let next_line = pattern!(
        r"(?:[,;]| and|, and) ((?:then |and )?(?:the )?(?:second|third|fourth|next|last) (?:<f> )?(?:lines?|one) (?:contains?|has|consists))"
    );
    next_line
        .replace_all(sentence, "\n$1")
        .lines()
        .filter(|it| !pattern!("^(finally|then|next|lastly)$").is_match(it))
        .map(str::to_owned)
        .collect()
}

impl ProseReader {
    /// Whether all that was announced has been described.
    pub(super) fn is_complete(&self) -> bool {
        self.pending.is_none()
            && !self.layout.fields.is_empty()
            && !matches!(self.layout.items.last(), Some(Item::Tests(_)))
    }

    pub(super) fn read(&mut self, sentence: &str) -> Sentence {
        if let Some(kind) = self.kind(sentence) {
            return kind;
        }
        let words = words_only(sentence);
        let lines = pattern!(
            r"(<f>|\b(?:two|three|four|five|six|seven|eight|nine)) (?:following |next |more |subsequent )?(?:lines?|rows)\b"
        );
        let verb = pattern!(
            r"\b(?:contain(?:s|ing)?(?: of)?|consist(?:s|ing)?(?: of)?|lists|gives|(?:re)?presented by|denoted by|follows?|set by|determined by|holds?|has|have|features|includes?|there (?:is|are|will)|(?:are|is|be) given(?: by| as)?|is|with|followed by|as|in the (?:form|format)(?: of)?|described (?:by|with))\b"
        );
        let place = pattern!(
            r"\b(?:lines?|input|row|them|which|each|you|next|following|follows?|description|it|then|edge|first)\b|",
            OF_TESTS
        )
        .find(sentence);
        // Announced lines may be described under any name: "A road is given by…"
        let place = pattern!("^").find(sentence).filter(|_| self.pending.is_some()).or(place);
        let is_guarantee =
            pattern!(r"^\W*(it is guaranteed|it's guaranteed|note|the sum|all |if |additional)")
                .is_match(sentence);
        let repeat = lines.captures(sentence).filter(|_| !is_guarantee);
        let verbs = place
            .filter(|_| !is_guarantee)
            .into_iter()
            .flat_map(|it| verb.find_iter(sentence).filter(move |verb| verb.start() >= it.start()));
        // In "contains descriptions: each line contains two integers", the last verb before the values counts.
        let declaration = verbs.take(4).find_map(|verb| {
            Some((&sentence[..verb.start()], Values::read(&self.layout, &sentence[verb.end()..])?))
        });
        let head = declaration.as_ref().map_or(sentence, |it| it.0);
        let of_each_test =
            pattern!(r"\b(?:each|every) (?:of the (?:<f> )?)?(?:query|", OF_TESTS, ")")
                .is_match(head);
        if of_each_test
            && self.pending.is_none()
            && !self.layout.fields.is_empty()
            && self.layout.tests().is_none()
            && !self.layout.start_tests()
        {
            return Sentence::Unclear;
        }
        let repeat = repeat.filter(|it| it.get(0).is_some_and(|it| it.start() < head.len()));
        if let Some(count) = repeat.as_ref().map(|it| number(&it[1])) {
            let Some(count) = self.layout.count(&count) else { return Sentence::Unclear };
            let counts_tests = self.layout.tests().is_some_and(|it| count.ends_with(&self.layout.fields[it].name) || count.parse::<u8>().is_ok()) && self.layout.items.len() == 1;
            // "Each test case consists of two lines" is followed by a sentence on each.
            let is_outline = count.parse::<u8>().is_ok() && declaration.is_none() && pattern!(r"(consists? of|contains?|described (by|in|with)|given (in|by|on)) \w+ lines").is_match(&words);
            if self.pending.as_ref().is_some_and(|it| it.last != count) {
                return Sentence::Unclear;
            }
            self.pending = (!counts_tests && !is_outline).then(|| Run::up_to(count));
        } else if let Some(found) = pattern!(r"^(?:then|next|after that)?,? ?(?:follow )?<F> \w+ follows?\b|descriptions? of (?:the )?<F> \w+ follows?").captures(sentence) {
            let count = found.get(1).or(found.get(2)).and_then(|it| self.layout.count(it.as_str()));
            let counts_tests = |count: &String| self.layout.tests().is_some_and(|it| self.layout.fields[it].name == *count);
            self.pending = count.filter(|it| !counts_tests(it)).map(Run::up_to);
            if declaration.is_none() {
                return Sentence::Announcement(sentence.to_owned());
            }
        }
        match declaration {
            Some((head, values)) => {
                self.declare(head, values, sentence).unwrap_or(Sentence::Unclear)
            }
            None if repeat.is_some() => Sentence::Announcement(sentence.to_owned()),
            None if is_about_tests(&words) => Sentence::Announcement(String::new()),
            None if !is_guarantee
                && pattern!(
                    r"\b(first|second|third|next|last|following|each|only) (§ )?lines?\b"
                )
                .is_match(&words) =>
            {
                Sentence::Unclear
            }
            None => Sentence::Other,
        }
    }

    /// "`1 l r` (1 ≤ l ≤ r ≤ n) — add …", after the lines of the queries have been announced.
    fn kind(&mut self, sentence: &str) -> Option<Sentence> {
        let shown = pattern!(r#"^["'•-]* ?((?:(?:<f>|<c>|[+?!-]) ?)+)["']? ?([(:—–,-].*|$)"#)
            .captures(sentence)?;
        let form = shown[1].replace(['⟦', '⟧', '‹', '›'], " ");
        let (literal, fields) = pattern!(r"^ *(\d+|[+?!-])((?: .*)?)$")
            .captures(&form)
            .map(|it| (it[1].to_owned(), it[2].to_owned()))?;
        let symbols = if fields.trim().is_empty() {
            Vec::new()
        } else {
            names(&fields).filter(|it| it.1.is_none())?.0
        };
        let run = match (self.pending.take(), self.layout.items.last()) {
            (Some(run), _) => {
                self.layout.items.push(Item::Repeat(run.clone(), vec![Item::Line(Vec::new())]));
                run
            }
            (None, Some(Item::Repeat(run, _))) if self.has_open_kinds => run.clone(),
            _ => return None,
        };
        self.has_open_kinds = true;
        let declare = |symbol: &Symbol| {
            let running = Vec::from_iter(
                (0..symbol.subscripts.len()).filter(|&at| is_index(&symbol.subscripts[at])),
            );
            self.layout.declare(symbol, &running, std::slice::from_ref(&run), None)
        };
        let fields: Option<Vec<FieldId>> = symbols.iter().map(declare).collect();
        let (Some(fields), Some(Item::Repeat(_, body))) = (fields, self.layout.items.last_mut())
        else {
            return Some(Sentence::Unclear);
        };
        if let [Item::Line(kinds)] = &mut body[..] {
            kinds.push(
                [Entry::Literal(literal)]
                    .into_iter()
                    .chain(fields.iter().copied().map(Entry::Field))
                    .collect(),
            );
        }
        Some(Sentence::Declaration(fields, shown[2].to_owned()))
    }

    fn declare(&mut self, head: &str, values: Values, sentence: &str) -> Option<Sentence> {
        let Values { symbols, columns, is_joined, is_unnamed, rest } = values;
        let is_again = std::mem::replace(&mut self.is_last_unnamed, is_unnamed)
            && self.pending.is_none()
            && pattern!(r"of them|these lines|each line|-th").is_match(head);
        if is_again {
            self.pending = self.layout.take_back_repeat();
        }
        let is_same_line =
            pattern!(r"\bsame line|^then,? *$").is_match(head) && self.pending.is_none();
        let is_new_line = pattern!(r"\b(second|third|fourth|last|next|following) line\b")
            .is_match(head)
            && !pattern!(r"\beach\b|<f>").is_match(head);
        let is_first_of_record =
            pattern!(r"\bfirst line\b").is_match(head) && self.pending.is_some();
        let names_line =
            pattern!(r"\b(lines?|input|row|you|them|first)\b|^(it|then) *$|", OF_TESTS)
                .is_match(head)
                || self.pending.is_some()
                || self.layout.fields.is_empty();
        if (self.pending.is_some() && is_new_line) || is_first_of_record || !names_line {
            return None;
        }
        let run = match self.layout.items.last() {
            Some(Item::Repeat(run, _)) if is_same_line => Some(run.clone()),
            _ => self.pending.take(),
        };
        // "The first two lines contain the strings s and t."
        let is_one_each = run.as_ref().is_some_and(|it| it.last == symbols.len().to_string())
            && columns.is_none()
            && !pattern!(r"\beach\b|-th").is_match(head);
        let (run, mut fields) = (run.filter(|_| !is_one_each), Vec::new());
        for (at, symbol) in symbols.iter().enumerate() {
            let columns = columns.clone().filter(|_| at + 1 == symbols.len());
            let symbol = if run.is_some() && columns.is_some() && columns.as_ref()?.1.is_none() {
                symbol.clone().with_pair_split()
            } else {
                symbol.clone()
            };
            let repeats = run.is_some() || columns.is_some();
            let is_running = |&place: &usize| {
                (repeats && is_index(&symbol.subscripts[place]))
                    || columns.as_ref().is_some_and(|it| it.1 == Some(place))
            };
            let running = Vec::from_iter((0..symbol.subscripts.len()).filter(is_running));
            let id = self.layout.declare(
                &symbol,
                &running,
                run.as_slice(),
                columns.as_ref().map(|it| it.0.clone()),
            )?;
            self.layout.fields[id].is_joined = is_joined && columns.is_some();
            fields.push(id);
        }
        let entries = fields.iter().copied().map(Entry::Field);
        let last_line = match self.layout.items.last_mut().filter(|_| is_same_line) {
            Some(Item::Repeat(_, body)) => body.last_mut(),
            other => other,
        };
        match (last_line, run) {
            (Some(Item::Line(kinds)), _) => kinds.last_mut()?.extend(entries),
            (_, Some(run)) => {
                self.layout.items.push(Item::Repeat(run, vec![Item::Line(vec![entries.collect()])]))
            }
            _ if is_one_each => {
                self.layout.items.extend(entries.map(|it| Item::Line(vec![vec![it]])))
            }
            (_, None) => self.layout.items.push(Item::Line(vec![entries.collect()])),
        }
        self.has_open_kinds = false;
        if pattern!(r"\b(?:number|amount|count) of (?:the )?(?:test[ -]?cases|tests\b|(?:input )?(?:data )?sets|test sets|cases)").is_match(sentence) {
            self.layout.start_tests();
        }
        Some(Sentence::Declaration(fields, rest))
    }
}

/// "Each test contains multiple test cases." and its like.
fn is_about_tests(words: &str) -> bool {
    let plain = "each every test tests case cases testcase testcases test-cases input inputs the a an of is are contains contain consists consist multiple several \
        description descriptions follow follows following then their its them they data set sets given described as below by in one single two three \
        four line lines per § independent file come comes next after that there this problem has more or format query queries themselves followed presented represented";
    let is_plain = |word: &&str| {
        word.is_empty() || plain.split_whitespace().any(|it| it.eq_ignore_ascii_case(word))
    };
    let all = split_outside(words, &[' ', ',', '.', ':', '—']);
    all.iter().all(is_plain) && pattern!("test|case|description|quer").is_match(words)
}
