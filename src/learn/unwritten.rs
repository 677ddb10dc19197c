//! Whether a count is really one that the input does not write. Such a layout fits nearly anything, so
//! it would else stand in for a count that the search does not know, and shrink to invalid inputs.

use super::layout::{Count, Item, LineCursor, LineShape, TokenLine};

/// From so many different counts on, it is no chance that they all grow with the numbers before them.
const TELLING_COUNTS: usize = 6;
const MOST_SIGHTINGS: usize = 64;
/// So many of a line's own numbers may be what counts it, or the lines after it.
const LEADING_FIELDS: usize = 2;

/// A count, and the numbers that it could follow from.
type Observation = (Vec<i64>, usize);

fn observation(in_view: &[Option<i64>], line: Option<&TokenLine<'_>>, count: usize) -> Observation {
    let own = line.into_iter().flat_map(|it| &it.fields).take(LEADING_FIELDS);
    (in_view.iter().flatten().copied().chain(own.filter_map(|it| it.parse().ok())).collect(), count)
}

/// Whether the count varies apart from the numbers before it: it grows though none of those does.
fn is_free(observations: &[Observation]) -> bool {
    let mut counts: Vec<usize> = observations.iter().map(|it| it.1).collect();
    counts.sort_unstable();
    counts.dedup();
    let grows_alone = |(own, count): &Observation, (theirs, other): &Observation| {
        count > other && own.iter().zip(theirs).all(|(a, b)| a <= b)
    };
    let has_grown_alone =
        || observations.iter().any(|a| observations.iter().any(|b| grows_alone(a, b)));
    counts.len() > 1 && (counts.len() < TELLING_COUNTS || has_grown_alone())
}

/// Whether the inputs bear out each unwritten count of an item that stands at the cursors.
pub(super) fn is_believable<'a>(item: &Item<'a>, cursors: &[LineCursor<'a>]) -> bool {
    let mut widths = Vec::new();
    for cursor in cursors {
        let most = widths.len() + MOST_SIGHTINGS.div_ceil(cursors.len());
        cursor.clone().pass(item, &mut |shape, line, in_view| {
            if matches!(shape, LineShape::Fields(_, Some(Count::Unwritten))) && widths.len() < most
            {
                widths.push(observation(in_view, Some(line), line.fields.len()));
            }
        });
    }
    if !widths.is_empty() && !is_free(&widths) {
        return false;
    }
    let (Item::Until(_, body) | Item::Repeat(_, body)) = item else { return true };
    let first_width = |cursor: &LineCursor<'_>| cursor.rest.first().map(|line| line.fields.len());
    // Lines of any length would also fit a header and whatever it counts.
    let has_header = cursors.iter().all(|it| first_width(it) == first_width(&cursors[0]))
        || (matches!(item, Item::Until(..)) && !cursors[0].values.is_empty());
    if has_header
        && matches!(body[..], [Item::TokenLine(LineShape::Fields(_, Some(Count::Unwritten)))])
    {
        return false;
    }
    let Item::Until(closing, _) = item else { return true };
    let may_count_tests = |cursor: &LineCursor<'_>| matches!(cursor.values[..], [Some(tests)] if tests <= cursor.rest.len() as i64);
    let lines: Vec<_> =
        cursors.iter().map(|it| observation(&it.values, it.rest.first(), it.rest.len())).collect();
    closing.is_some() || (is_free(&lines) && !cursors.iter().all(may_count_tests))
}
