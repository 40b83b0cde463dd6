//! Grids, moves and input for judge problems.
