//! A system with no sandbox, where no command is ever given an `Access`.

pub(super) fn is_available() -> bool {
    false
}

#[cfg(unix)]
pub(in crate::program) fn seal_keeper() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[cfg(unix)]
pub(in crate::program) enum Confinement {}

#[cfg(unix)]
impl Confinement {
    pub(in crate::program) fn new(
        _: &super::Access,
        _: &std::path::Path,
        _: u64,
    ) -> std::io::Result<Self> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub(in crate::program) fn spawn(
        &self,
        _: &std::process::Command,
        _: [std::os::fd::BorrowedFd<'_>; 3],
    ) -> std::io::Result<rustix::process::Pid> {
        match *self {}
    }
}
