//! A verification harness for contest problems.
//!
//! Each problem has twins: a naive reference that reads like the statement, and an optimized solver.
//! twincheck holds them against each other, and holds anyone's program against them.
//!
//! ```
//! let jury = twincheck::registry().iter().find(|problem| problem.id() == "jury-bets").unwrap();
//! let input = b"2 10 1 1\nann 1\nbob 0\nteam +\n";
//! assert_eq!(jury.solve("optimized", input)?, "20\n");
//! assert_eq!(twincheck::agree(*jury, input)?, "20\n");
//! # Ok::<(), twincheck::Error>(())
//! ```
//!
//! To add a problem, implement [`Problem`] and take its [`Handle`]. The rest is one line each:
//!
//! | For | Call |
//! |---|---|
//! | the whole command line | `run_cli`, with the default feature `cli` |
//! | a test | [`assert_twins_agree`] |
//! | a fuzz target | [`fuzz_bytes`] or [`fuzz_cases`] |
//!
//! The command line also takes any problem whose input is described in a `.twin` file.

#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "parts serve only the commands"))]

#[cfg(feature = "cli")]
mod audit;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod grading;
mod input;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod learn;
#[cfg(feature = "cli")]
mod load;
mod lock;
mod monitor;
#[cfg(feature = "cli")]
mod new_files;
mod notation;
mod oracle;
#[cfg(feature = "cli")]
mod package;
mod parallel;
mod problem;
mod problems;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod report;
mod scan;
mod search;
mod shrink;
mod spool;
#[cfg(feature = "statement")]
mod statement;
#[cfg(feature = "cli")]
mod stress;
#[cfg(feature = "cli")]
mod suite;
mod twins;

#[cfg(feature = "cli")]
pub use cli::run_cli;
pub use input::{Distinct, InputError, Line, Reader, WordField};
pub use notation::fuzz_description;
pub use problem::{Edits, Error, Example, Gen, Handle, Mistake, Problem, Shape, Size, Solver};
pub use problems::registry;
#[cfg(feature = "statement")]
pub use statement::fuzz_statement;
pub use twins::{agree, assert_twins_agree, fuzz_bytes, fuzz_cases};

/// Keeps the guide's code compiling.
#[cfg(doctest)]
#[doc = include_str!("../docs/adding-a-problem.md")]
struct Guide;
