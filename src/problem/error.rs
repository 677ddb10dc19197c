//! What can go wrong when a problem is asked to do something.

use crate::input::InputError;

/// Why a [`Handle`](crate::Handle) or [`agree`](crate::agree) gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input breaks a rule.
    #[error(transparent)]
    Input(#[from] InputError),

    /// There is no problem, solver, shape, size or mistake of that name. The text lists the known.
    #[error("{0}")]
    UnknownName(String),

    /// The problem's own code is wrong: its twins disagree, it panics, or a shape breaks its limits.
    #[error("{0}")]
    Fault(String),
}

/// The position of `name` among the `known` names of its `kind`.
pub(crate) fn position_of<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<usize, Error> {
    let known: Vec<&str> = known.into_iter().collect();
    known.iter().position(|&other| other == name).ok_or_else(|| {
        let name = crate::input::quoted(name);
        Error::UnknownName(match known.as_slice() {
            [] => format!("unknown {kind} {name}; there are none"),
            _ => format!("unknown {kind} {name}; choose from {}", known.join(", ")),
        })
    })
}
