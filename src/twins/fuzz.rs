//! The bodies of the two kinds of fuzz target.

use super::agree;
use crate::problem::{Error, Handle, Recipe, Sharing, Size};

/// A one-line fuzz target for parsers: each problem's solvers must agree on `data` as it is.
///
/// ```
/// // In a fuzz crate: fuzz_target!(|data: &[u8]| twincheck::fuzz_bytes(PROBLEMS, data));
/// twincheck::fuzz_bytes(twincheck::registry(), b"1\r\n\xFF");
/// ```
///
/// # Panics
/// If the solvers differ, if one panics, or if exact input is not also ordinary input.
pub fn fuzz_bytes(problems: &[Handle], data: &[u8]) {
    for &problem in problems {
        match (agree_however_cut(problem, data), problem.validate(data)) {
            (Ok(_), Ok(())) | (Ok(_) | Err(Error::Input(_)), Err(Error::Input(_))) => {}
            (Err(Error::Input(error)), Ok(())) => {
                panic!("{}: `validate` accepts what the solvers reject: {error}", problem.id())
            }
            (Ok(_) | Err(Error::Input(_)), Err(fault)) | (Err(fault), _) => {
                panic!("{}: {fault}", problem.id())
            }
        }
    }
}

/// A one-line fuzz target for solvers: `data` chooses a shape, a size and the shape's first draws,
/// and each problem's solvers must agree on that valid case.
///
/// # Panics
/// If the solvers differ, if one panics, or if a shape breaks its problem's limits.
pub fn fuzz_cases(problems: &[Handle], data: &[u8]) {
    let Some((&[shape, size, seed], chosen)) = data.split_first_chunk() else { return };
    let wanted = match size {
        0..96 => Size::Tiny,
        96..192 => Size::Small,
        192..224 => Size::Medium,
        224..240 => Size::Large,
        240.. => Size::Max,
    };
    // One large case takes the time of thousands of tiny ones, and a corpus collects them. So a size
    // must also be granted by a checksum, which every mutation draws anew.
    let granted = match checksum(data) as u8 {
        0 => Size::Max,
        1..32 => Size::Medium,
        32.. => Size::Small,
    };
    for &problem in problems {
        let opened = problem.open();
        let outcome = opened.check_names().and_then(|()| {
            let shape = usize::from(shape) % opened.shapes.len();
            let sizes = opened.shapes[shape].sizes;
            let size = wanted.min(granted).clamp(sizes[0], sizes[sizes.len() - 1]);
            let case =
                opened.draw_until_valid(Recipe { shape, size, seed: seed.into() }, chosen)?;
            agree_however_cut(problem, case.bytes())
        });
        if let Err(fault) = outcome {
            panic!("{}: {fault}", problem.id());
        }
    }
}

/// Like [`agree`], with the input cut as a large one is for threads: the bytes choose where, and
/// half of them choose no cut.
fn agree_however_cut(problem: Handle, input: &[u8]) -> Result<String, Error> {
    let choice = checksum(input) as usize;
    let sharing = Sharing::dealt(choice / 4 % (2 * input.len() + 1), choice % 4);
    sharing.during(|| agree(problem, input))
}

fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}
