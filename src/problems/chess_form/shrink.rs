//! How a table gets smaller.

use super::*;

pub(super) fn declare(edits: &mut Edits<Table>) {
    edits.list(|table| &mut table.rows);

    edits.words(&ID, |table| table.rows.iter_mut().map(|row| &mut row.id).collect());
    edits.words(&LABEL, |table| table.rows.iter_mut().map(|row| &mut row.label).collect());
    // Moving every value of a feature by the same step keeps all distances.
    edits.simplify(
        |table| table.query.len(),
        |table, features| {
            for feature in features {
                let least = values(table, feature).map(|value| *value).min().unwrap_or(0);
                values(table, feature).for_each(|value| *value -= least);
            }
        },
    );
    edits.integers(0, |table| values(table, 0).collect());
    edits.integers(0, |table| values(table, 1).collect());
}

fn values(table: &mut Table, feature: usize) -> impl Iterator<Item = &mut i64> {
    let all = table.rows.iter_mut().map(|row| &mut row.features).chain([&mut table.query]);
    all.filter_map(move |features| features[feature].as_mut())
}
