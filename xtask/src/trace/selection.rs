//! Which frames to show: `--frames` and `--label`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

use super::frame::Frame;
use crate::ui::counted;

/// The frames that the user asked for. An empty list allows every frame.
pub struct Selection<'a> {
    pub frames: &'a [FrameRange],
    /// A frame's label must contain one of these texts.
    pub labels: &'a [String],
}

/// One item of `--frames`.
#[derive(Clone, Debug, PartialEq)]
pub enum FrameRange {
    Numbers(RangeInclusive<usize>),
    Last,
}

impl FromStr for FrameRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text == "last" {
            return Ok(Self::Last);
        }
        let number = |text: &str| match text.trim().parse() {
            Ok(0) => bail!("frames are counted from 1"),
            Ok(number) => Ok(number),
            Err(_) => bail!("expected a frame such as `7` or `last`, or a range such as `10-20`"),
        };
        let (first, last) = match text.split_once('-') {
            Some((first, "")) => (number(first)?, usize::MAX),
            Some((first, last)) => (number(first)?, number(last)?),
            None => (number(text)?, number(text)?),
        };
        ensure!(first <= last, "the range ends before it starts");
        Ok(Self::Numbers(first..=last))
    }
}

impl Selection<'_> {
    /// The indices of the frames that both options allow. The note that a trace is cut always
    /// follows them, as later frames might have been chosen too.
    pub fn among(&self, frames: &[Frame]) -> Result<Vec<usize>> {
        let cut = frames.iter().position(|frame| frame.cut);
        let recorded = cut.unwrap_or(frames.len());
        let is_in_range = |number: usize| {
            let holds = |range: &FrameRange| match range {
                FrameRange::Numbers(numbers) => numbers.contains(&number),
                FrameRange::Last => number == recorded,
            };
            self.frames.is_empty() || self.frames.iter().any(holds)
        };
        let has_label = |frame: &Frame| {
            self.labels.is_empty() || self.labels.iter().any(|text| frame.label.contains(text))
        };
        let mut chosen: Vec<usize> = (0..recorded)
            .filter(|&index| is_in_range(index + 1) && has_label(&frames[index]))
            .collect();
        if chosen.is_empty() {
            let options = match (self.frames.is_empty(), self.labels.is_empty()) {
                (false, true) => "--frames",
                (true, false) => "--label",
                _ => "both --frames and --label",
            };
            let ending = if cut.is_some() { " before it is cut" } else { "" };
            bail!("no frame fits {options}; the trace has {}{ending}", counted(recorded, "frame"));
        }
        chosen.extend(cut);
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("7", FrameRange::Numbers(7..=7))]
    #[case(" 10 - 20", FrameRange::Numbers(10..=20))]
    #[case("90-", FrameRange::Numbers(90..=usize::MAX))]
    #[case("last", FrameRange::Last)]
    fn a_range_is_read(#[case] text: &str, #[case] range: FrameRange) {
        assert_eq!(text.parse::<FrameRange>().unwrap(), range);
    }

    #[rstest]
    #[case("0-3", "counted from 1")]
    #[case("5-4", "ends before it starts")]
    #[case("", "expected a frame")]
    #[case("-", "expected a frame")]
    #[case("1..3", "expected a frame")]
    #[case("99999999999999999999", "expected a frame")]
    fn a_bad_range_is_refused(#[case] text: &str, #[case] reason: &str) {
        let error = text.parse::<FrameRange>().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
