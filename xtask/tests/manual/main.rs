//! The manual is true: its transcripts run as they are shown, and its links lead somewhere.

#[path = "../support/mod.rs"]
mod support;

mod links;
// The transcripts are written for a Unix shell.
#[cfg(unix)]
mod transcripts;
