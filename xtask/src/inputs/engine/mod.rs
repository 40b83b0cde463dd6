//! The one way in which values are chosen, built to obey rules, and read back from a sample.
//!
//! A source of inputs knows only the layout. It walks through it, and asks a [`ValueSupply`] for each
//! value. The [`InputWriter`] invents the values, and the [`InputReader`] takes them from a given text.

mod chooser;
mod graphs;
mod habits;
mod lists;
mod reader;
mod spec;
mod supply;
mod tracker;
mod writer;

use anyhow::Result;

pub use self::lists::{ValueList, is_prime};
use self::reader::InputReader;
pub use self::reader::{Reading, SeenValue};
pub use self::spec::{Choice, Deviations, InputSpec, Pattern};
pub use self::supply::{Extent, Gap, OpenLoop, Stop, ValueForm, ValueSupply, WalkResult};
pub use self::tracker::RecordedValue;
use self::writer::InputWriter;
pub use self::writer::{DraftStatus, InputDraft};
use super::schema::Schema;

/// The reason that [`read`] gives if `parse` panics or hangs.
pub const CRASH: &str = "`parse` crashes on it";

/// A layout: the solver's `parse`, or an `input` text.
pub trait LayoutSource: Sync {
    /// The inner error is the supply's. The outer one means that the source itself is broken.
    fn walk(&self, supply: &mut dyn ValueSupply) -> Result<WalkResult<DraftStatus>>;
}

/// Makes an input. Where a size leaves no room for a rule, it starts again with another size.
pub fn invent(source: &dyn LayoutSource, schema: &Schema, spec: &InputSpec) -> Result<InputDraft> {
    const MOST_RESIZES: usize = 40;
    let mut spec = spec.clone();
    for _ in 0..MOST_RESIZES {
        let mut writer = InputWriter::new(schema, &spec);
        let choices = match source.walk(&mut writer)? {
            Ok(status) => return Ok(writer.finish(status)),
            Err(Stop::TooLong) => return Ok(writer.finish(DraftStatus::TooLong)),
            Err(Stop::Unfit | Stop::Mismatch(_)) => None,
            Err(Stop::Resize { choice, wanted }) => writer.resized(choice, wanted),
        };
        let Some(choices) = choices else { break };
        spec.choices = choices;
    }
    Ok(InputWriter::new(schema, &spec).finish(DraftStatus::Unfit))
}

/// Reads a given input. The inner error says why it does not fit.
pub fn read(
    source: &dyn LayoutSource,
    schema: &Schema,
    input: &str,
) -> Result<Result<Reading, String>> {
    let mut reader = InputReader::new(schema, input);
    Ok(match source.walk(&mut reader)? {
        Ok(DraftStatus::Whole) => reader.finish(),
        Ok(DraftStatus::Refused(reason) | DraftStatus::Misread(reason))
        | Err(Stop::Mismatch(reason)) => Err(reason),
        Ok(DraftStatus::Crashed) => Err(CRASH.into()),
        Ok(DraftStatus::TooLong | DraftStatus::Unfit) | Err(_) => {
            Err("it has a count that is out of range".into())
        }
    })
}
