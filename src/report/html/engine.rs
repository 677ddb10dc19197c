//! The templates, and the filling of one.

use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use crate::input::{counted, cut};
use crate::problem::Stop;

const TEMPLATES: [(&str, &str); 2] =
    [("page.html", include_str!("page.html")), ("audit.html", include_str!("audit.html"))];
const EXCERPT_LINES: usize = 30;
const LINE_CHARS: usize = 200;

/// The start of a text of any length.
fn excerpt(text: &str) -> String {
    let mut lines = text.lines();
    let start =
        Vec::from_iter(lines.by_ref().take(EXCERPT_LINES).map(|it| cut(it, LINE_CHARS))).join("\n");
    match lines.count() {
        0 => start,
        more => format!("{start}\n… {}", counted(more, "more line")),
    }
}

pub(super) fn render(template: &str, values: &impl Serialize) -> Result<String, Stop> {
    let render = || {
        let mut engine = Environment::new();
        engine.add_filter("excerpt", excerpt);
        TEMPLATES.into_iter().try_for_each(|(name, text)| engine.add_template(name, text))?;
        engine.get_template(template)?.render(Serde(values))
    };
    render().map_err(|error| Stop::Broken(format!("cannot make the page: {error}")))
}
