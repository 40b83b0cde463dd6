//! What a source of inputs may ask for as it walks through its layout.

use super::tracker::RuleTracker;
use crate::inputs::schema::{FieldId, InputRule, Span};

/// Why a walk ends early.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    TooLong,
    /// The values so far leave no way to obey the limits and the rules.
    Unfit,
    /// They would leave one if the size that was choice number `choice` were in `wanted`.
    Resize {
        choice: usize,
        wanted: Span,
    },
    /// The text that is being read does not fit, for this reason.
    Mismatch(String),
}

pub type WalkResult<T = ()> = Result<T, Stop>;

/// How a value is written.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueForm {
    /// A number, which also lies in this range.
    Number(Span),
    Letter,
    /// Text up to a space.
    Word,
    /// Text up to a space, a comma or a bracket.
    Bare,
    /// Text up to the end of the line.
    Line,
    /// A JSON string.
    Quoted,
}

/// Where a list ends whose length is not written.
#[derive(Clone, Copy)]
pub enum Extent {
    /// At its closing bracket. The opening one has just been passed.
    Brackets,
    /// At the end of the line. Each item has `width` words.
    Line { width: usize },
}

/// What stands between two tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    Line,
    EmptyLine,
}

/// A loop that runs up to an end mark, or to the end of the input.
pub struct OpenLoop {
    /// The field that stands for the number of its items.
    pub(super) field: FieldId,
    pub(super) items: i128,
    pub(super) planned: i128,
    /// Where in the text its latest item starts.
    pub(super) item_start: usize,
}

impl OpenLoop {
    pub fn new(field: FieldId) -> Self {
        Self { field, items: 0, planned: 0, item_start: 0 }
    }
}

pub trait ValueSupply {
    fn tracker(&self) -> &RuleTracker<'_>;

    /// Gives the next value of `field`. A string comes without its quotes.
    fn value(&mut self, field: FieldId, form: ValueForm) -> WalkResult<String>;

    /// Passes text that is always the same.
    fn token(&mut self, token: &str) -> WalkResult;

    /// Decides whether `token` is next, without passing it.
    fn is_next(&mut self, field: FieldId, token: &str) -> WalkResult<bool>;

    fn separate(&mut self, gap: Gap) -> WalkResult;

    /// Decides the length of the list that starts here, which becomes the value of `field`.
    fn length(&mut self, field: FieldId, span: Span, extent: Extent) -> WalkResult;

    /// Decides whether another item comes. If not, `mark` is next, or with no mark the input ends.
    fn goes_on(&mut self, open: &mut OpenLoop, mark: Option<&str>) -> WalkResult<bool>;

    /// Gives `field` a value that is not written, such as the number of a row.
    fn assign(&mut self, field: FieldId, value: i128);

    /// Chooses the [rank](crate::inputs::flat::RANK_MARK) of the tree's node whose value came last.
    /// A given text has none.
    fn rank(&mut self, _field: FieldId) -> WalkResult {
        Ok(())
    }

    /// Takes on a rule that the source states on its way. `span` is the range of its values.
    fn adopt(&mut self, rule: InputRule, span: Span) -> WalkResult;

    /// The gap before the next token, where the text is given.
    fn gap_ahead(&self) -> Option<Gap> {
        None
    }

    /// Up to `count` of the values that [`Self::value`] will give next for `field`, as long as no
    /// size or bound is chosen in between.
    fn foresee(&mut self, _field: FieldId, _form: ValueForm, _count: usize) -> Vec<String> {
        Vec::new()
    }
}
