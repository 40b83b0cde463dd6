//! What the samples teach about an input, where nobody has stated it.
//!
//! A false alarm costs more than a narrow search, so what holds in all samples is obeyed first.

pub mod arguments;
pub mod design;
pub mod domains;
pub mod layouts;
pub mod limits;
pub mod noticing;
mod shapes;
mod traces;

pub use self::traces::{ValueTrace, occurrences};
