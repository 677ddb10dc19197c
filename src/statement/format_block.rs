//! The layout from a block that shows it, as AtCoder's do: `A_1 A_2 … A_N`, and lines with `⋮` between.

use super::formula::{Symbol, Token, tokens};
use super::layout::{Entry, Item, Layout, Run};
use super::pattern::pattern;

/// With no dots, so many numbered fields or lines are each given a name, and more are a repetition.
const MOST_NAMED: usize = 7;
/// A record has at most so many lines.
const MOST_RECORD_LINES: usize = 5;

#[derive(Clone)]
enum Cell {
    Literal(String),
    Single(Symbol),
    /// The first element, and the place and the last value of the subscript that runs.
    Array {
        first: Symbol,
        place: usize,
        last: String,
        is_joined: bool,
    },
}

/// A line's cells. One of only dots has none.
type Row = Vec<Cell>;

/// A line or, with its first and last subscript, a repetition of several.
struct Group {
    rows: Vec<Row>,
    /// The last repetition's rows, which show which subscripts run.
    repeated: Option<(Vec<Row>, String, String)>,
}

impl Cell {
    fn symbol(&self) -> Option<&Symbol> {
        match self {
            Self::Literal(_) => None,
            Self::Single(symbol) | Self::Array { first: symbol, .. } => Some(symbol),
        }
    }

    /// The place of the subscript that counts the rows, given the same cell of another row.
    fn row_place(&self, other: &Self) -> Option<usize> {
        let is_alike = match (self, other) {
            (
                Self::Array { place, last, .. },
                Self::Array { place: other_place, last: other_last, .. },
            ) => {
                let base = |text: &str| text.split('_').next().unwrap_or_default().to_owned();
                place == other_place && base(last) == base(other_last)
            }
            _ => matches!((self, other), (Self::Single(_), Self::Single(_))),
        };
        let (own, other) = (self.symbol()?, other.symbol()?);
        let differences =
            own.subscripts.iter().zip(&other.subscripts).filter(|(a, b)| a != b).count();
        own.differs_at(other).filter(|_| is_alike && differences == 1)
    }
}

/// Whether a line could be one of such a block, where nothing else marks that.
pub(super) fn is_format_line(line: &str) -> bool {
    !pattern!("[≤<≠=]").is_match(line)
        && pattern!(r"^(<f>|<c>|[ .:…⋮]|(case|query|test) ?(_?\{?\w\}?)?)+$").is_match(line)
}

/// `splits_pairs` reads `A_{1N}` as two subscripts.
fn row(line: &str, splits_pairs: bool) -> Option<Row> {
    let line = super::formula::normalized(&line.trim_start_matches('>').replace(['⟦', '⟧'], ""));
    let line = pattern!(r"^(case|query) ?(\w)$").replace(&line, "${1}_$2");
    let is_dots = |token: &Token| matches!(token, Token::Sign('…' | ':' | '.' | '·' | ' '));
    let tokens = tokens(&line);
    if tokens.iter().all(is_dots) {
        return Some(Vec::new());
    }
    // Each symbol, whether dots stand before it, and whether it touches the one before.
    let (mut cells, mut run, mut has_dots, mut touches) =
        (Vec::new(), Vec::<(Symbol, bool, bool)>::new(), false, false);
    for token in tokens.into_iter().chain([Token::Text(String::new())]) {
        let symbol = match &token {
            Token::Symbol(symbol) => {
                Some(if splits_pairs { symbol.clone().with_pair_split() } else { symbol.clone() })
            }
            Token::Sign(sign @ (' ' | ',' | '…')) => {
                (has_dots, touches) = (has_dots || *sign == '…', false);
                continue;
            }
            Token::Sign(_) => return None,
            _ => None,
        };
        let goes_on = symbol.as_ref().zip(run.last()).is_some_and(|(new, (last, ..))| {
            let is_restart = run.iter().any(|it| it.1)
                && new.subscripts.iter().all(|it| it.parse::<u8>().is_ok_and(|it| it <= 2));
            let place = new.differs_at(last);
            place.is_some_and(|at| new.subscripts[..at] == last.subscripts[..at])
                && (has_dots || !is_restart)
        });
        if !goes_on {
            cells.extend(
                cells_of(std::mem::take(&mut run))
                    .filter(|_| !(has_dots || (touches && symbol.is_some())))?,
            );
        }
        match (symbol, token) {
            (Some(symbol), _) => run.push((symbol, has_dots, touches)),
            (_, Token::Number(text) | Token::Text(text)) if !text.is_empty() => {
                cells.push(Cell::Literal(text))
            }
            _ => {}
        }
        (has_dots, touches) = (false, !run.is_empty());
    }
    Some(cells)
}

/// Neighbouring symbols of one name.
fn cells_of(run: Vec<(Symbol, bool, bool)>) -> Option<Vec<Cell>> {
    let (has_dots, is_joined) = (run.iter().any(|it| it.1), run.iter().any(|it| it.2));
    if !has_dots && !is_joined && run.len() <= MOST_NAMED {
        return Some(run.into_iter().map(|it| Cell::Single(it.0)).collect());
    }
    let (first, last) = (run.first()?.0.clone(), &run.last()?.0);
    let place = first.differs_at(last)?;
    Some(vec![Cell::Array { place, last: last.subscripts[place].clone(), first, is_joined }])
}

/// The two values of the subscript that counts records, if these are two records of one repetition.
fn row_indices(one: &[Row], other: &[Row]) -> Option<(String, String)> {
    let is_alike = one.len() == other.len()
        && one.iter().zip(other).all(|(a, b)| a.len() == b.len() && !a.is_empty());
    let pairs = one
        .iter()
        .flatten()
        .zip(other.iter().flatten())
        .filter(|pair| !matches!(pair, (Cell::Literal(a), Cell::Literal(b)) if a == b));
    let indices = |(a, b): (&Cell, &Cell)| {
        a.row_place(b).and_then(|at| {
            Some((a.symbol()?.subscripts[at].clone(), b.symbol()?.subscripts[at].clone()))
        })
    };
    pairs.map(indices).collect::<Option<Vec<_>>>()?.into_iter().next().filter(|_| is_alike)
}

fn groups(rows: &[Row]) -> Option<Vec<Group>> {
    let (mut groups, mut at) = (Vec::new(), 0);
    while at < rows.len() {
        let repetition = (1..=MOST_RECORD_LINES).find_map(|len| {
            let (first, mut end, mut last, mut has_dots) =
                (rows.get(at..at + len)?, at + len, None, false);
            loop {
                let next = end + rows[end..].iter().take_while(|it| it.is_empty()).count();
                let Some((record, indices)) =
                    rows.get(next..next + len).and_then(|it| Some((it, row_indices(first, it)?)))
                else {
                    break;
                };
                (has_dots, end, last) = (
                    has_dots || next > end,
                    next + len,
                    Some((record.to_vec(), indices.0, indices.1)),
                );
            }
            let is_named = !has_dots
                && (end - at) / len <= MOST_NAMED
                && last
                    .as_ref()
                    .is_some_and(|it| it.2.parse::<u8>().is_ok() || it.1.parse::<u8>().is_err());
            (!is_named)
                .then(|| (Group { rows: first.to_vec(), repeated: last }, end))
                .filter(|it| it.0.repeated.is_some())
        });
        let (group, end) = repetition
            .unwrap_or_else(|| (Group { rows: vec![rows[at].clone()], repeated: None }, at + 1));
        groups.push(Some(group).filter(|it| !it.rows[0].is_empty())?);
        at = end;
    }
    Some(groups)
}

struct Builder<'a> {
    layout: Layout,
    /// The blocks after the first, which show a test or a query.
    others: Vec<Vec<Row>>,
    /// The kinds of query that the story shows as code.
    story: &'a [String],
}

/// `blocks` are the section's, each a list of marked lines.
pub(super) fn layout(blocks: &[Vec<&str>], story: &[String], splits_pairs: bool) -> Option<Layout> {
    let rows = |block: &Vec<&str>| {
        block.iter().map(|it| row(it, splits_pairs)).collect::<Option<Vec<Row>>>()
    };
    let mut blocks: Vec<Vec<Row>> = blocks.iter().map(rows).collect::<Option<_>>()?;
    let first = (!blocks.is_empty()).then(|| blocks.remove(0))?;
    let mut builder = Builder { layout: Layout::default(), others: blocks, story };
    builder.add_block(&first)?;
    // Some show the count of the tests alone, and then one test.
    if builder.others.len() == 1 && builder.layout.start_tests() {
        let test = builder.others.remove(0);
        builder.add_block(&test)?;
    }
    builder.others.is_empty().then_some(builder.layout)
}

fn is_placeholder(rows: &[Row]) -> bool {
    let is_stand_in = |name: &str| {
        pattern!("^(case|test|testcase|query|queries|q?op|operation|event|ex|request)$")
            .is_match(name)
    };
    matches!(rows, [row] if matches!(&row[..], [Cell::Single(symbol)] if is_stand_in(&symbol.base)))
}

impl Builder<'_> {
    fn add_block(&mut self, rows: &[Row]) -> Option<()> {
        let groups = groups(rows)?;
        let count = groups.len();
        for Group { rows, repeated } in groups {
            let Some((last_rows, first, last)) = repeated else {
                let line = self.line(&rows[0], None, &[])?;
                self.layout.items.push(Item::Line(vec![line]));
                continue;
            };
            let run =
                Run { first: first.parse::<i16>().ok()?.into(), last: self.layout.count(&last)? };
            let is_test = count == 2
                && rows[0][0].symbol().is_some_and(|it| pattern!("case|test").is_match(&it.base));
            let body = if !is_placeholder(&rows) {
                let lines = rows.iter().zip(&last_rows).map(|(row, last)| {
                    Some(Item::Line(vec![self.line(
                        row,
                        Some(last),
                        std::slice::from_ref(&run),
                    )?]))
                });
                lines.collect::<Option<_>>()?
            } else if is_test && !self.others.is_empty() && self.layout.start_tests() {
                let test = self.others.remove(0);
                return self.add_block(&test);
            } else {
                self.query(&run)?
            };
            self.layout.items.push(Item::Repeat(run, body));
        }
        Some(())
    }

    /// The lines of one query: its kinds, or the only form that it has.
    fn query(&mut self, run: &Run) -> Option<Vec<Item>> {
        let mut rows: Vec<Row> = std::mem::take(&mut self.others).concat();
        if rows.is_empty() {
            let shown = self
                .story
                .iter()
                .flat_map(|it| pattern!(r"‹(\d|[+?!-])((?: [a-z]\w*)*)›").captures_iter(it));
            for kind in shown.filter_map(|it| row(&format!("‹{}›{}", &it[1], &it[2]), false)) {
                let start = |row: &Row| {
                    if let Some(Cell::Literal(text)) = row.first() {
                        text.clone()
                    } else {
                        String::new()
                    }
                };
                rows.extend(rows.iter().all(|it| start(it) != start(&kind)).then_some(kind));
            }
            Some(()).filter(|()| rows.iter().any(|it| it.len() > 1))?;
        }
        let has_kinds = rows.iter().all(|it| matches!(it.first(), Some(Cell::Literal(_))));
        let lines: Vec<_> = rows
            .iter()
            .map(|row| self.line(row, None, std::slice::from_ref(run)))
            .collect::<Option<_>>()?;
        Some(if has_kinds {
            vec![Item::Line(lines)]
        } else {
            lines.into_iter().map(|it| Item::Line(vec![it])).collect()
        })
    }

    /// `last` is the same line of the last record, where the block shows one.
    fn line(&mut self, row: &Row, last: Option<&Row>, rows: &[Run]) -> Option<Vec<Entry>> {
        let mut entries = Vec::new();
        for (at, cell) in row.iter().enumerate() {
            let (symbol, columns, is_joined) = match cell {
                Cell::Literal(text) => {
                    entries.push(Entry::Literal(text.clone()));
                    continue;
                }
                Cell::Single(symbol) => (symbol, None, false),
                Cell::Array { first, place, last, is_joined } => {
                    let run = Run {
                        first: first.subscripts[*place].parse::<i16>().ok()?.into(),
                        last: self.layout.count(last)?,
                    };
                    (first, Some((*place, run)), *is_joined)
                }
            };
            let indices = (0..symbol.subscripts.len())
                .filter(|&it| super::formula::is_index(&symbol.subscripts[it]));
            let running = Vec::from_iter(
                last.and_then(|it| cell.row_place(&it[at]))
                    .into_iter()
                    .chain(columns.as_ref().map(|it| it.0))
                    .chain(indices),
            );
            // The kinds of a query may share a name.
            let shared = self.layout.declared(symbol).filter(|&it| {
                last.is_none() && !rows.is_empty() && self.layout.fields[it].rows == rows
            });
            let id = shared
                .or_else(|| self.layout.declare(symbol, &running, rows, columns.map(|it| it.1)))?;
            self.layout.fields[id].is_joined = is_joined;
            entries.push(Entry::Field(id));
        }
        Some(entries).filter(|it| !it.is_empty())
    }
}
