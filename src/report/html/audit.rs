//! The page of `audit`.

use serde_json::json;

use super::engine::render;
use super::plot::Axis;
use crate::problem::Stop;
use crate::report::audit::{AuditReport, tally};

pub(crate) fn page(report: &AuditReport) -> Result<String, Stop> {
    let findings = &report.findings;
    let (tests, solutions, limit) = (&findings.tests, &findings.solutions, findings.times.limit);
    let sizes = Axis::around(tests.iter().map(|it| it.bytes as f64), 0);
    let times = Axis::around(
        solutions.iter().flat_map(|it| &it.tests).filter_map(|it| it.seconds).chain([limit]),
        -3,
    );
    let rows = solutions.iter().map(|solution| {
        let point = |at: usize| {
            let cell = &solution.tests[at];
            Some(json!({ "x": sizes.place(tests[at].bytes as f64), "y": 100.0 - times.place(cell.seconds?), "cell": cell }))
        };
        json!({ "solution": solution, "tally": tally(solution), "points": Vec::from_iter((0..tests.len()).filter_map(point)) })
    });
    let values = json!({
        "report": report,
        "headline": report.headline(),
        "notes": report.notes(),
        "mistakes": Vec::from_iter(findings.holes.iter().map(|it| it.mistake.name())),
        "rows": Vec::from_iter(rows),
        "time_limit": report.time_limit(),
        "limit_at": 100.0 - times.place(limit),
        "sizes": sizes.ticks(0, &["B", "kB", "MB"]),
        "times": times.ticks(-3, &["ms", "s"]),
    });
    render("audit.html", &values)
}
