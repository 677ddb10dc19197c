//! The binary: its output, messages and exit codes. Programs under test are shell scripts, Python and C++.
#![cfg(unix)]

mod audit;
mod class;
mod commands;
mod described;
mod disagreement;
mod export;
mod false_blame;
mod false_passes;
mod grading;
mod interactive;
mod judging;
mod languages;
mod learned;
mod limits;
mod machine;
mod named_files;
mod nearby;
mod nothing_lost;
mod own_problem;
mod packages;
mod programs;
mod quick_jvm;
mod readme;
mod sandbox;
mod search;
mod solve;
mod sources;
mod statement;
mod stress;
mod students;
mod suite;
mod support;
mod transform;
