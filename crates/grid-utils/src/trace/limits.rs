//! What keeps a trace small enough to record and to look at. `docs/reference/trace.md` tells users.

/// A picture of up to this many cells is drawn whole, whatever its shape.
pub(super) const MOST_EXACT_CELLS: i64 = 10_000;
/// In a larger picture, a side longer than this is drawn to scale.
pub(super) const LONGEST_EXACT_SIDE: i64 = 100;
/// The number of bands that such a side is drawn in.
pub(super) const BANDS: i64 = 40;
/// A value of more characters is clipped.
pub(super) const LONGEST_VALUE: usize = 24;
/// A trace ends after this many frames.
pub(super) const MOST_FRAMES: usize = 2_000;
/// A trace also ends once its frames have this many drawn cells in all.
pub(super) const MOST_CELLS: i64 = 2_000_000;
