//! Generated tests are the same on every run, unless `HCLMEND_SEED` asks for other inputs.

use fastrand::Rng;

pub(crate) fn seeded() -> Rng {
    Rng::with_seed(std::env::var("HCLMEND_SEED").map_or(1, |seed| seed.parse().expect("HCLMEND_SEED is a number")))
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
