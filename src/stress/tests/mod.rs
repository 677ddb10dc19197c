//! From a case to its verdict, with no child process and no waiting.

mod climbing;
mod judging;
mod known_mistakes;
mod mocks;
mod scheduling;
mod verdicts;
