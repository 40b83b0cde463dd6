//! What stands between two tokens: as in the samples, or else as is usual.

use std::collections::HashMap;

use super::request::{Relative, Request};
use super::sites::{Site, NO_SITE};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    Line,
    EmptyLine,
}

impl Gap {
    pub const ALL: [Self; 4] = [Self::Nothing, Self::Space, Self::Line, Self::EmptyLine];

    /// The gap that `at` touches or lies in.
    pub fn around(text: &[u8], at: usize) -> Self {
        let is_blank = |byte: &&u8| byte.is_ascii_whitespace();
        let before = text[..at].iter().rev().take_while(is_blank);
        let blanks = before.chain(text[at..].iter().take_while(is_blank));
        match blanks.clone().filter(|&&byte| byte == b'\n').count() {
            0 if blanks.count() == 0 => Self::Nothing,
            0 => Self::Space,
            1 => Self::Line,
            _ => Self::EmptyLine,
        }
    }

    pub fn text(self) -> &'static str {
        ["", " ", "\n", "\n\n"][self as usize]
    }
}

/// The way from one token to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    pub from: Site,
    pub to: Site,
    /// How many items and rows start in between, which tells a new row from a new cell.
    pub starts: usize,
}

/// After how many tokens a line ends, where a plain `for` loop hides the rows from the scanner.
#[derive(Clone, Copy)]
pub enum LineLength {
    Fixed(i128),
    Like(Relative),
    /// One token, then two, and so on, as in a triangle.
    Growing,
}

/// What a token is to its neighbours.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    /// It would run into a word beside it.
    #[default]
    Word,
    /// One character.
    Letter,
    /// A bracket, a comma or an equals sign.
    Mark,
}

/// The place that the input has been written up to.
#[derive(Default)]
pub struct Layout {
    previous: Site,
    previous_shape: Shape,
    starts: usize,
    has_left_a_loop: bool,
    open_rows: usize,
    is_at_row_start: bool,
    must_break: bool,
    tokens_in_line: i128,
    /// How many lines in a row have ended by their `LineLength`.
    wrapped_lines: i128,
}

impl Layout {
    pub fn start_item(&mut self) {
        self.starts += 1;
    }

    pub fn leave_loop(&mut self) {
        self.has_left_a_loop = true;
    }

    pub fn start_row(&mut self) {
        self.starts += 1;
        self.is_at_row_start |= self.open_rows == 0;
        self.open_rows += 1;
    }

    pub fn end_row(&mut self) {
        self.open_rows -= 1;
        self.end_line();
    }

    pub fn end_line(&mut self) {
        self.must_break = true;
    }

    pub fn step_to(&self, site: Site) -> Step {
        Step { from: self.previous, to: site, starts: self.starts }
    }

    /// The gap before the next token.
    pub fn gap(
        &mut self,
        site: Site,
        shape: Shape,
        request: &Request,
        latest: &HashMap<Site, i128>,
    ) -> Gap {
        if self.previous == NO_SITE {
            return Gap::Nothing;
        }
        let step = self.step_to(site);
        let is_next_in_a_run = step.from == site && step.starts <= 1;
        let from_anywhere =
            || request.gaps.get(&Step { from: NO_SITE, ..step }).filter(|_| !is_next_in_a_run);
        let learnt = request.gaps.get(&step).or_else(from_anywhere).copied();
        let mut gap = learnt.unwrap_or_else(|| self.usual_gap(step, shape));
        match request.lesson(site).line_length {
            Some(length) if gap < Gap::Line && self.is_full(length, latest) => {
                self.wrapped_lines += 1;
                gap = Gap::Line;
            }
            None => self.wrapped_lines = 0,
            Some(_) => {}
        }
        if self.must_break {
            gap.max(Gap::Line)
        } else if self.open_rows > 0 && !self.is_at_row_start {
            gap.clamp(self.least_gap(shape), Gap::Space)
        } else {
            gap.max(self.least_gap(shape))
        }
    }

    /// Moves past a token and the gap before it.
    pub fn pass(&mut self, site: Site, shape: Shape, gap: Gap) {
        self.tokens_in_line = if gap >= Gap::Line { 1 } else { self.tokens_in_line + 1 };
        (self.previous, self.previous_shape, self.starts) = (site, shape, 0);
        (self.has_left_a_loop, self.is_at_row_start, self.must_break) = (false, false, false);
    }

    fn is_full(&self, length: LineLength, latest: &HashMap<Site, i128>) -> bool {
        let length = match length {
            LineLength::Fixed(length) => Some(length),
            LineLength::Like(earlier) => earlier.value(latest),
            LineLength::Growing => Some(self.wrapped_lines + 1),
        };
        length == Some(self.tokens_in_line)
    }

    /// A list of single values fills one line, and any larger item has a line to itself.
    fn usual_gap(&self, step: Step, shape: Shape) -> Gap {
        let starts_a_line = self.is_at_row_start
            || self.has_left_a_loop
            || (step.starts > 0 && step.from != step.to);
        match (self.previous_shape, shape) {
            (Shape::Mark, _) | (_, Shape::Mark) => Gap::Nothing,
            _ if starts_a_line => Gap::Line,
            (Shape::Letter, Shape::Letter) => Gap::Nothing,
            _ => Gap::Space,
        }
    }

    fn least_gap(&self, shape: Shape) -> Gap {
        if self.previous_shape == Shape::Word && shape != Shape::Mark {
            Gap::Space
        } else {
            Gap::Nothing
        }
    }
}
