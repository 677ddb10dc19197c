//! The trait that a problem's author writes.

use std::fmt::Debug;

use super::{Edits, Mistake, Shape, Solver};
use crate::input::{InputError, Reader};

/// A contest problem with its twins.
///
/// Implement the required items, and [`Handle::of`](crate::Handle::of) gives the problem to the command line, the
/// agreement test and the fuzz targets. Each optional item makes a report better.
///
/// ```
/// use twincheck::{Handle, InputError, Problem, Reader, Shape, Solver};
///
/// struct Largest;
///
/// impl Problem for Largest {
///     const ID: &str = "largest";
///     const SHAPES: &[Shape<Vec<i32>>] = &[Shape::new("edgy", "values at their limits", |g| {
///         (0..g.count(1..=100)).map(|_| g.edgy(-1000..=1000)).collect()
///     })];
///     type Case = Vec<i32>;
///
///     fn parse(input: &mut Reader<'_>) -> Result<Vec<i32>, InputError> {
///         let n = input.line("n", 1)?.int("n", 1..=100)?;
///         input.line("the values", n)?.rest(|line| line.int("value", -1000..=1000))
///     }
///
///     fn render(values: &Vec<i32>) -> String {
///         let fields: Vec<String> = values.iter().map(i32::to_string).collect();
///         format!("{}\n{}\n", values.len(), fields.join(" "))
///     }
///
///     fn reference(values: &Vec<i32>) -> String {
///         let mut sorted = values.clone();
///         sorted.sort();
///         sorted[sorted.len() - 1].to_string()
///     }
///
///     fn optimized() -> Vec<Solver<Vec<i32>>> {
///         vec![Solver::new("scan", |values: &Vec<i32>| {
///             values.iter().fold(i32::MIN, |most, &value| most.max(value)).to_string()
///         })]
///     }
/// }
///
/// let largest = Handle::of::<Largest>();
/// assert_eq!(largest.solve("optimized", b"3\r\n4  -2 7")?, "7\n");
/// twincheck::assert_twins_agree(largest);
/// # Ok::<(), twincheck::Error>(())
/// ```
pub trait Problem: 'static {
    /// The name on the command line: letters, digits, `-` and `_`.
    const ID: &'static str;

    /// The kinds of input to generate; at least one.
    const SHAPES: &'static [Shape<Self::Case>];

    /// What `list PROBLEM` shows. Its first line is the title.
    const STATEMENT: &'static str = "";

    /// Inputs with answers worked out by hand, which catch a misreading that both twins share.
    const EXAMPLES: &'static [Example] = &[];

    /// For a problem with several right answers: given the case, the reference's answer and another
    /// answer, says why that one is wrong.
    ///
    /// With no judge, twins must agree byte for byte, and programs token by token.
    #[allow(clippy::type_complexity, reason = "an alias would be one more public name")]
    const JUDGE: Option<fn(&Self::Case, &str, &str) -> Result<(), String>> = None;

    /// One input, typed.
    type Case: Clone + PartialEq + Debug + 'static;

    /// Reads a case and checks every rule of the statement. This is also the validator.
    fn parse(input: &mut Reader<'_>) -> Result<Self::Case, InputError>;

    /// Writes a case as exact input. While shrinking it also gets cases that break the rules, such
    /// as empty lists; `parse` turns those away afterwards.
    fn render(case: &Self::Case) -> String;

    /// The naive solution. A missing final line end is added to this and every other answer.
    fn reference(case: &Self::Case) -> String;

    /// Whether the reference can answer this case in reasonable time. Beyond its reach, the best
    /// optimized solver answers, and the others are held against that one.
    fn reference_reaches(_case: &Self::Case) -> bool {
        true
    }

    /// The fast solutions that this CPU can run, best first.
    fn optimized() -> Vec<Solver<Self::Case>>;

    /// Plausible wrong solutions, which the generators should expose.
    fn mistakes() -> Vec<Mistake<Self::Case>> {
        Vec::new()
    }

    /// Declares the ways to make a case smaller. With none, a failing case is reported as found.
    fn shrink(_edits: &mut Edits<Self::Case>) {}

    /// Why the answer is right, in the statement's terms. A report shows only the first lines.
    fn explain(_case: &Self::Case) -> Option<String> {
        None
    }
}

/// An exact input with a known answer.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub(crate) input: &'static str,
    pub(crate) answer: &'static str,
}

impl Example {
    /// Pairs an input with its answer.
    pub const fn new(input: &'static str, answer: &'static str) -> Self {
        Self { input, answer }
    }
}
