//! The sampler, which gives each field a target: the value that it gets if the rules allow.
//!
//! No one style finds most bugs; variety does. So each case picks, for each field, a size and a
//! style, and sizes and values vary apart: an overflow needs large values in a small case, and a
//! brute force needs small ones.

mod numbers;
mod patterns;
mod related;
mod sizes;
mod special;
mod styles;
mod words;
mod worst;

use related::Kinship;
use styles::{Style, WordStyle};
pub(super) use words::plain_order;
use worst::Decisions;
pub(super) use worst::Weight;

use super::Dictionary;
use super::build::Constraints;
use super::interval::{INFINITY, Interval};
use super::model::{Model, VarId};
use super::roles::Roles;
use crate::problem::{Gen, Size};

/// The bytes of a max-size case whose limits allow more than an input may have. It is less than a
/// transform may print.
pub(super) const ROOM_AT_MAX: i128 = 56 << 20;

/// A kind of derived case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    SmallValues,
    Swarm,
    OneStyle,
    Related,
    /// The only one that depends on the programs, so `gen` can repeat any other without them.
    Literals,
    Special,
    /// Records that are alike in all but a field or two, so that tie-breaks decide.
    Ties,
    Limits,
    /// One count is tiny and the others are not, as with many roads between two towns.
    Lopsided,
    Uniform,
    ManyTests,
    /// Each field is a known worst case of some algorithm.
    Worst,
    /// Consecutive seeds give consecutive counts.
    EachCount,
    /// Every target is the plainest, as when a shrunk case lacks a value.
    Plainest,
}

pub(super) struct Sampler<'a> {
    model: &'a Model,
    constraints: &'a Constraints,
    roles: &'a Roles,
    dictionary: &'a Dictionary,
    pub(super) g: &'a mut Gen,
    pub(super) strategy: Strategy,
    /// Of the test in hand, which may be smaller than its file's.
    size: Size,
    /// The percentage of each drawn size that is kept. It falls with each case that fails.
    size_percent: i128,
    /// Each field's style in the test in hand, once it is picked, and the one that all may share.
    styles: Vec<Option<Style>>,
    word_styles: Vec<Option<WordStyle>>,
    shared: Style,
    kinship: Kinship,
    /// Each field's special numbers so far.
    specials: Vec<Vec<Option<i128>>>,
    /// Picks the few letters that all the words of a test favour.
    letter_seed: usize,
    /// Points cluster only if all their coordinates do.
    is_clustered: bool,
    /// A row takes all of a sum's bound that it can, rather than an equal share.
    pub(super) is_greedy: bool,
    pub(super) is_conservative: bool,
    /// Among many tiny tests, the one that is as large as the file's size allows.
    huge_test: Option<usize>,
    /// In a lopsided case, the count that stays tiny.
    starved: Option<VarId>,
    pub(super) is_cut: bool,
    decisions: Decisions,
    /// What the graph in hand asks of its edges' weights.
    pub(super) weights: Vec<Weight>,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(format: &'a super::Format, strategy: Strategy, g: &'a mut Gen) -> Self {
        let model = &format.model;
        let mut sampler = Self {
            model,
            constraints: &format.constraints,
            roles: &format.roles,
            dictionary: &format.dictionary,
            size: g.size(),
            g,
            strategy,
            size_percent: 100,
            styles: vec![None; model.vars.len()],
            word_styles: vec![None; model.vars.len()],
            shared: Style::PLAIN,
            kinship: Kinship::None,
            specials: vec![Vec::new(); model.vars.len()],
            letter_seed: 0,
            is_clustered: false,
            is_greedy: false,
            is_conservative: false,
            huge_test: None,
            starved: None,
            is_cut: false,
            decisions: Decisions::default(),
            weights: Vec::new(),
        };
        if strategy == Strategy::Lopsided && !format.roles.rivals.is_empty() {
            sampler.starved = Some(*sampler.g.pick(&format.roles.rivals));
        }
        sampler.restyle();
        sampler
    }

    /// For another try, after a case that broke a rule.
    pub(super) fn after_failure(self, size_percent: i128, is_conservative: bool) -> Self {
        Self { size_percent, is_conservative, ..self }
    }

    fn restyle(&mut self) {
        self.styles.fill(None);
        self.word_styles.fill(None);
        self.shared = self.pick_style();
        self.letter_seed = if self.g.chance(60) { 0 } else { self.g.int(0..=9999) };
        if self.strategy == Strategy::Special {
            self.kinship = Kinship::any(self.g);
        }
        self.is_greedy =
            self.strategy != Strategy::Worst && (self.size < Size::Large || self.g.chance(25));
        self.is_clustered =
            matches!(self.strategy, Strategy::Limits | Strategy::OneStyle) && self.g.chance(20);
    }

    /// Starts a test, and returns d: the test may use 1/d of the file's bytes.
    pub(super) fn begin_test(&mut self, done: usize, count: usize) -> usize {
        let file_size = self.g.size();
        if self.strategy != Strategy::ManyTests {
            if done > 0 && self.g.chance(50) {
                self.restyle();
            }
            self.is_greedy &= file_size < Size::Large;
            return count;
        }
        if done == 0 {
            let at = self.g.edgy(0..=count - 1);
            self.huge_test = (file_size >= Size::Large && self.g.chance(60)).then_some(at);
        }
        let is_huge = self.huge_test == Some(done);
        self.size = match file_size {
            _ if is_huge => file_size,
            Size::Medium if self.g.chance(40) => Size::Small,
            _ => Size::Tiny,
        };
        self.restyle();
        self.is_greedy = true;
        if is_huge { 2 } else { count * (1 + usize::from(self.huge_test.is_some())) }
    }

    /// The bytes that one field may take in the whole case.
    pub(super) fn room(&self) -> i128 {
        let packed = if self.strategy == Strategy::ManyTests { 8 } else { 1 };
        match self.g.size() {
            Size::Tiny => 800,
            Size::Small => 6_000 * packed,
            Size::Medium => 100_000,
            Size::Large if self.strategy != Strategy::Worst => 1 << 20,
            _ if self.roles.heavy_fields == 0 => INFINITY,
            _ => ROOM_AT_MAX / self.roles.heavy_fields,
        }
    }

    /// A target was lowered for want of room.
    pub(super) fn note_cut(&mut self) {
        self.is_cut |=
            self.g.size() == Size::Max && (!self.is_greedy || self.model.budgets.is_empty());
    }

    #[inline]
    pub(super) fn uniform(&mut self, range: Interval) -> i128 {
        match u64::try_from(range.hi - range.lo) {
            Ok(span) => range.lo + i128::from(self.g.up_to(span)),
            Err(_) => {
                let bits =
                    u128::from(self.g.up_to(u64::MAX)) << 64 | u128::from(self.g.up_to(u64::MAX));
                range.lo + (bits % (range.hi.abs_diff(range.lo) + 1)) as i128
            }
        }
    }

    /// How often, in percent, a field takes any option of a rule with `or`, whatever its target.
    pub(super) fn mixing(&mut self, var: VarId) -> u32 {
        if self.roles.is_size[var] { 0 } else { self.one_of(&[0, 15, 60, 100, 100]) }
    }

    /// Whether a structure's own values should be small ones.
    pub(super) fn prefers_small(&mut self) -> bool {
        match self.strategy {
            Strategy::SmallValues | Strategy::Plainest => true,
            Strategy::Uniform | Strategy::Limits | Strategy::Worst => false,
            _ => self.g.chance(if self.size <= Size::Small { 50 } else { 15 }),
        }
    }

    pub(super) fn is_size(&self, var: VarId) -> bool {
        self.roles.is_size[var]
    }

    pub(super) fn chance(&mut self, percent: u32) -> bool {
        self.g.chance(percent)
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.g.shuffle(items);
    }

    pub(super) fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        if self.strategy == Strategy::Plainest { items[0] } else { *self.g.pick(items) }
    }
}
