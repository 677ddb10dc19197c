//! The twins, through the public API. Tests that need an optimized build have `max_size` or `every_byte`
//! in their names.

mod agreement;
mod authors;
mod bad_input;
mod corpus;
mod problems;
mod shapes;
mod spelling;
mod support;
