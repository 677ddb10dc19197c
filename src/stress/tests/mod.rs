//! From a case to its verdict, with no child process.

mod known_mistakes;
