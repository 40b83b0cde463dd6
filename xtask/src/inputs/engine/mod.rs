//! The one way in which values are chosen, built to obey rules, and read back from a sample.
//!
//! A source of inputs knows only the layout. It walks through it, and asks a [`Supply`] for each
//! value. The [`Writer`] invents the values, and the [`Reader`] takes them from a given text.

mod chooser;
mod graphs;
mod habits;
mod ledger;
mod lists;
mod reader;
mod supply;
mod wish;
mod writer;

use anyhow::Result;

pub use self::ledger::Entry;
pub use self::lists::{List, is_prime};
use self::reader::Reader;
pub use self::reader::{Reading, Seen};
pub use self::supply::{Extent, Form, Gap, OpenLoop, Step, Stop, Supply};
pub use self::wish::{Choice, Liberties, Pattern, Wish};
use self::writer::Writer;
pub use self::writer::{Draft, Status};
use super::schema::Schema;

/// The reason that [`read`] gives if `parse` panics or hangs.
pub const CRASH: &str = "`parse` crashes on it";

/// A layout: the solver's `parse`, or an `input` text.
pub trait Source: Sync {
    /// The inner error is the supply's. The outer one means that the source itself is broken.
    fn walk(&self, supply: &mut dyn Supply) -> Result<Step<Status>>;
}

/// Makes an input. Where a size leaves no room for a rule, it starts again with another size.
pub fn invent(source: &dyn Source, schema: &Schema, wish: &Wish) -> Result<Draft> {
    const MOST_RESIZES: usize = 40;
    let mut wish = wish.clone();
    for _ in 0..MOST_RESIZES {
        let mut writer = Writer::new(schema, &wish);
        let choices = match source.walk(&mut writer)? {
            Ok(status) => return Ok(writer.finish(status)),
            Err(Stop::TooLong) => return Ok(writer.finish(Status::TooLong)),
            Err(Stop::Unfit | Stop::Mismatch(_)) => None,
            Err(Stop::Resize { choice, wanted }) => writer.resized(choice, wanted),
        };
        let Some(choices) = choices else { break };
        wish.choices = choices;
    }
    Ok(Writer::new(schema, &wish).finish(Status::Unfit))
}

/// Reads a given input. The inner error says why it does not fit.
pub fn read(source: &dyn Source, schema: &Schema, input: &str) -> Result<Result<Reading, String>> {
    let mut reader = Reader::new(schema, input);
    Ok(match source.walk(&mut reader)? {
        Ok(Status::Whole) => reader.finish(),
        Ok(Status::Refused(reason) | Status::Misread(reason)) | Err(Stop::Mismatch(reason)) => {
            Err(reason)
        }
        Ok(Status::Crashed) => Err(CRASH.into()),
        Ok(Status::TooLong | Status::Unfit) | Err(_) => {
            Err("it has a count that is out of range".into())
        }
    })
}
