//! From a shape, a size and a seed to a valid case.

use super::{AnyProblem, Case, Error, Gen, Size, Stop, position_of};

/// What makes one generated case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    /// Its position among the problem's.
    pub(crate) shape: usize,
    pub(crate) size: Size,
    pub(crate) seed: u64,
}

/// The seed that a user's generator gets for a recipe's. It fits a signed 32-bit integer.
pub(crate) fn generator_seed(recipe_seed: u64) -> u64 {
    recipe_seed % (1 << 31)
}

impl AnyProblem {
    pub(crate) fn find_shape(&self, name: &str) -> Result<usize, Error> {
        position_of("shape", name, self.shapes.iter().map(|shape| shape.name.as_str()))
    }

    pub(crate) fn recipe(&self, name: &str, size: Size, seed: u64) -> Result<Recipe, Error> {
        let shape = self.find_shape(name)?;
        let sizes = self.shapes[shape].sizes.iter().map(|size| size.name());
        position_of(&format!("size for shape `{name}`:"), size.name(), sizes)?;
        Ok(Recipe { shape, size, seed })
    }

    /// The flags with which `gen` follows a recipe.
    pub(crate) fn gen_flags(&self, Recipe { shape, size, seed }: Recipe) -> String {
        format!("--shape {} --size {size} --seed {seed}", self.shapes[shape].name)
    }

    /// A recipe's case, unless a validator turns away all that are tried. `chosen` are a fuzzer's draws.
    pub(crate) fn draw(&self, recipe: Recipe, chosen: &[u8]) -> Result<Option<Case>, Stop> {
        let (shape, mut g) =
            (&self.shapes[recipe.shape], Gen::new(recipe.size, recipe.seed, chosen));
        let attempts = match recipe.size {
            // A generator's case keeps its one seed, so that the user can repeat it.
            _ if shape.is_generator => 1,
            Size::Tiny | Size::Small => 6,
            Size::Medium => 3,
            Size::Large | Size::Max => 1,
        };
        for _ in 0..attempts {
            let drawn = (shape.draw)(&mut g).map_err(|stop| self.blame_shape(recipe, stop))?;
            if let Some(case) = drawn
                && self.objection(&case)?.is_none()
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn blame_shape(&self, recipe: Recipe, stop: Stop) -> Stop {
        let cause = match stop {
            Stop::Failed(Error::Input(error)) => {
                format!("the generated input is not exact: {error}")
            }
            Stop::Failed(other) => other.to_string(),
            other => return other,
        };
        Error::Fault(format!("`gen {} {}` fails: {cause}", self.id, self.gen_flags(recipe))).into()
    }

    /// Like `draw`, but where a validator turns the case away, it goes on to other seeds.
    pub(crate) fn draw_until_valid(&self, recipe: Recipe, chosen: &[u8]) -> Result<Case, Stop> {
        let seeds = if recipe.size < Size::Large { 100 } else { 20 };
        for step in 0..seeds {
            let seed = recipe.seed.wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(step));
            if let Some(case) = self.draw(Recipe { seed, ..recipe }, chosen)? {
                return Ok(case);
            }
        }
        let (flags, advice) =
            (self.gen_flags(recipe), "try another shape or size, or add a `generator`");
        Err(Stop::Broken(format!("{} accepts no case of `gen {flags}`; {advice}", self.rejecter())))
    }
}
