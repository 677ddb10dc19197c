//! A problem of your own in one file: the two vertices of a weighted tree that are farthest apart.
//!
//! ```sh
//! cargo run --release --example own_problem -- check
//! own=target/release/examples/own_problem
//! $own stress farthest-pair -- $own solve farthest-pair --mistake from-the-root
//! ```

use twincheck::{Edits, Gen, Handle, InputError, Mistake, Problem, Reader, Shape, Solver};

const MAX_EDGES: usize = 500;
const MAX_WEIGHT: u64 = 1_000_000_000;

/// Entry `i` joins vertex `i + 1` to an earlier vertex, its parent, with a weight.
type Tree = Vec<(usize, u64)>;

struct FarthestPair;

impl Problem for FarthestPair {
    const ID: &str = "farthest-pair";
    const STATEMENT: &str = "Print any two vertices of a tree that are farthest apart\n\n\
        m, then `parent weight` for each of the vertices 1 to m. Vertex 0 is the root.";
    const SHAPES: &[Shape<Tree>] = &[
        Shape::new("random", "any earlier parent", |g| grow(g, |g, last| g.int(0..=last))),
        Shape::new("path", "the deepest tree", |g| grow(g, |_, last| last)),
        Shape::new("star", "the widest tree", |g| grow(g, |_, _| 0)),
    ];
    const JUDGE: Option<fn(&Tree, &str, &str) -> Result<(), String>> = Some(judge);
    type Case = Tree;

    fn parse(input: &mut Reader<'_>) -> Result<Tree, InputError> {
        let m = input.line("m", 1)?.int("m", 1..=MAX_EDGES)?;
        let mut vertex = 0;
        input.records("edge", m, |input| {
            vertex += 1;
            let mut line = input.line("parent weight", 2)?;
            Ok((line.int("parent", 0..=vertex - 1)?, line.int("weight", 1..=MAX_WEIGHT)?))
        })
    }

    fn render(tree: &Tree) -> String {
        let edges: String =
            tree.iter().map(|(parent, weight)| format!("{parent} {weight}\n")).collect();
        format!("{}\n{edges}", tree.len())
    }

    fn reference(tree: &Tree) -> String {
        let pairs = (0..=tree.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let (a, b) = pairs.max_by_key(|&(a, b)| distance(tree, a, b)).unwrap();
        format!("{a} {b}")
    }

    fn optimized() -> Vec<Solver<Tree>> {
        vec![Solver::new("two-sweeps", |tree| {
            let end = farthest_from(tree, 0);
            format!("{end} {}", farthest_from(tree, end))
        })]
    }

    fn mistakes() -> Vec<Mistake<Tree>> {
        let solve = |tree: &Tree| format!("0 {}", farthest_from(tree, 0));
        vec![Mistake::new("from-the-root", "Takes the root for one of the two.", solve)]
    }

    fn shrink(edits: &mut Edits<Tree>) {
        edits.cut(Tree::len, |tree, edges| edges.rev().for_each(|edge| contract(tree, edge)));
        edits.integers(1, |tree| tree.iter_mut().map(|(_, weight)| weight).collect());
    }
}

fn grow(g: &mut Gen, parent: fn(&mut Gen, usize) -> usize) -> Tree {
    let m = g.count(1..=MAX_EDGES);
    let weights = g.ties(m, 1..=MAX_WEIGHT);
    weights.into_iter().enumerate().map(|(last, weight)| (parent(g, last), weight)).collect()
}

fn distance(tree: &Tree, a: usize, b: usize) -> u64 {
    if a == b {
        return 0;
    }
    let (parent, weight) = tree[a.max(b) - 1];
    weight + distance(tree, parent, a.min(b))
}

fn farthest_from(tree: &Tree, start: usize) -> usize {
    (0..=tree.len()).max_by_key(|&vertex| distance(tree, start, vertex)).unwrap()
}

/// Merges a vertex into its parent, and renumbers those after it.
fn contract(tree: &mut Tree, edge: usize) {
    let (above, _) = tree.remove(edge);
    for (parent, _) in tree.iter_mut().filter(|(parent, _)| *parent > edge) {
        *parent = if *parent == edge + 1 { above } else { *parent - 1 };
    }
}

fn judge(tree: &Tree, expected: &str, actual: &str) -> Result<(), String> {
    let length =
        |answer: &str| match answer.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(a), Ok(b)] if usize::max(a, b) <= tree.len() => Ok(distance(tree, a, b)),
            _ => Err("expected two vertices".to_owned()),
        };
    let (best, found) = (length(expected)?, length(actual)?);
    if found == best {
        Ok(())
    } else {
        Err(format!("they are {found} apart, but {best} is possible"))
    }
}

fn main() -> std::process::ExitCode {
    twincheck::run_cli(&[Handle::of::<FarthestPair>()])
}
