//! The templates, and the filling of one.

use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use crate::problem::Stop;
use crate::report::excerpt::plain_head;

const TEMPLATES: [(&str, &str); 4] = [
    ("page.html", include_str!("page.html")),
    ("parts.html", include_str!("parts.html")),
    ("audit.html", include_str!("audit.html")),
    ("class.html", include_str!("class.html")),
];

pub(super) fn render(template: &str, values: &impl Serialize) -> Result<String, Stop> {
    let render = || {
        let mut engine = Environment::new();
        engine.add_filter("excerpt", plain_head);
        TEMPLATES.into_iter().try_for_each(|(name, text)| engine.add_template(name, text))?;
        engine.get_template(template)?.render(Serde(values))
    };
    render().map_err(|error| Stop::Broken(format!("cannot make the page: {error}")))
}
