//! What a sentence says of fields in words: bounds, lengths, letters, parity, order and repeats.

use super::alphabet::Alphabet;
use super::comparisons::{Rule, distinct_rule};
use super::formula::{is_index, symbol};
use super::pattern::{formulas, pattern, words_only};
use super::sentence::{Care, Reader, UPPER};
use super::terms::{Term, translate, translate_list};
use super::text::number;

const LOWER: &str =
    r"(?:at least|no(?:t)? (?:less|smaller|fewer|shorter) than|greater than or equal to)";

/// What a sentence says of its subjects, with `§` in their place.
#[derive(Default)]
struct Claims {
    bounds: Vec<String>,
    /// Those that name a field by its name alone.
    properties: Vec<String>,
    is_length: bool,
    /// They all have the same length.
    is_equal: bool,
}

impl Reader<'_> {
    /// Bounds in words, and properties such as parity.
    fn take_claims(&mut self, care: Care) -> Option<Claims> {
        let mut claims = Claims::default();
        self.rest = pattern!(r"\b(?:valid|correct|balanced) parenthes[ie]s (?:sequence|string)")
            .replace(&self.rest, "$0 consisting of ‹(› ‹)›")
            .into_owned();
        self.rest = pattern!(r"\b(?:with|of) (two|three|four) characters")
            .replace(&self.rest, |it: &regex_lite::Captures<'_>| {
                format!("of length ⟦{}⟧", number(&it[1]))
            })
            .into_owned();
        if self
            .take(pattern!(
                r"\bno two (?:neighbou?ring|adjacent|consecutive) (?:characters|letters)"
            ))
            .is_some()
        {
            self.take(pattern!(r"\bare (?:equal|the same)\.?$"))?;
            claims.properties.push("§_i ≠ §_{i+1}".to_owned());
        }
        self.rest = pattern!(r"(character|symbol) is (?:either )?⟦(\d)⟧ or ⟦(\d)⟧")
            .replace(&self.rest, "$1 ‹$2› ‹$3›")
            .into_owned();
        self.rest = pattern!("(digits) (?:from |between )?⟦(\\d)⟧ (?:to|and|through) ⟦(\\d)⟧")
            .replace(&self.rest, "$1 ‹$2›-‹$3›")
            .into_owned();
        let permutation = pattern!(
            r"\bpermutations?\b(?: <F>)?(?: of (?:length|size) <f>| of (?:the |all )?(?:set )?(?:first <f> (?:positive |natural )?)?(?:integers|numbers)?(?: ?(?:from |between )?⟦[(⦃\[]? ?(\d)[^⟧]*⟧(?: (?:to|through|and) <f>)?)?)?"
        );
        if let Some(found) = self.take(permutation) {
            self.rest +=
                &if found[1].is_empty() { String::new() } else { format!("⟦{}⟧", found[1]) };
            claims.properties.push("permutation §".to_owned());
            claims.bounds.extend((found[2] == "0").then(|| "0 ≤ §".to_owned()));
        }
        if let Some(found) = self.take(pattern!(r"(at most|exactly|up to|no more than|with|has) (\w+|<f>) (?:digits? after the decimal(?: point)?|decimal places)")) {
            claims.properties.push(format!("decimals(§) {} {}", if ["exactly", "with", "has"].contains(&&*found[1]) { "=" } else { "≤" }, number(&found[2])));
            self.take(pattern!(r"\b(?:real|decimal)\b"));
        }
        let counted = pattern!(
            r"(?:(?:exactly |of )?<F>[ -](?:characters?|letters?|symbols)\b|\bof (?:exactly )?<F> (?:lower|upper|small|capital|digits))"
        );
        if let Some(found) = counted.captures(&self.rest).filter(|it| {
            !pattern!(UPPER, " $|", LOWER, " $|(and|to) $")
                .is_match(&self.rest[..it.get(0).map_or(0, |it| it.start())])
        }) {
            let count = found.get(1).or(found.get(2))?.as_str().to_owned();
            claims.bounds.push(format!("§ = {}", self.term(&count)?));
            claims.is_length = true;
            self.rest = self.rest.replacen(&format!("⟦{count}⟧"), "", 1).replace("exactly", "");
        }
        if let Some(found) = self.take(pattern!(r"\b(?:(?:of|with|has|have|having) (?:a |the |equal |the same )?lengths?(?: of| exactly| equal to)*|length-?) ?<F>(?: each)?")) {
            // In "of the length of S", that is the subject.
            claims.bounds.push(format!("§ = {}", self.term(&found[1])?));
            claims.is_length = true;
        }
        claims.is_length |= self
            .take(pattern!(r"\blengths?\b|\bnumber of (?:characters|letters|symbols)\b"))
            .is_some();
        if let Some(found) = self
            .take(pattern!(r"\b(?:between <F> and|(?:(?:in (?:the )?)?range (?:from )?|from )<F> (?:to|through)) <F>"))
        {
            claims.bounds.push(format!(
                "{} ≤ § ≤ {}",
                self.term(&format!("{}{}", found[1], found[2]))?,
                self.term(&found[3])?
            ));
        }
        if let Some(found) = self.take(pattern!(r"\b(?:in|within|from) (?:the )?(?:range|interval|segment) ⟦[\[⦃] ?([^,;⟧]+)[,;](?:[^⟧]*,)?([^,⟧]+)[\]⦄]⟧")) {
            claims.bounds.push(format!("{} ≤ § ≤ {}", self.term(&found[1])?, self.term(&found[2])?));
        }
        let is_absolute =
            self.take(pattern!(r"\b(?:by |in )?(?:their |its )?absolute values?")).is_some();
        let bounds = [
            (pattern!(UPPER, " <F>"), if is_absolute { "|§| ≤ ¤" } else { "§ ≤ ¤" }),
            (pattern!(LOWER, " <F>"), "¤ ≤ §"),
            (pattern!("(?:a divisor of|divides) <F>"), "§ divides ¤"),
            (pattern!("less than <F>"), if is_absolute { "|§| < ¤" } else { "§ < ¤" }),
            (pattern!("(?:a multiple of|multiples of|divisible by) <F>"), "¤ divides §"),
            (
                pattern!(r"\b(?:is|are|equals?) (?:both |exactly |equal to )*⟦([^⟧]*)⟧\.?\s*$"),
                "§ = ¤",
            ),
        ];
        for (words, rule) in bounds {
            if let Some(found) = self.take(words) {
                claims.bounds.push(rule.replace('¤', &self.term(&found[1])?));
            }
        }
        if let Some(found) = self.take(pattern!(r"\b(?:is|are|equals?(?: to)?) (?:either |one of )?(⟦-?\d[\d, -]*⟧(?:(?:,| or|, or|, and| and) ⟦-?\d+⟧)+)")) {
            claims.bounds.push(format!("§ in {{{}}}", Vec::from_iter(formulas(&found[1])).join(", ")));
        }
        let properties = [
            (pattern!(r"\beven\b-?"), "even §"),
            (pattern!(r"\bodd\b-?"), "odd §"),
            (pattern!(r"\bprimes?\b"), "prime §"),
            (pattern!(r"\ba power of (?:two|⟦2⟧)"), "§ is a power of 2"),
            (
                pattern!(r"\b(?:sorted |given )?in (?:the )?non-?decreasing order"),
                "non-decreasing §",
            ),
            (
                pattern!(r"\b(?:sorted |given )?in (?:the )?non-?increasing order"),
                "non-increasing §",
            ),
            (
                pattern!(
                    r"\b(?:sorted |given )?in (?:the )?(?:strictly )?(?:increasing|ascending) order|\bstrictly increasing"
                ),
                "increasing §",
            ),
            (
                pattern!(
                    r"\b(?:regular|balanced|correct|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)"
                ),
                "balanced §",
            ),
        ];
        // In a description of several fields, only a word before their names is about them all.
        let is_in_front = |words: &regex_lite::Regex, rest: &str| {
            words.find(rest).is_some_and(|it| !rest[..it.start()].contains(['⟦', ',', '(']))
        };
        for (words, rule) in properties {
            if (self.topic.len() == 1 || care == Care::Constraint || is_in_front(words, &self.rest))
                && self.take(words).is_some()
            {
                claims.properties.push(rule.to_owned());
            }
        }
        claims.is_equal =
            claims.is_length && self.take(pattern!(r"\b(?:equal|the same|same)\b")).is_some();
        Some(claims)
    }

    /// All that is said of some fields by name, or of the topic.
    pub(super) fn claims(&mut self, care: Care) -> Option<()> {
        let (layout, before) = (self.layout, words_only(&self.rest));
        let claims = self.take_claims(care)?;
        let alphabet =
            if self.rest.contains('‹') || care == Care::Constraint || !self.topic.is_empty() {
                Alphabet::take(&mut self.rest)
            } else {
                None
            };
        while alphabet.is_some()
            && self
                .take(pattern!(r"\b(?:only|either|(?:can|may) (?:be|contain|consist|only))\b"))
                .is_some()
        {}
        let same_place = pattern!(
            r"\bno two (?:given )?\w+ (?:coincide|(?:are|stand|are located|lie) (?:at|on|in) (?:the same|one) (?:point|position|place|square|cell)|(?:have|share|occupy) the same (?:coordinates?|position|location|cell|point))"
        );
        self.rest = same_place.replace(&self.rest, "distinct points").into_owned();
        let sign =
            self.take(pattern!(r"\b(non-?positive|non-?negative|positive|natural)\b")).map(|it| {
                match &*it[1] {
                    "positive" | "natural" => "1 ≤ §",
                    word if word.ends_with("positive") => "§ ≤ 0",
                    _ => "0 ≤ §",
                }
            });
        let is_distinct = self.take(pattern!(r"\b(?:pairwise |mutually )?(?:distinct|different|unique (?:integers|numbers|values|strings)|unique\.?\s*$)\b(?: from (?:each other|one another))?")).is_some();
        let names_rows = is_distinct
            && self
                .take(pattern!(
                    r"(?:<f> )?\b(?:pairs|points|coordinates|positions|triples|tuples|cells)\b"
                ))
                .is_some();
        if is_distinct {
            // "The n integers a_1, …, a_n" starts with their count.
            self.take(pattern!(r"<f> (?:integers|numbers|strings|values)\b"));
        }
        let is_tuple = formulas(&self.rest).any(|it| {
            it.starts_with('(')
                && !is_index(it.trim_matches(['(', ')']).split(',').next().unwrap_or_default())
        });
        let (is_listed, is_of_letters) = (
            self.rest.contains('…'),
            formulas(&self.rest).filter_map(symbol).any(|it| !it.subscripts.is_empty()),
        );
        let listed = self.rest.clone();
        if is_tuple {
            let first = formulas(&self.rest).find(|it| it.starts_with('('))?.split(')').next()?
                [1..]
                .to_owned();
            let whole = pattern!(r"_(\{[^}]*\}|\w)").replace_all(&first, "");
            self.rest =
                pattern!("<f>").replace_all(&self.rest, " ").into_owned() + &format!("⟦{whole}⟧");
        }
        let says_nothing = claims.bounds.is_empty()
            && claims.properties.is_empty()
            && alphabet.is_none()
            && !is_distinct
            && !claims.is_equal;
        let mut subjects = match care {
            Care::Constraint => self.take_subjects()?,
            // "(1 ≤ a, b ≤ n, a and b are distinct)"
            Care::Description
                if is_distinct
                    && self.topic.len() > 2
                    && pattern!(r"§[^§]*\b(distinct|different)").is_match(&before) =>
            {
                self.take_subjects()?
            }
            Care::Description => Vec::new(),
        };
        if subjects.is_empty() {
            // With two lists of points, "all points" means those of both.
            let lists = layout.records().into_iter().filter(|it| it.1.len() >= 2).count();
            Some(()).filter(|()| !names_rows || lists < 2 || care == Care::Description)?;
            let last_record = layout
                .records()
                .pop()
                .map(|it| it.1)
                .filter(|it| names_rows && self.topic.is_empty() && it.len() == 2);
            let coordinates = translate_list(layout, "x, y").filter(|it| {
                names_rows
                    && it
                        .iter()
                        .all(|it| it.field.is_some_and(|id| !layout.fields[id].rows.is_empty()))
            });
            let last_record =
                coordinates.map(|it| it.iter().flat_map(|it| it.field).collect()).or(last_record);
            subjects = last_record
                .as_deref()
                .unwrap_or(self.topic)
                .iter()
                .map(|&it| Term::of_field(layout, it))
                .collect();
        }
        if says_nothing && sign.is_none() {
            return (!claims.is_length || care == Care::Description).then_some(());
        }
        // What holds for one of them, unnamed, is no rule on each.
        let is_about_some = pattern!(
            r"^(?:it is guaranteed that )?(?:(?:only )?one of|either|there (?:is|are)|§,? or §)|\bcontains (?:an?|one) (?:even|odd|prime|positive)"
        );
        if subjects.is_empty()
            || (care == Care::Constraint && is_about_some.is_match(before.trim_start()))
        {
            return None;
        }

        if is_distinct {
            let is_tuple = is_tuple || (names_rows && subjects.len() == 2);
            let rule = match &subjects[..] {
                [a, b] if !is_tuple && !is_listed && !pattern!(r"\ball\b").is_match(&before) => {
                    Rule::new(format!("{} ≠ {}", a.text, b.text), &subjects)
                }
                // "a_{i,1}, …, a_{i,k} are distinct"
                [only] if is_listed && pattern!(r"_\{i,").is_match(&listed) => {
                    Rule::new(format!("distinct {}", layout.fields[only.field?].name), [only])
                }
                _ => distinct_rule(layout, &subjects, is_tuple)
                    .filter(|_| is_tuple || !names_rows || subjects.len() == 1)?,
            };
            self.reading.rules.push(rule);
        }
        if claims.is_equal {
            let lengths = Vec::from_iter(subjects.iter().map(|it| format!("|{}|", it.text)));
            self.reading.rules.push(Rule::new(
                Some(lengths.join(" = ")).filter(|_| subjects.len() > 1)?,
                &subjects,
            ));
        }
        for subject in &subjects {
            let name = subject.field.map(|it| &layout.fields[it].name);
            let mut rules = Vec::from_iter(sign.map(|it| it.replace('§', &subject.text)));
            let is_length = claims.is_length
                || (alphabet.is_some()
                    && pattern!(r"\b(strings?|words?|characters|letters)\b").is_match(&before));
            let measured =
                if is_length { format!("|{}|", subject.text) } else { subject.text.clone() };
            rules.extend(claims.bounds.iter().map(|it| it.replace('§', &measured)));
            for property in &claims.properties {
                rules.push(property.replace('§', name?));
            }
            if let (None, Some(letter)) = (name, alphabet.as_ref().and_then(Alphabet::only_letter))
            {
                rules.push(format!("{} = '{letter}'", subject.text));
            } else if let Some(alphabet) = &alphabet {
                let (id, is_whole) = (
                    subject.field?,
                    pattern!(r"\b(strings?|words?|sequence|consist\w*|contain\w*|characters)\b|(character|letter|symbol) (of|in)\b")
                        .is_match(&before),
                );
                let is_letter_of_word = is_of_letters
                    && layout.fields[id].runs().is_empty()
                    && subject.indices.len() == 1;
                rules.push(format!("{} in {}", name?, alphabet.written()?));
                self.reading.words.extend(
                    (!alphabet.is_words())
                        .then_some((id, !is_whole && !is_letter_of_word && !claims.is_length)),
                );
            }
            self.reading.rules.extend(rules.into_iter().map(|it| Rule::new(it, [subject])));
        }
        Some(())
    }

    /// "n is even", among the bounds of several fields.
    pub(super) fn named_properties(&mut self) -> Option<()> {
        self.rest = pattern!(r"both (<f>) and (<f>) are (even|odd)\b")
            .replace(&self.rest, "$1 is $3; $2 is $3")
            .into_owned();
        let property = pattern!(
            r"(^|[(;,]|that|and) *<F> (?:is|are) (?:always )?(?:an? )?(?:(?:odd )?(even|prime|odd)\b|(not )?(?:divisible by|multiple of) <F>)"
        );
        while let Some(found) = property.captures(&self.rest).filter(|it| {
            !it[2].contains('…')
                && !pattern!("⟧,? ?(and)?$").is_match(
                    self.rest[..it.get(2).map_or(0, |it| it.start() - '⟦'.len_utf8())]
                        .trim_end()
                        .trim_end_matches(','),
                )
        }) {
            let subject = translate(self.layout, &found[2], false)?.pop()?;
            let name = subject.field.map_or(&subject.text, |it| &self.layout.fields[it].name);
            let text = match (found.get(3), found.get(4), found.get(5).map(|it| it.as_str())) {
                (Some(word), ..) => format!("{} {name}", word.as_str().to_lowercase()),
                (_, Some(_), Some("2")) => format!("odd {name}"),
                (_, None, Some(divisor)) => {
                    format!("{} divides {}", self.term(divisor)?, subject.text)
                }
                _ => return None,
            };
            let is_odd_prime = found[0].contains("odd prime").then(|| format!("odd {name}"));
            self.reading
                .rules
                .extend([text].into_iter().chain(is_odd_prime).map(|it| Rule::new(it, [&subject])));
            self.rest = self.rest.replacen(&found[0], " ", 1);
        }
        Some(())
    }

    /// "The first character of S is not `0`."
    pub(super) fn end_letters(&mut self) -> Option<()> {
        let Some(found) = self.take(pattern!(r"\bthe (first|last) (?:character|letter|digit) (?:of|in) <F> is (not )?(?:an? )?‹([^'])›")) else { return Some(()) };
        let word = translate(self.layout, &found[2], false)?.pop()?;
        let field = Some(&self.layout.fields[word.field?]).filter(|it| it.runs().is_empty())?;
        let place = if found[1].eq_ignore_ascii_case("first") {
            "1".to_owned()
        } else {
            format!("{{|{}|}}", field.name)
        };
        let relation = if found[3].is_empty() { '=' } else { '≠' };
        self.reading
            .rules
            .push(Rule::new(format!("{}_{place} {relation} '{}'", field.name, found[4]), [&word]));
        Some(())
    }
}
