//! How the code that is submitted calls code that is not.
//!
//! A call is one statement in a macro. In a judge's build the macro expands to nothing, and a
//! bundle leaves the line out. So the submitted files need no `cfg` between their lines.

/// A statement that only a local build has. It calls into `local`.
#[cfg(not(ONLINE_JUDGE))]
macro_rules! local {
    ($($statement:tt)*) => { $($statement)*; };
}

#[cfg(ONLINE_JUDGE)]
macro_rules! local {
    ($($statement:tt)*) => {};
}

/// Keeps a statement only in the build with which `cargo xtask stress` invents inputs.
#[cfg(feature = "invent")]
macro_rules! inventing {
    ($($statement:tt)*) => { $($statement)*; };
}

#[cfg(not(feature = "invent"))]
macro_rules! inventing {
    ($($statement:tt)*) => {};
}
