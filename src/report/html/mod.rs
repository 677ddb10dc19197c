//! Reports as one page each that needs no network. The engine escapes every value.

mod audit;
mod engine;
mod plot;

pub(crate) use audit::page as audit_page;
