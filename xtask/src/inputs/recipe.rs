//! The arguments that a generator is called with.

/// The generator's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recipe {
    pub size: u32,
    pub seed: u32,
}

impl Recipe {
    /// Case `index` of the run with `run_seed`. Sizes climb from 1 to `max_size`, again and again.
    pub fn nth(run_seed: u64, index: usize, max_size: u32) -> Self {
        const MOST_STEPS: u64 = 50;
        let start = fastrand::Rng::with_seed(run_seed).u64(..);
        let mut rng = fastrand::Rng::with_seed(start.wrapping_add(index as u64)).fork();
        // The climb has at most `MOST_STEPS` steps, so that a short run reaches large sizes too.
        // Where there are more sizes than steps, each step picks from a range of them.
        let steps = MOST_STEPS.min(max_size.into());
        let top = |step: u64| (step * u64::from(max_size) / steps) as u32;
        let step = index as u64 % steps;
        // The seed is positive and fits any integer type that a generator may parse it as.
        Self { seed: rng.u32(1..1 << 31), size: rng.u32(top(step) + 1..=top(step + 1)) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn sizes_climb_from_one_and_start_again() {
        let sizes: Vec<_> = (0..7).map(|index| Recipe::nth(1, index, 3).size).collect();
        assert_eq!(sizes, [1, 2, 3, 1, 2, 3, 1]);
    }

    #[test]
    fn a_short_run_reaches_a_large_size() {
        let sizes: Vec<_> = (0..50).map(|index| Recipe::nth(1, index, u32::MAX).size).collect();
        assert!(sizes.is_sorted() && sizes[49] > u32::MAX / 50 * 49, "{sizes:?}");
    }

    #[test]
    fn neighbouring_runs_share_no_seeds() {
        let seeds = (0..4).flat_map(|run| (0..500).map(move |i| Recipe::nth(run, i, 9).seed));
        assert_eq!(seeds.collect::<BTreeSet<_>>().len(), 2000);
    }
}
