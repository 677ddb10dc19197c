//! Finding the layout that a set of inputs share: counts, arrays, repeated lines, blocks and tests.
//!
//! Layouts are tried from the first line down, on all the inputs at once, and of those that use up
//! every input the one that is shortest to write wins. Counts that are not written come second.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{self, Count, Item, LineCursor, LineShape, TokenLine};
use super::unwritten;
use crate::problem::{Stop, StoredText};

/// The search gives up after looking at so many lines, or at each line so many times.
const MOST_WORK: i64 = 10_000_000;
const MOST_WORK_PER_LINE: i64 = 200;
const MOST_COST: usize = 450;
/// Layouts are searched for on about so many short inputs, and then tried on them all.
const SEARCHED_INPUTS: usize = 16;
const SHORT_BYTES: usize = 32 << 10;
/// The most items of a layout or of a test, and of a block.
const MOST_ITEMS: usize = 10;
const MOST_BLOCK_ITEMS: usize = 3;
const MOST_KINDS: usize = 8;
/// The most single fields of one line, and the most that stand before an array.
const MOST_FIELDS: usize = 12;
const MOST_LEADING_FIELDS: usize = 5;

impl Count {
    fn cost(self) -> usize {
        match self {
            Self::Linear(_, 1, 0) => 0,
            Self::Linear(_, 1, -1) => 3,
            Self::Linear(..) | Self::Product(..) | Self::Position => 8,
            Self::Fixed(_) | Self::Unwritten => 35,
        }
    }
}

impl Item<'_> {
    /// How much there is to write. A field costs 10.
    fn cost(&self) -> usize {
        match self {
            Self::TokenLine(LineShape::Fields(fields, array)) => {
                2 + 10 * fields + array.map_or(0, |count| 13 + count.cost())
            }
            Self::TokenLine(LineShape::Kinds(kinds)) => {
                10 + kinds.values().map(|fields| 10 + 10 * fields).sum::<usize>()
            }
            Self::TokenLine(LineShape::Text) => 200,
            Self::Until(closing, body) => 10 + 10 * usize::from(closing.is_none()) + cost(body),
            Self::Repeat(count, body) => {
                4 + count.cost() + body.iter().map(Self::cost).sum::<usize>()
            }
        }
    }
}

/// What the lines of one shape with an array were seen to be.
struct ArrayWidths {
    singles: usize,
    count: Count,
    /// `None` if it has varied.
    width: Option<usize>,
    is_repeated: bool,
}

impl ArrayWidths {
    /// A width that never varied is fixed, as in the header `3 5 7`, unless a count on an earlier line
    /// gives just that width, and the line is no short record.
    fn penalty(&self, inputs: usize) -> usize {
        let Some(width) = self.width.filter(|&it| it <= MOST_FIELDS) else { return 0 };
        let is_record = self.is_repeated && width <= 3;
        let is_chance = self.singles > 0 || (inputs > 1 && (self.count.cost() > 0 || is_record));
        if is_chance { 10 * width } else { 0 }
    }
}

struct LayoutSearch<'a> {
    work: i64,
    tries_blocks: bool,
    tries_unwritten_counts: bool,
    /// Layouts that have been tried, as `Debug` writes them.
    passed_over: &'a [String],
    best: Option<(usize, Vec<Item<'a>>)>,
}

/// Gives `then` the plainest layout that all the inputs have, if one is found. They are from the
/// shortest on, since a wrong layout is found out soonest on a short input.
pub(super) fn with_plainest_layout<T>(
    inputs: &[&StoredText],
    passed_over: &[String],
    then: impl FnOnce(&[Item<'_>]) -> Result<Option<T>, Stop>,
) -> Result<Option<T>, Stop> {
    let short = inputs.partition_point(|it| it.bytes <= SHORT_BYTES).max(inputs.len().min(2));
    let some = inputs[..short].iter().step_by(short.div_ceil(SEARCHED_INPUTS).max(1));
    let mut searched: Vec<String> = some.map(|it| it.read()).collect::<Result<_, _>>()?;
    for _ in 0..SEARCHED_INPUTS {
        let lines: Vec<_> = searched.iter().map(|text| layout::lines(text)).collect();
        let cursors = Vec::from_iter(lines.iter().map(|it| LineCursor::new(it)));
        let Some(items) =
            [false, true].into_iter().find_map(|it| plainest_for(&cursors, passed_over, it))
        else {
            break;
        };
        let mut texts = inputs.iter().map(|it| it.read());
        match texts.find(|text| !text.as_ref().is_ok_and(|text| fits(&items, text))) {
            Some(misfit) => searched.push(misfit?),
            None => return then(&items),
        }
    }
    Ok(None)
}

fn fits(items: &[Item<'_>], text: &str) -> bool {
    let lines = layout::lines(text);
    let mut cursor = LineCursor::new(&lines);
    items.iter().all(|item| cursor.pass(item, &mut |_, _, _| {}).is_some())
        && cursor.rest.is_empty()
}

fn plainest_for<'a>(
    cursors: &[LineCursor<'a>],
    passed_over: &'a [String],
    tries_unwritten_counts: bool,
) -> Option<Vec<Item<'a>>> {
    let lines: usize = cursors.iter().map(|it| it.rest.len()).sum();
    let work = MOST_WORK.max(MOST_WORK_PER_LINE * lines as i64);
    let mut search =
        LayoutSearch { work, tries_blocks: false, tries_unwritten_counts, passed_over, best: None };
    search.extend(&mut Vec::new(), cursors, MOST_COST);
    // Blocks are many, so a rising bound on the cost keeps the search from drowning in them.
    (search.work, search.tries_blocks) = (work, true);
    for bound in [60, 100, 150, 220, MOST_COST] {
        search.extend(&mut Vec::new(), cursors, bound);
        if search.best.as_ref().is_some_and(|&(cost, _)| cost <= bound) {
            break;
        }
    }
    search.best.map(|(_, items)| items).filter(|items| !items.is_empty())
}

fn cost(items: &[Item<'_>]) -> usize {
    items.iter().map(Item::cost).sum()
}

impl<'a> LayoutSearch<'a> {
    /// The cursors after an item, and a penalty for each column in which numbers and words mix, and for
    /// each array that may as well be single fields.
    fn passed(
        &mut self,
        cursors: &[LineCursor<'a>],
        item: &Item<'a>,
    ) -> Option<(Vec<LineCursor<'a>>, usize)> {
        let (mut after, mut seen) =
            (Vec::new(), BTreeMap::<(*const LineShape<'_>, usize, bool), [bool; 2]>::new());
        let mut arrays = BTreeMap::<*const LineShape<'_>, ArrayWidths>::new();
        for cursor in cursors {
            let mut cursor = cursor.clone();
            let mut left = 200;
            self.work -= 5;
            cursor.pass(item, &mut |shape, line, _| {
                self.work -= 1;
                left -= 1;
                if let &LineShape::Fields(singles, Some(count)) = shape {
                    let width = line.fields.len() - singles;
                    let is_repeated = matches!(item, Item::Repeat(_, body) if body.len() == 1);
                    let seen = arrays.entry(shape).or_insert(ArrayWidths {
                        singles,
                        count,
                        width: Some(width),
                        is_repeated,
                    });
                    seen.width = seen.width.filter(|&it| it == width);
                }
                if let (LineShape::Fields(singles, _), 0..) = (shape, left) {
                    for (at, field) in line.fields.iter().enumerate().take(MOST_FIELDS) {
                        let is_number =
                            field.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
                        seen.entry((shape, at.min(*singles), at >= *singles)).or_default()
                            [usize::from(is_number)] = true;
                        self.work -= 2;
                    }
                }
            })?;
            after.push(cursor);
        }
        if self.tries_unwritten_counts && !unwritten::is_believable(item, cursors) {
            return None;
        }
        let has_moved = after.iter().zip(cursors).any(|(new, old)| new.rest.len() < old.rest.len());
        let mixed = seen.iter().filter(|(_, kinds)| **kinds == [true; 2]);
        let of_mixed = mixed.map(|(&(.., is_array), _)| if is_array { 30 } else { 12 });
        // With a few short inputs, such arrays give countless layouts, and crowd out the right one.
        if !self.passed_over.is_empty()
            && arrays.values().any(|it| it.width.is_some_and(|width| width <= 3))
        {
            return None;
        }
        let of_arrays = arrays.values().map(|it| it.penalty(cursors.len()));
        has_moved.then(|| (after, of_mixed.chain(of_arrays).sum()))
    }

    /// Tries every way to go on from `items`, which have led to `cursors`, for less than `bound`.
    fn extend(&mut self, items: &mut Vec<Item<'a>>, cursors: &[LineCursor<'a>], bound: usize) {
        let bound = self.best.as_ref().map_or(bound, |&(best, _)| best.min(bound));
        if cursors.iter().all(|cursor| cursor.rest.is_empty()) {
            if !self.passed_over.contains(&format!("{items:?}")) {
                self.best = Some((bound.min(cost(items)), items.clone()));
            }
            return;
        }
        if items.len() == MOST_ITEMS {
            return;
        }
        let room = bound.saturating_sub(cost(items));
        let most_block_items = if items.len() == 1 { MOST_ITEMS } else { MOST_BLOCK_ITEMS };
        let mut options = self.options(cursors, room, most_block_items);
        // After more lines, a count that was missed is likelier than none.
        if self.tries_unwritten_counts && items.len() <= 1 {
            options.splice(0..0, self.last_items(cursors, room));
        }
        for item in options {
            let Some((after, penalty)) = self.passed(cursors, &item).filter(|_| self.work > 0)
            else {
                continue;
            };
            items.push(item);
            let bound = self.best.as_ref().map_or(bound, |&(best, _)| best.min(bound));
            if cost(items) + penalty < bound {
                let before = self.best.as_ref().map(|&(best, _)| best);
                self.extend(items, &after, bound - penalty);
                if let Some((best, _)) =
                    self.best.as_mut().filter(|(best, _)| Some(*best) != before)
                {
                    *best += penalty;
                }
            }
            items.pop();
        }
    }

    fn shapes(
        &self,
        cursors: &[LineCursor<'a>],
        repeated: &[&'a TokenLine<'a>],
    ) -> Vec<LineShape<'a>> {
        let mut shapes = shapes(cursors, repeated);
        let open = [0, 1].map(|singles| LineShape::Fields(singles, Some(Count::Unwritten)));
        shapes.extend(open.into_iter().filter(|_| self.tries_unwritten_counts));
        shapes
    }

    /// The ways in which all that is left could be records up to a closing line, or to the end.
    fn last_items(&mut self, cursors: &[LineCursor<'a>], room: usize) -> Vec<Item<'a>> {
        let last = |cursor: &LineCursor<'a>| cursor.rest.last().map(|line| line.text);
        let closing =
            last(&cursors[0]).filter(|&line| cursors.iter().all(|it| last(it) == Some(line)));
        let without_closing = |cursor: &LineCursor<'a>| LineCursor {
            rest: &cursor.rest[..cursor.rest.len() - closing.iter().len()],
            ..cursor.clone()
        };
        let firsts: Vec<_> =
            cursors.iter().map(without_closing).filter(|it| !it.rest.is_empty()).collect();
        let lines: Vec<&'a TokenLine<'a>> = firsts.iter().flat_map(|it| it.rest).collect();
        self.work -= lines.len() as i64 / 4 + 10;
        let mut bodies = Vec::from_iter(
            self.shapes(&firsts, &lines).into_iter().map(|it| vec![Item::TokenLine(it)]),
        );
        if self.tries_blocks && !firsts.is_empty() {
            self.bodies(&mut Vec::new(), &firsts, room.saturating_sub(10), MOST_ITEMS, &mut bodies);
        }
        let mut items: Vec<_> = bodies.into_iter().map(|body| Item::Until(closing, body)).collect();
        items.sort_by_key(Item::cost);
        items
    }

    /// The items that could stand at the cursors, for less than `room`.
    fn options(
        &mut self,
        cursors: &[LineCursor<'a>],
        room: usize,
        most_block_items: usize,
    ) -> Vec<Item<'a>> {
        let mut items: Vec<Item<'a>> =
            self.shapes(cursors, &[]).into_iter().map(Item::TokenLine).collect();
        let mut all = counts(cursors.first().map_or(0, |it| it.values.len()));
        all.retain(|it| self.passed_over.is_empty() || matches!(it, Count::Linear(_, 1, ..=0)));
        // A fixed number of lines fits too easily to be a second guess.
        let may_be_fixed = most_block_items > 0 && self.passed_over.is_empty();
        if may_be_fixed && cursors.iter().all(|it| it.rest.len() == cursors[0].rest.len()) {
            all.extend(cursors.first().map(|it| Count::Fixed(it.rest.len() as i64)));
        }
        for count in all {
            let fits = |cursor: &LineCursor<'a>| cursor.line_count(count);
            let Some(counts) =
                cursors.iter().map(fits).collect::<Option<Vec<usize>>>().filter(|_| self.work > 0)
            else {
                continue;
            };
            let filled = || cursors.iter().zip(&counts).filter(|&(_, &count)| count > 0);
            let firsts: Vec<LineCursor<'a>> = filled()
                .map(|(cursor, &copies)| LineCursor {
                    position: 1,
                    block: (copies, cursor.values.len()),
                    ..cursor.clone()
                })
                .collect();
            let lines: Vec<&'a TokenLine<'a>> =
                filled().flat_map(|(cursor, &count)| &cursor.rest[..count]).collect();
            self.work -= lines.len() as i64 / 4 + 10;
            items.extend(
                self.shapes(&firsts, &lines)
                    .into_iter()
                    .map(|shape| Item::Repeat(count, vec![Item::TokenLine(shape)])),
            );
            if matches!(count, Count::Linear(_, 1, 0))
                && self.tries_blocks
                && most_block_items > 0
                && !firsts.is_empty()
            {
                let mut bodies = Vec::new();
                self.bodies(
                    &mut Vec::new(),
                    &firsts,
                    room.saturating_sub(4),
                    most_block_items,
                    &mut bodies,
                );
                items.extend(bodies.into_iter().map(|body| Item::Repeat(count, body)));
            }
        }
        items.retain(|item| item.cost() < room);
        items.sort_by_key(Item::cost);
        items
    }

    /// The blocks of two or more items that the first copy in each input allows.
    fn bodies(
        &mut self,
        body: &mut Vec<Item<'a>>,
        cursors: &[LineCursor<'a>],
        room: usize,
        most_items: usize,
        found: &mut Vec<Vec<Item<'a>>>,
    ) {
        if body.len() > 1 {
            found.push(body.clone());
        }
        if body.len() == most_items {
            return;
        }
        let nested = if most_items > MOST_BLOCK_ITEMS && !body.is_empty() { 2 } else { 0 };
        for item in self.options(cursors, room.saturating_sub(cost(body)), nested) {
            self.work -= 200;
            let Some((after, _)) = self.passed(cursors, &item).filter(|_| self.work > 0) else {
                continue;
            };
            body.push(item);
            self.bodies(body, &after, room, most_items, found);
            body.pop();
        }
    }
}

/// The counts that so many fields in view can give.
fn counts(in_view: usize) -> Vec<Count> {
    let recent = in_view.saturating_sub(MOST_FIELDS)..in_view;
    let linear = [(1, 0), (1, -1), (1, 1), (2, 0)]
        .into_iter()
        .flat_map(|(times, plus)| recent.clone().map(move |at| Count::Linear(at, times, plus)));
    linear
        .chain(recent.clone().take(3).flat_map(|one| {
            (one..in_view.min(one + 2)).map(move |other| Count::Product(one, other))
        }))
        .collect()
}

/// The shapes that the line at each cursor could have. `repeated` are all the lines of a repetition.
fn shapes<'a>(cursors: &[LineCursor<'a>], repeated: &[&'a TokenLine<'a>]) -> Vec<LineShape<'a>> {
    let Some(cursor) = cursors.iter().find(|it| !it.rest.is_empty()) else { return Vec::new() };
    let width = cursor.rest[0].fields.len();
    let plain = if width > MOST_FIELDS {
        LineShape::Fields(0, Some(Count::Fixed(width as i64)))
    } else {
        LineShape::Fields(width, None)
    };
    let mut shapes = vec![plain];
    for singles in 0..=MOST_LEADING_FIELDS.min(width) {
        let positions = (!repeated.is_empty() && singles == 0).then_some(Count::Position);
        let arrays = counts(cursor.values.len() + singles)
            .into_iter()
            .chain(positions)
            .map(|count| LineShape::Fields(singles, Some(count)));
        shapes.extend(arrays.filter(|shape| {
            cursor.clone().pass(&Item::TokenLine(shape.clone()), &mut |_, _, _| {}).is_some()
        }));
    }
    let mut kinds = BTreeMap::new();
    let is_kinded = repeated.iter().all(|line| {
        let fields = line.fields.len() - 1;
        *kinds.entry(line.fields[0]).or_insert(fields) == fields
            && kinds.len() <= MOST_KINDS
            && fields <= MOST_FIELDS
    });
    if is_kinded && kinds.values().any(|&fields| fields + 1 != width) {
        shapes.push(LineShape::Kinds(kinds));
    } else if is_kinded && has_equal_kinds(repeated, kinds.len()) {
        // Read as plain fields, they would lose a rule that only one kind keeps.
        shapes[0] = LineShape::Kinds(kinds);
    }
    if cursor.rest[0].text.contains(|c: char| c.is_ascii_alphabetic()) {
        shapes.push(LineShape::Text);
    }
    shapes
}

/// Whether equally wide lines start with a kind: one of very few values, before a varied field.
fn has_equal_kinds(lines: &[&TokenLine<'_>], first_values: usize) -> bool {
    let last_values: BTreeSet<_> = lines.iter().filter_map(|line| line.fields.last()).collect();
    (2..=3).contains(&first_values) && lines.len() >= 12 && last_values.len() > 2 * first_values
}
