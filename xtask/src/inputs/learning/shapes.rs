//! The layouts that inference can find: how each is matched against a sample, and written as text.

use crate::inputs::schema::{quoted, scaled};

/// The words of one line of a sample.
pub type SampleLine<'a> = Vec<&'a str>;

/// The place of a single value among those of a layout that are not in repeated lines.
type ValueIndex = usize;

#[derive(Clone, Default, PartialEq)]
pub struct SampleLayout {
    pub blocks: Vec<LineBlock>,
    /// The blocks from this index on are repeated.
    pub cases: Option<(usize, Cases)>,
}

#[derive(Clone, PartialEq)]
pub enum Cases {
    Times(ValueIndex),
    UntilMark(String),
    UntilEnd,
}

#[derive(Clone, PartialEq)]
pub enum LineBlock {
    One(Row),
    Many(SampleCount, Row),
}

#[derive(Clone, PartialEq)]
pub enum Row {
    Blank,
    /// Single values, each a number or not, and then perhaps a list.
    Values {
        scalars: Vec<bool>,
        list: Option<InlineList>,
    },
    /// Each kind of line has its first word, and so many values after it.
    Typed(Vec<(String, usize)>),
    /// Each line has one value more than the last, or one fewer.
    Triangle {
        grows: bool,
    },
    /// Any number of numbers.
    Numbers,
    /// Any text.
    Text,
}

#[derive(Clone, Copy, PartialEq)]
pub struct InlineList {
    pub count: SampleCount,
    /// How many words each item has.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SampleCount {
    Fixed(usize),
    Of { value: ValueIndex, plus: isize },
    Twice(ValueIndex),
    Sum(ValueIndex, ValueIndex),
}

/// A place in a sample.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub lines: &'a [SampleLine<'a>],
    /// The single values so far, as far as they can be counts.
    pub values: Vec<Option<usize>>,
}

pub fn is_number(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_digit() || it == '-') && scaled(word, 0).is_some()
}

impl SampleCount {
    pub fn of(self, values: &[Option<usize>]) -> Option<usize> {
        let at = |index: usize| *values.get(index)?;
        match self {
            Self::Fixed(count) => Some(count),
            Self::Of { value, plus } => at(value)?.checked_add_signed(plus),
            Self::Twice(value) => at(value)?.checked_mul(2),
            Self::Sum(first, second) => at(first)?.checked_add(at(second)?),
        }
        .filter(|&count| count < u32::MAX as usize / 4)
    }

    /// The values that it is made of.
    pub fn values(self) -> Vec<ValueIndex> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Of { value, .. } | Self::Twice(value) => vec![value],
            Self::Sum(first, second) => vec![first, second],
        }
    }

    fn text(self, names: &[String]) -> String {
        match self {
            Self::Fixed(count) => count.to_string(),
            Self::Of { value, plus: 0 } => names[value].clone(),
            Self::Of { value, plus } => {
                format!("{} {} {}", names[value], if plus < 0 { '-' } else { '+' }, plus.abs())
            }
            Self::Twice(value) => format!("2 * {}", names[value]),
            Self::Sum(first, second) => format!("{} + {}", names[first], names[second]),
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a [SampleLine<'a>]) -> Self {
        Self { lines, values: Vec::new() }
    }

    /// Moves past `block`, if it fits here.
    pub fn pass(&mut self, block: &LineBlock) -> Option<()> {
        match block {
            LineBlock::One(row) => self.pass_row(row, 0),
            LineBlock::Many(count, row) => {
                let count = count.of(&self.values).filter(|&count| count <= self.lines.len())?;
                let outside = self.values.len();
                (1..=count).try_for_each(|number| {
                    let is_shrinking = *row == Row::Triangle { grows: false };
                    self.pass_row(row, if is_shrinking { count + 1 - number } else { number })?;
                    self.values.truncate(outside);
                    Some(())
                })
            }
        }
    }

    fn pass_row(&mut self, row: &Row, triangle_width: usize) -> Option<()> {
        let line = self.lines.first().map_or(&[][..], Vec::as_slice);
        let fits = match row {
            Row::Blank => line.is_empty(),
            Row::Values { scalars, list } => {
                let words = line.get(..scalars.len())?;
                self.values.extend(words.iter().map(|word| word.parse().ok()));
                let items =
                    list.map_or(Some(0), |list| Some(list.count.of(&self.values)? * list.width))?;
                // The line of an empty list is often left out.
                if scalars.len() + items == 0 && !line.is_empty() {
                    return Some(());
                }
                // A row of a grid may be all digits, though others are not.
                let has_kinds = line.len() == 1
                    || words.iter().map(|word| is_number(word)).eq(scalars.iter().copied());
                line.len() == scalars.len() + items && has_kinds
            }
            Row::Typed(kinds) => {
                kinds.iter().any(|(word, width)| line.len() == width + 1 && line[0] == word)
            }
            Row::Triangle { .. } => line.len() == triangle_width,
            Row::Numbers => !line.is_empty() && line.iter().all(|word| is_number(word)),
            Row::Text => !line.iter().all(|word| is_number(word)),
        };
        self.lines = self.lines.get(1..).unwrap_or_default();
        fits.then_some(())
    }
}

impl LineBlock {
    /// The values that its counts are made of.
    fn counts(&self) -> Vec<ValueIndex> {
        let (Self::One(row) | Self::Many(_, row)) = self;
        let mut values = if let Self::Many(count, _) = self { count.values() } else { Vec::new() };
        if let Row::Values { list: Some(list), .. } = row {
            values.extend(list.count.values());
        }
        values
    }

    /// How many single values it adds for later blocks to use.
    pub fn scalars(&self) -> usize {
        if let Self::One(Row::Values { scalars, .. }) = self { scalars.len() } else { 0 }
    }
}

impl SampleLayout {
    /// A counted loop around one line is found as repeated lines, so it is not found here again.
    pub fn is_complete(&self) -> bool {
        match &self.cases {
            None => !self.blocks.is_empty(),
            Some((start, Cases::Times(_))) => {
                !matches!(self.blocks[*start..], [] | [LineBlock::One(_)])
            }
            Some((start, _)) => *start < self.blocks.len(),
        }
    }

    /// Whether it has a line of which only the end is known.
    pub fn is_shapeless(&self) -> bool {
        self.blocks.iter().any(|(LineBlock::One(row) | LineBlock::Many(_, row))| {
            matches!(row, Row::Numbers | Row::Text)
        })
    }

    pub fn fits(&self, lines: &[SampleLine]) -> bool {
        let mut cursor = Cursor::new(lines);
        let (head, body) =
            self.blocks.split_at(self.cases.as_ref().map_or(self.blocks.len(), |it| it.0));
        if !head.iter().all(|block| cursor.pass(block).is_some()) {
            return false;
        }
        let Some((_, cases)) = &self.cases else { return cursor.lines.is_empty() };
        let (outside, mut passes) = (cursor.values.len(), 0);
        while let Some(line) = cursor.lines.first() {
            if matches!(cases, Cases::UntilMark(mark) if line.join(" ") == *mark) {
                return cursor.lines.len() == 1;
            }
            let left = cursor.lines.len();
            if !body.iter().all(|block| cursor.pass(block).is_some()) || cursor.lines.len() == left
            {
                return false;
            }
            cursor.values.truncate(outside);
            passes += 1;
        }
        match cases {
            Cases::Times(value) => cursor.values[*value] == Some(passes),
            Cases::UntilMark(_) => false,
            Cases::UntilEnd => true,
        }
    }

    /// Whether a count is made of this value.
    pub fn counts_by(&self, value: ValueIndex) -> bool {
        let mut known = 0;
        let is_in_block = |block: &LineBlock| {
            known += block.scalars();
            value < known && block.counts().contains(&value)
        };
        matches!(self.cases, Some((_, Cases::Times(times))) if times == value)
            || self.blocks.iter().any(is_in_block)
    }

    /// The values that both layouts have, and that count something where the two first differ.
    pub fn counts_where_differing(&self, other: &Self) -> Vec<ValueIndex> {
        let same = self.blocks.iter().zip(&other.blocks).take_while(|(a, b)| a == b).count();
        let shared: usize = self.blocks[..same].iter().map(LineBlock::scalars).sum();
        let uses = |layout: &Self| {
            let mut values =
                Vec::from_iter(layout.blocks[same..].iter().flat_map(LineBlock::counts));
            values.extend(if let Some((_, Cases::Times(value))) = layout.cases {
                Some(value)
            } else {
                None
            });
            values
        };
        let (own, others) = (uses(self), uses(other));
        let places = |values: &[ValueIndex], value| {
            Vec::from_iter((0..values.len()).filter(|&it| values[it] == value))
        };
        let is_moved =
            |value| own.len() == others.len() && places(&own, value) != places(&others, value);
        let differs = |&value: &usize| {
            places(&own, value).len() != places(&others, value).len() || is_moved(value)
        };
        (0..shared).filter(differs).collect()
    }

    pub fn text(&self) -> String {
        self.write().text
    }

    /// The names that [`Self::text`] gives to the single values.
    pub fn names(&self) -> Vec<String> {
        self.write().values
    }

    fn write(&self) -> LayoutPrinter<'_> {
        let mut pen = LayoutPrinter {
            layout: self,
            text: String::new(),
            values: Vec::new(),
            taken: Vec::new(),
            rules: String::new(),
        };
        let mut indent = "";
        for (index, block) in self.blocks.iter().enumerate() {
            if let Some((_, cases)) = self.cases.as_ref().filter(|(start, _)| *start == index) {
                pen.text += &match cases {
                    Cases::Times(value) => format!("{} times:\n", pen.values[*value]),
                    Cases::UntilMark(mark) => format!("t times until {}:\n", literal(mark)),
                    Cases::UntilEnd => "t times until the end:\n".into(),
                };
                indent = "  ";
            }
            let lines = pen.block(block);
            pen.text.extend(lines.lines().map(|line| format!("{indent}{line}\n")));
        }
        pen.text += &pen.rules;
        pen
    }
}

/// Writes a layout, and names its values on the way.
struct LayoutPrinter<'a> {
    layout: &'a SampleLayout,
    text: String,
    values: Vec<String>,
    taken: Vec<String>,
    /// Lines that must follow the layout.
    rules: String,
}

impl LayoutPrinter<'_> {
    const SIZES: &'static str = "nmkqr";
    const VALUES: &'static str = "abcdefghpsuvwxyz";

    fn name(&mut self, letters: &str) -> String {
        let plain = letters.chars().map(String::from);
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let name =
            plain.chain(numbered).find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }

    fn names(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.name(Self::VALUES)).collect()
    }

    fn block(&mut self, block: &LineBlock) -> String {
        let (count, row) = match block {
            LineBlock::One(row) => return self.row(row, block),
            LineBlock::Many(count, row) => (count.text(&self.values), row),
        };
        let outside = self.values.len();
        let text = match row {
            Row::Typed(kinds) => {
                let line = |(word, width): &(String, usize)| {
                    [vec![literal(word)], self.names(*width)].concat().join(" ")
                };
                format!(
                    "{count} times:\n  one of:\n    {}",
                    Vec::from_iter(kinds.iter().map(line)).join("\n    ")
                )
            }
            Row::Triangle { grows } => {
                let index = self.name("ij");
                let width = match count.strip_suffix(" - 1") {
                    _ if *grows => index.clone(),
                    Some(one_more) => format!("{one_more} - {index}"),
                    None => format!("{count} + 1 - {index}"),
                };
                format!("{index} = 1..{count} lines: {}[{width}]", self.name(Self::VALUES))
            }
            _ => format!("{count} lines: {}", self.row(row, block)),
        };
        self.values.truncate(outside);
        text
    }

    fn row(&mut self, row: &Row, block: &LineBlock) -> String {
        let (scalars, list) = match row {
            Row::Values { scalars, list } => (scalars.len(), list),
            Row::Numbers => {
                let (name, length) = (self.name(Self::VALUES), self.name(Self::SIZES));
                self.rules += &format!("{length} varies\n");
                return format!("{name}[{length}]");
            }
            Row::Text => {
                let name = self.name("s");
                self.rules += &format!("{name} is a whole line\n");
                return name;
            }
            Row::Blank | Row::Typed(_) | Row::Triangle { .. } => return "empty line".into(),
        };
        let first = self.values.len();
        // A line such as `n m` mostly holds sizes, though only one of them may count lines.
        let is_heading =
            scalars <= 3 && (first..first + scalars).any(|it| self.layout.counts_by(it));
        for value in first..first + scalars {
            let is_size = if block.scalars() > 0 {
                is_heading || self.layout.counts_by(value)
            } else {
                block.counts().contains(&value)
            };
            let name = match self.layout.cases {
                Some((_, Cases::Times(times))) if times == value && block.scalars() > 0 => {
                    self.name("t")
                }
                _ => self.name(if is_size { Self::SIZES } else { Self::VALUES }),
            };
            self.values.push(name);
        }
        let mut words = self.values[first..].to_vec();
        if let Some(InlineList { count, width }) = list {
            let (names, count) = (self.names(*width).join(" "), count.text(&self.values));
            words.push(if *width == 1 {
                format!("{names}[{count}]")
            } else {
                format!("({names})[{count}]")
            });
        }
        words.join(" ")
    }
}

fn literal(text: &str) -> String {
    if text.split(' ').all(|word| word.parse::<i64>().is_ok()) { text.into() } else { quoted(text) }
}
