//! Reports as one page each that needs no network. The engine escapes every value.

mod audit;
mod class;
mod engine;
mod plot;

pub(crate) use audit::page as audit_page;
pub(crate) use class::ClassPage;
