//! A file has one edition, and the same code can mean something else in another.
//!
//! rustc's migration lints find those places. Older code gets rustc's own fixes before we parse
//! it ([`upgrade`]); what has no fix, and newer code that would change, is refused ([`audit`]).

mod audit;
mod checker;
mod lints;
mod upgrade;

pub use audit::audit;
pub use upgrade::Upgrade;
