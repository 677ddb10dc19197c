//! The commands, and the help that stands around them.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, FromArgMatches, Parser};

use super::{audit, check, describe, generate, list, solve, stress, suite, test, validate};

/// Twin solvers for contest problems, and one command from a wrong program to a tiny failing input
#[derive(Parser)]
// Only the named command's flags are set up, which is most of what a small `solve` would cost.
#[command(version, max_term_width = 100, defer = true)]
pub(super) enum Command {
    /// List the problems, or show one's statement or rules, shapes, solvers and known mistakes
    List(list::ListCommand),
    /// Print the answer to an input
    Solve(solve::SolveCommand),
    /// Hold the twins against each other, on generated cases or on files
    Check(check::CheckCommand),
    /// Check that inputs keep the statement's layout and limits, to the letter
    Validate(validate::ValidateCommand),
    /// Print one generated input
    Gen(generate::GenerateCommand),
    /// Write a test set with its answers
    Suite(suite::SuiteCommand),
    /// Show how strong the tests are, and whether the checker and the validator are lax
    Audit(audit::AuditCommand),
    /// Find an input that a program gets wrong, and shrink it
    Stress(stress::StressCommand),
    /// Run the samples, and the failures that `stress` has remembered
    Test(test::TestCommand),
    /// Print a first draft of a .twin file, from a statement, from inputs or from a generator
    Describe(describe::DescribeCommand),
    /// Print the script that lets a shell complete these commands
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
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

const EXIT_CODES: &str =
    "Exit codes: 0 all is well, 1 a finding, 2 trouble, 3 inconclusive, 130 interrupted";

/// What a user brings of their own, for the command of the same name.
const OWN_EXAMPLES: [(&str, &str); 10] = [
    ("describe", "--statement page.html > sol.twin"),
    ("stress", "sol.cpp"),
    ("test", "sol.cpp"),
    ("stress", "problem.twin sol.cpp --reference brute.py"),
    ("stress", "sol.cpp --reference brute.py --gen gen.py"),
    ("test", "problem.twin --students download.zip --examples tests --csv grades.csv"),
    ("suite", "problem.twin contest/sum.zip --layout kattis-2025"),
    ("audit", "problem.twin tests --add --html audit.html"),
    ("describe", "1.in 2.in > problem.twin"),
    ("completions", "bash"),
];

fn program_name(arguments: &[OsString]) -> String {
    let stem = arguments.first().and_then(|path| Path::new(path).file_stem());
    stem.map_or("twincheck".into(), |name| name.to_string_lossy().into_owned())
}

impl Command {
    /// The error may also be a request for help or the version. Examples name `problem`.
    pub(super) fn read(arguments: &[OsString], problem: &str) -> Result<Self, clap::Error> {
        // The examples are put together only where they may be shown.
        Self::try_parse_from(arguments).or_else(|_| {
            let parser = Self::with_examples(&program_name(arguments), problem);
            Self::from_arg_matches(&parser.try_get_matches_from(arguments)?)
        })
    }

    fn with_examples(program: &str, problem: &str) -> clap::Command {
        let examples = |wanted: Option<&str>| -> String {
            let built_in = EXAMPLES.map(|(name, rest)| (name, format!("{problem}{rest}")));
            let all = built_in
                .into_iter()
                .chain(OWN_EXAMPLES.map(|(name, rest)| (name, rest.to_owned())));
            let chosen = all.filter(|&(name, _)| wanted.is_none_or(|wanted| wanted == name));
            chosen.map(|(name, rest)| format!("  {program} {name} {rest}\n")).collect()
        };
        let parser = Self::command().mut_subcommands(|command| {
            let help = format!("Examples:\n{}", examples(Some(command.get_name())));
            command.after_help(help)
        });
        parser.after_help(format!("Examples:\n{}\n{EXIT_CODES}", examples(None)))
    }

    pub(super) fn completions(shell: clap_complete::Shell, arguments: &[OsString]) -> String {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Self::command(), program_name(arguments), &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }
}
