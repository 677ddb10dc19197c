//! From a case to its verdict, with no child process and no waiting.

mod answering;
mod climbing;
mod confirming;
mod judging;
mod known_mistakes;
mod mocks;
mod scheduling;
mod verdicts;
mod voting;
