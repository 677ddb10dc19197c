//! The binary: its output, messages and exit codes. Programs under test are shell scripts.
#![cfg(unix)]

mod commands;
mod disagreement;
mod own_problem;
mod programs;
mod readme;
mod solve;
mod stress;
mod suite;
mod support;
