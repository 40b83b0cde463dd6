//! Which source line each part of a bundle came from.

use std::ops::Range;
use std::sync::Arc;

use super::source::Location;
use super::table::CrateId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: usize,
    pub krate: CrateId,
}

impl Origin {
    pub fn location(&self) -> Location {
        Location { file: self.file.to_string(), line: self.line }
    }
}

/// Each origin holds from its offset to the next one's.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    offsets: Vec<usize>,
    origins: Vec<Origin>,
}

impl Origins {
    /// Offsets must be added in order.
    pub fn add(&mut self, offset: usize, origin: &Origin) {
        if self.origins.last() != Some(origin) {
            self.offsets.push(offset);
            self.origins.push(origin.clone());
        }
    }

    /// Adds the origins of `range` in `other`, for a copy of that text which starts at `offset`.
    pub fn add_copied(&mut self, offset: usize, other: &Self, range: Range<usize>) {
        let first = other.offsets.partition_point(|&start| start <= range.start).saturating_sub(1);
        let copied = other.offsets[first..].iter().zip(&other.origins[first..]);
        for (start, origin) in copied.take_while(|(start, _)| **start < range.end) {
            self.add(offset + start.saturating_sub(range.start), origin);
        }
    }

    pub fn find(&self, offset: usize) -> Option<&Origin> {
        self.origins.get(self.offsets.partition_point(|&start| start <= offset).checked_sub(1)?)
    }
}
