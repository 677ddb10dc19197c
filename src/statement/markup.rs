//! From HTML, Markdown or pasted text to lines, with each formula and each piece of code marked.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex_lite::Captures;

use super::pattern::pattern;

const MARKS: [char; 4] = ['⟦', '⟧', '‹', '›'];
const BLOCKS: [&str; 19] = [
    "p",
    "div",
    "br",
    "li",
    "ul",
    "ol",
    "pre",
    "blockquote",
    "section",
    "tr",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "center",
    "title",
];
const VOID: [&str; 9] = ["br", "hr", "img", "meta", "link", "input", "source", "wbr", "col"];
/// These repeat a formula for the eye, or belong to a button or to the Japanese statement.
const HIDDEN_CLASSES: [&str; 6] =
    ["MathJax", "MJX", "katex-html", "lang-ja", "btn-copy", "input-output-copier"];
/// No statement nests so deep, and looking for an element's start must stay cheap.
const MAX_DEPTH: usize = 200;

pub(super) struct Line {
    pub(super) text: String,
    /// Which preformatted or quoted block it is in, counted through the page.
    pub(super) block: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    Html,
    Markdown,
    /// As a browser copies it, with nothing to tell formulas from words.
    Pasted,
}

impl Markup {
    pub(super) fn of(text: &str) -> Self {
        let starts_with_tag = text.trim_start().starts_with('<');
        if pattern!(r"(?m)^(#{1,6} +\**(input|constraints)|```)").is_match(text)
            && !pattern!("<html").is_match(text)
        {
            Self::Markdown
        } else if starts_with_tag || pattern!("</(p|div|var)>").is_match(text) {
            Self::Html
        } else {
            Self::Pasted
        }
    }
}

/// What holds for the text inside an element.
#[derive(Clone, Copy, Default)]
struct Context {
    is_hidden: bool,
    /// KaTeX shows its source only in an annotation.
    awaits_annotation: bool,
    is_marked: bool,
    block: Option<usize>,
}

#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    line: String,
    /// Each open element, what holds in it, and what its end adds to the text.
    open: Vec<(String, Context, &'static str)>,
    blocks: usize,
}

pub(super) fn lines(text: &str, markup: Markup) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(MARKS, " ");
    match markup {
        Markup::Html => html_lines(&text),
        Markup::Markdown => html_lines(&markdown_as_html(&text)),
        Markup::Pasted => {
            // KaTeX's subscripts and exponents come on lines of their own, the first with a zero-width space.
            let text = pattern!(" \n([^\n]{1,12})\n\u{200B}\n ?").replace_all(&text, "_{$1}");
            let text = pattern!(r"(\d) \n(-?−?\w{1,6})\n ").replace_all(&text, "$1^{$2}");
            text.lines().map(|line| Line { text: line.to_owned(), block: None }).collect()
        }
    }
}

fn markdown_as_html(text: &str) -> String {
    // A formula's own `_`, `*` and `\` must not pass for Markdown's.
    let protect = |found: &Captures<'_>| match found.get(1) {
        Some(formula) => formula
            .as_str()
            .chars()
            .map(|c| if "_*\\<[]`".contains(c) { format!("&#{};", c as u32) } else { c.into() })
            .collect(),
        None => found[0].to_owned(),
    };
    let text = pattern!(r"```[^`]*```|`[^`\n]*`|(\$+[^$\n]+\$+)").replace_all(text, protect);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&text));
    html
}

fn html_lines(html: &str) -> Vec<Line> {
    let (mut reader, mut emitter) = (Reader::default(), DefaultEmitter::default());
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.add(&String::from_utf8_lossy(&text).replace(MARKS, " ")),
            _ => {}
        }
    }
    reader.end_line();
    reader.lines
}

impl Reader {
    fn context(&self) -> Context {
        self.open.last().map(|it| it.1).unwrap_or_default()
    }

    fn add(&mut self, text: &str) {
        let context = self.context();
        for character in text.chars().filter(|_| !context.is_hidden && !context.awaits_annotation) {
            match character {
                '\n' if context.block.is_some() && !context.is_marked => self.end_line(),
                '\n' => self.line.push(' '),
                other => self.line.push(other),
            }
        }
    }

    fn end_line(&mut self) {
        let (text, block) = (std::mem::take(&mut self.line), self.context().block);
        self.lines.extend((!text.trim().is_empty()).then_some(Line { text, block }));
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map(|it| String::from_utf8_lossy(it))
                .unwrap_or_default()
        };
        let (class, mut context) = (attribute("class"), self.context());
        let has_class = |start: &str| class.split_whitespace().any(|it| it.starts_with(start));
        if BLOCKS.contains(&&*name) && !context.is_marked && !context.is_hidden {
            self.end_line();
        }
        let is_script_formula = attribute("type").starts_with("math/tex");
        context.is_hidden |= HIDDEN_CLASSES.into_iter().any(has_class)
            || (["script", "style", "button", "noscript", "svg"].contains(&&*name)
                && !is_script_formula);
        let is_formula =
            name == "var" || is_script_formula || has_class("tex-span") || has_class("katex");
        let is_code = ["code", "tt"].contains(&&*name) || has_class("tex-font-style-tt");
        let (start, end) = match &*name {
            _ if context.is_hidden => ("", ""),
            "img" if has_class("tex-formula") => ("⟦<picture>⟧", ""),
            // Markdown has no heading over a sample.
            "code" if has_class("language-input") || has_class("language-output") => {
                let text =
                    if has_class("language-input") { "Sample Input" } else { "Sample Output" };
                self.lines.push(Line { text: text.to_owned(), block: None });
                ("", "")
            }
            "code" if self.open.last().is_some_and(|it| it.0 == "pre") && self.line.is_empty() => {
                ("", "")
            }
            "sub" => ("_{", "}"),
            "sup" => ("^{", "}"),
            _ if context.is_marked => ("", ""),
            _ if is_formula => ("⟦", "⟧"),
            _ if is_code => ("‹", "›"),
            _ => ("", ""),
        };
        self.line.push_str(start);
        context.is_marked |= end.starts_with(MARKS);
        context.awaits_annotation =
            (context.awaits_annotation || has_class("katex")) && name != "annotation";
        if ["pre", "blockquote"].contains(&&*name) {
            self.blocks += 1;
            context.block = Some(self.blocks);
        }
        if !VOID.contains(&&*name) && !tag.self_closing && self.open.len() < MAX_DEPTH {
            self.open.push((name, context, end));
        } else {
            self.line.push_str(end);
        }
    }

    fn end(&mut self, name: &str) {
        let Some(at) = self.open.iter().rposition(|it| it.0 == name) else { return };
        let context = self.open[at].1;
        self.line.extend(self.open[at..].iter().rev().map(|it| it.2));
        if BLOCKS.contains(&name) && !context.is_marked && !context.is_hidden {
            self.end_line();
        }
        self.open.truncate(at);
    }
}
