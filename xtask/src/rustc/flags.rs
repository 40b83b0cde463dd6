//! The flags that several kinds of build share. Of two flags for one setting, rustc takes the last.

/// How every judge that we know of compiles.
pub const RELEASE_FLAGS: [&str; 3] =
    ["-Copt-level=3", "-Cdebug-assertions=off", "-Coverflow-checks=off"];

/// On top of those, these make an overflow panic, and give a backtrace its lines.
pub const CHECKED_FLAGS: [&str; 4] =
    ["-Cdebug-assertions=on", "-Coverflow-checks=on", "-Cdebuginfo=1", "-Cstrip=none"];

/// The variable that makes even a nightly compiler refuse `#![feature]`, as a judge's does.
pub const STABLE_ONLY: (&str, &str) = ("RUSTC_BOOTSTRAP", "-1");
