//! The bundler against rustc and Cargo: a bundle must print what the workspace prints.

#[path = "../support/mod.rs"]
mod support;

mod case;
mod fixtures;
mod idle;
mod judge;
mod limits;
mod proc_macros;
mod random;
mod text;
