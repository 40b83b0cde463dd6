//! Runs a program on cases under limits, and gives each a verdict.
