//! Shrinking a Python generator's case through its own random draws.
//!
//! The generator runs again on fewer and smaller draws, so whatever it prints keeps its guarantees.
//! `program/recorder.py` says how a draw is known.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::Helper;
use super::files::tidied;
use super::repeats::{Repeat, repeats, usual_repeats};
use crate::input::Mode;
use crate::lock::lock;
use crate::problem::{
    Case, EditId, Error, Gen, InputFormat, LOWERINGS, Phase, Provenance, Reach, Size, Structure,
};

/// A replay that takes longer than this is most likely in a loop that its draws no longer end.
const REPLAY_TIME: Duration = Duration::from_secs(1);
/// Draws are cut at so many sites, each together with so many earlier ones that may be its count.
const MOST_SITES: usize = 12;
const MOST_COUNTS: usize = 5;
/// How often a case's values are drawn afresh under lower counts, for each draw and in all.
const REDRAWS_PER_DRAW: usize = 10;
const MOST_REDRAWS: usize = 100;
/// Many edits of so few draws come to the same, so their results are kept.
const FEW_DRAWS: usize = 200;

pub(super) struct Recorder {
    helper: Helper,
    /// The repeats that the generator's first cases have.
    usual_repeats: HashSet<Repeat>,
}

/// A place in the generator's source.
type Site = i64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RandomDraw {
    site: Site,
    /// From the plainest value that it could have had.
    distance: i128,
}

type Output = (String, Vec<RandomDraw>);

#[derive(Clone, Copy)]
enum DrawEdit {
    /// Removes some of a site's draws, and lowers the latest draw of `count` before them by as many.
    Cut { site: Site, count: Option<Site>, with: Along },
    /// Applies one of the `LOWERINGS`.
    Lower(usize),
    /// Gives draws their greatest value, which ends many a loop and leaves a shuffle's order alone.
    Raise,
    /// Keeps only the sites that draw once, lowers some, and leaves all else to another seed.
    Redraw,
}

/// Which other draws go with those that are cut.
#[derive(Clone, Copy)]
enum Along {
    /// Those at the same positions, of each site that draws as often: a second array.
    EqualSites,
    /// All up to the site's next draw: the rest of a loop's body.
    LoopBody,
}

/// What a generator's case and all that is shrunk from it share.
struct Family {
    recorder: Arc<Recorder>,
    format: Arc<dyn InputFormat>,
    seed: u64,
    first: Output,
    /// These two are only worked out if it is shrunk.
    edits: OnceLock<Vec<DrawEdit>>,
    allowed_repeats: OnceLock<HashSet<Repeat>>,
    replays: Mutex<HashMap<Vec<RandomDraw>, Option<Output>>>,
}

struct RecordedCase {
    family: Arc<Family>,
    draws: Vec<RandomDraw>,
}

impl Recorder {
    /// `samples` are the generator's first cases.
    pub(super) fn new(generator: &Helper, samples: &[String]) -> Option<Self> {
        let helper = Helper::new("generator", generator.program.recorded()?);
        let recorder = Self { helper, usual_repeats: usual_repeats(samples) };
        // It may have another source of chance, or make too many draws.
        (1..=3)
            .any(|seed| recorder.run(seed, &[]).is_some_and(|it| !it.1.is_empty()))
            .then_some(recorder)
    }

    /// The generator's case for a seed, unless it fails.
    pub(super) fn case(self: &Arc<Self>, seed: u64, format: &Arc<dyn InputFormat>) -> Option<Case> {
        let (recorder, format, first) =
            (Arc::clone(self), Arc::clone(format), self.run(seed, &[])?);
        let (edits, allowed_repeats, replays) = Default::default();
        let family = Family {
            recorder,
            format,
            seed,
            first: first.clone(),
            edits,
            allowed_repeats,
            replays,
        };
        Some(Arc::new(family).case(first))
    }

    /// What the generator prints and draws, if it is given these draws first.
    fn run(&self, seed: u64, draws: &[RandomDraw]) -> Option<Output> {
        let given: String =
            draws.iter().map(|it| format!("{} {}\n", it.site, it.distance)).collect();
        let time = if draws.is_empty() { self.helper.program.limits.time } else { REPLAY_TIME };
        let run =
            self.helper.run(time, &[seed.to_string().into()], given.as_bytes(), |_| true).ok()?;
        let output = str::from_utf8(&run.stdout).ok().filter(|_| run.is_success())?;
        let (text, numbers) = match output.splitn(3, '\0').collect::<Vec<_>>()[..] {
            [before, numbers, after] => (tidied(&[before, after].concat()), numbers),
            _ => (tidied(output), ""),
        };
        let numbers: Vec<&str> = numbers.split_ascii_whitespace().collect();
        let draw = |[site, distance]: &[&str; 2]| {
            Some(RandomDraw { site: site.parse().ok()?, distance: distance.parse().ok()? })
        };
        Some((
            text,
            numbers.as_chunks().0.iter().map(draw).collect::<Option<_>>().unwrap_or_default(),
        ))
    }
}

impl Family {
    fn case(self: Arc<Self>, (text, draws): Output) -> Case {
        Case::new(text, Provenance::Stated, RecordedCase { family: self, draws })
    }

    fn edits(&self) -> &[DrawEdit] {
        self.edits.get_or_init(|| {
            let mut seen = HashSet::new();
            let sites: Vec<Site> =
                self.first.1.iter().map(|it| it.site).filter(|&it| seen.insert(it)).collect();
            let mut edits = Vec::new();
            for (position, &site) in sites.iter().enumerate().take(MOST_SITES) {
                for count in
                    sites[..position].iter().copied().take(MOST_COUNTS).map(Some).chain([None])
                {
                    edits.extend([Along::EqualSites, Along::LoopBody].map(|with| DrawEdit::Cut {
                        site,
                        count,
                        with,
                    }));
                }
            }
            let others = (0..LOWERINGS.len())
                .map(DrawEdit::Lower)
                .chain([DrawEdit::Raise, DrawEdit::Redraw]);
            edits.extend(others.filter(|_| !sites.is_empty()));
            edits
        })
    }

    fn replay(&self, draws: Vec<RandomDraw>) -> Option<Output> {
        if let Some(known) = lock(&self.replays).get(&draws) {
            return known.clone();
        }
        let output = self.recorder.run(self.seed, &draws);
        lock(&self.replays).extend((draws.len() <= FEW_DRAWS).then(|| (draws, output.clone())));
        output
    }

    fn keeps_to_usual_repeats(&self, text: &str) -> bool {
        repeats(text).is_subset(
            self.allowed_repeats
                .get_or_init(|| &self.recorder.usual_repeats | &repeats(&self.first.0)),
        )
    }
}

impl RecordedCase {
    /// For each site, where its draws stand.
    fn positions(&self) -> HashMap<Site, Vec<usize>> {
        let mut positions = HashMap::<_, Vec<_>>::new();
        self.draws
            .iter()
            .zip(0..)
            .for_each(|(draw, at)| positions.entry(draw.site).or_default().push(at));
        positions
    }

    fn cut(
        &self,
        site: Site,
        count: Option<Site>,
        with: Along,
        range: Range<usize>,
    ) -> Option<Vec<RandomDraw>> {
        let (positions, mut draws) = (self.positions(), self.draws.clone());
        let own = positions.get(&site)?;
        let (start, last) = (*own.get(range.clone())?.first()?, *own.last()?);
        if let Some(count) = count {
            let count =
                draws[..start].iter_mut().rfind(|it| it.site == count && it.distance > 0)?;
            count.distance -= range.len() as i128;
        }
        let removed: HashSet<usize> = match with {
            Along::EqualSites => {
                let equals = positions
                    .values()
                    .filter(|it| it.len() == own.len() && (own.len() > 1 || it[0] == start));
                equals.flat_map(|it| &it[range.clone()]).copied().collect()
            }
            Along::LoopBody => {
                let body: HashSet<Site> = draws[own[0]..=last].iter().map(|it| it.site).collect();
                let loop_end = (last..draws.len()).find(|&at| !body.contains(&draws[at].site));
                (start..own.get(range.end).copied().or(loop_end).unwrap_or(draws.len())).collect()
            }
        };
        Some(
            draws
                .into_iter()
                .zip(0..)
                .filter(|(_, at)| !removed.contains(at))
                .map(|it| it.0)
                .collect(),
        )
    }

    fn changed(
        &self,
        range: Range<usize>,
        change: impl Fn(i128) -> i128,
    ) -> Option<Vec<RandomDraw>> {
        let mut draws = self.draws.clone();
        draws.get_mut(range)?.iter_mut().for_each(|draw| draw.distance = change(draw.distance));
        (draws != self.draws).then_some(draws)
    }

    fn redrawn(&self, attempt: u64) -> Option<Output> {
        let (positions, mut g) = (self.positions(), Gen::new(Size::Tiny, attempt, &[]));
        let mut singles: Vec<RandomDraw> =
            self.draws.iter().filter(|it| positions[&it.site].len() == 1).copied().collect();
        // Counts come first, so the later a draw is, the likelier it is to be a value.
        singles.truncate(g.int(1..=singles.len().max(1)).max(g.int(0..=singles.len())));
        for draw in &mut singles {
            draw.distance -= draw.distance.clamp(0, *g.pick(&[0, 1, 1, 2, 3]));
        }
        self.family.recorder.run(attempt, &singles)
    }
}

impl Structure for RecordedCase {
    fn reach(&self, case: &Case) -> Result<Reach, Error> {
        self.family.format.read(case.bytes(), Mode::Exact)?.reach()
    }

    fn edits(&self) -> Vec<Phase> {
        let phase = |edit: &DrawEdit| match edit {
            DrawEdit::Cut { .. } => Phase::Cut,
            DrawEdit::Lower(_) | DrawEdit::Raise => Phase::Polish,
            DrawEdit::Redraw => Phase::Mutate,
        };
        self.family.edits().iter().map(phase).collect()
    }

    fn edit_len(&self, _: &Case, edit: EditId) -> usize {
        match self.family.edits()[edit] {
            DrawEdit::Cut { site, .. } => self.draws.iter().filter(|it| it.site == site).count(),
            DrawEdit::Lower(_) | DrawEdit::Raise => self.draws.len(),
            DrawEdit::Redraw => MOST_REDRAWS.min(REDRAWS_PER_DRAW * self.draws.len()),
        }
    }

    fn edited(&self, case: &Case, edit: EditId, range: Range<usize>) -> Option<Case> {
        let family = &self.family;
        let output = match family.edits()[edit] {
            DrawEdit::Cut { site, count, with } => {
                // A value that was taken for a count falls by one each time, and nothing gets shorter.
                let is_cut = |(text, draws): &Output| {
                    text.len() < case.text().len() || draws.len() < self.draws.len()
                };
                family.replay(self.cut(site, count, with, range)?).filter(is_cut)
            }
            DrawEdit::Lower(step) => {
                family.replay(self.changed(range, |it| LOWERINGS[step](it, 0))?)
            }
            DrawEdit::Raise => family.replay(self.changed(range, |_| i128::MAX)?),
            DrawEdit::Redraw => {
                self.redrawn((self.draws.len() * MOST_REDRAWS + range.start) as u64)
            }
        };
        output
            .filter(|(text, _)| family.keeps_to_usual_repeats(text))
            .map(|it| Arc::clone(family).case(it))
    }
}
