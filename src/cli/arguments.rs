//! The commands, and the kinds of value that their flags share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser};

use super::{check, generate, list, solve, stress, suite, validate};
use crate::problem::Size;

/// Twin solvers for contest problems, and one command from a wrong program to a tiny failing input
#[derive(Parser)]
#[command(version)]
pub(super) enum Command {
    /// List the problems, or show one's statement, shapes, solvers and known mistakes
    List(list::List),
    /// Print the answer to an input
    Solve(solve::Solve),
    /// Hold the twins against each other, on generated cases or on files
    Check(check::Check),
    /// Check that inputs keep the statement's layout and limits, to the letter
    Validate(validate::Validate),
    /// Print one generated input
    Gen(generate::Generate),
    /// Write a test set with its answers
    Suite(suite::Suite),
    /// Find an input that a program gets wrong, and shrink it
    Stress(stress::Stress),
}

/// Each command, and what follows the problem in its example.
const EXAMPLES: [(&str, &str); 7] = [
    ("list", ""),
    ("solve", " input.txt --explain"),
    ("check", " --cases 5000 --seed 7"),
    ("validate", " tests/*.in"),
    ("gen", " --size small --seed 7"),
    ("suite", " tests --layout kattis"),
    ("stress", " --save failing.txt -- python3 solution.py"),
];

const EXIT_CODES: &str = "Exit codes: 0 all is well, 1 a finding, 2 trouble, 130 interrupted";

impl Command {
    /// The error may also be a request for help or the version. Examples name `problem`.
    pub(super) fn read(arguments: &[OsString], problem: &str) -> Result<Self, clap::Error> {
        if let Some(solve) = solve::Solve::plain(arguments) {
            return Ok(Self::Solve(solve));
        }
        let program = arguments.first().and_then(|path| Path::new(path).file_stem());
        let program = program.map_or("twincheck".into(), |name| name.to_string_lossy());
        let mut parser = Self::command();
        let mut all = String::new();
        for (name, rest) in EXAMPLES {
            let example = format!("  {program} {name} {problem}{rest}\n");
            parser =
                parser.mut_subcommand(name, |it| it.after_help(format!("Example:\n{example}")));
            all += &example;
        }
        let parser = parser.after_help(format!("Examples:\n{all}\n{EXIT_CODES}"));
        Self::from_arg_matches(&parser.try_get_matches_from(arguments)?)
    }
}

pub(super) fn size() -> impl TypedValueParser<Value = Size> {
    PossibleValuesParser::new(Size::ALL.iter().map(|size| size.name())).try_map(|name| {
        Size::ALL.iter().copied().find(|size| size.name() == name).ok_or("unknown size")
    })
}

pub(super) fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number, 1 or more")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000000")
}

/// Short enough to type, and for any JSON reader to keep exactly.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
