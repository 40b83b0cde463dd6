//! What is known of a problem's input, apart from its layout: its fields, their limits, its rules.

mod expr;
mod rule;
mod span;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use self::expr::{Expr, FieldComparison, FieldId, Latest, Operator, Relation};
pub use self::rule::{Claim, InputRule, ListClaim, Shape, SortOrder, Standing};
pub use self::span::{Span, scaled, unscaled};

#[derive(Clone, Default)]
pub struct Schema {
    fields: Vec<Field>,
    pub rules: Vec<InputRule>,
}

#[derive(Clone, Default)]
pub struct Field {
    pub name: String,
    pub effect: FieldEffect,
    pub domain: Domain,
    /// The limits of a number. A limit that cannot be worked out yet is passed over.
    pub lows: Vec<Limit>,
    pub highs: Vec<Limit>,
    /// A number is handled as an integer, with this many of its digits after the point.
    pub decimals: usize,
    /// Where a limit is only a guess, the values that the samples make plausible.
    pub usual: Option<Span>,
    /// Whether it is the number of cases or of queries, which limits no other value.
    pub counts_cases: bool,
}

/// What a value does to the rest of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FieldEffect {
    /// It decides how much follows. Until that is known, any number might.
    #[default]
    Size,
    /// It decides the range of later values, as a graph's vertex count does.
    Bound,
    None,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Domain {
    #[default]
    Unknown,
    Number,
    /// A command, or a letter. Shrinking prefers the first.
    OneOf(Vec<String>),
    /// It is made up from its [length](FieldId::length) and its [letters](FieldId::letters).
    Word,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub expr: Expr,
    /// By how many steps a value stays clear of the limit: 1 for `<`, and 0 for `<=`.
    pub margin: i128,
}

impl From<Expr> for Limit {
    fn from(expr: Expr) -> Self {
        Self { expr, margin: 0 }
    }
}

impl Field {
    pub fn is_word(&self) -> bool {
        self.domain == Domain::Word
    }

    /// Makes it equal to `expr`. If that is the field itself, it keeps its first value.
    pub fn fix_to(&mut self, expr: Expr) {
        self.lows.push(expr.clone().into());
        self.highs.push(expr.into());
    }
}

/// What is assumed of a field that the schema does not list.
static UNLISTED: Field = Field {
    name: String::new(),
    effect: FieldEffect::Size,
    domain: Domain::Unknown,
    lows: Vec::new(),
    highs: Vec::new(),
    decimals: 0,
    usual: None,
    counts_cases: false,
};

impl Schema {
    /// Adds a field that is read after all others.
    pub fn add(&mut self, name: &str) -> FieldId {
        let id = FieldId(self.fields.len());
        let field = |name: String, effect| Field { name, effect, ..Field::default() };
        self.fields.push(field(name.into(), FieldEffect::Size));
        self.fields.push(field(format!("|{name}|"), FieldEffect::Size));
        self.fields.push(field(name.into(), FieldEffect::None));
        id
    }

    pub fn field(&self, id: FieldId) -> &Field {
        if id.0 < self.fields.len() { &self.fields[id.0] } else { &UNLISTED }
    }

    pub fn field_mut(&mut self, id: FieldId) -> &mut Field {
        &mut self.fields[id.0]
    }

    /// All fields with their parts.
    pub fn ids(&self) -> impl Iterator<Item = FieldId> + use<> {
        (0..self.fields.len()).map(FieldId)
    }

    pub fn is_size(&self, id: FieldId) -> bool {
        self.field(id).effect == FieldEffect::Size
    }

    /// The range that its limits give a field now.
    pub fn span(&self, id: FieldId, latest: &Latest) -> Span {
        self.span_by(id, latest, &|_| true)
    }

    /// The range of a field in a list that starts with `first`, by the limits that hold for all rows.
    pub fn span_in_list(&self, id: FieldId, first: FieldId, latest: &Latest) -> Span {
        self.span_by(id, latest, &|limit| limit.expr.is_before(first))
    }

    fn span_by(&self, id: FieldId, latest: &Latest, counts: &dyn Fn(&Limit) -> bool) -> Span {
        let (field, mut span) = (self.field(id), Span::ALL);
        for limit in &field.lows {
            if let Some(low) = self.limit_value(field, limit, latest).filter(|_| counts(limit)) {
                span.low = span.low.max(low + limit.margin);
            }
        }
        for limit in &field.highs {
            if let Some(high) = self.limit_value(field, limit, latest).filter(|_| counts(limit)) {
                span.high = span.high.min(high - limit.margin);
            }
        }
        span
    }

    /// The value of a limit, with as many decimals as `field` has.
    fn limit_value(&self, field: &Field, limit: &Limit, latest: &Latest) -> Option<i128> {
        let own_decimals = match &limit.expr {
            Expr::Fraction(text) => return scaled(text, field.decimals),
            Expr::Field(other) => self.field(*other).decimals,
            _ => 0,
        };
        let value = Span::ALL.nearest(limit.expr.value(latest)?);
        if own_decimals == field.decimals {
            return Some(value);
        }
        scaled(&unscaled(value, own_decimals), field.decimals)
    }

    /// The number by which rules know the value of `field` that is written as `text`.
    pub fn code(&self, field: FieldId, text: &str) -> i128 {
        let field = self.field(field);
        let number = (field.domain == Domain::Number).then(|| scaled(text, field.decimals));
        number.flatten().unwrap_or_else(|| word_code(text))
    }

    /// The names of the fields whose limits are guesses.
    pub fn guessed(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.usual.is_some())
    }

    /// A rule as a line of the `input` text.
    pub fn show(&self, claim: &Claim) -> String {
        let name = |id| self.field(id).name.clone();
        let names =
            |ids: &[FieldId], glue| Vec::from_iter(ids.iter().copied().map(name)).join(glue);
        let ListClaim { fields, shape, .. } = match claim {
            Claim::List(list) => list,
            Claim::Condition { comparison: FieldComparison { left, relation, right }, .. } => {
                return format!("{} {} {}", left.show(&name), relation.sign(), right.show(&name));
            }
            Claim::Prime(field) => return format!("{} is prime", name(*field)),
            Claim::Total { factors, most } => {
                return format!("sum of {} <= {}", names(factors, " * "), most.show(&name));
            }
        };
        let predicate = match shape {
            Shape::Distinct => "is distinct".into(),
            Shape::Ordered(order) => format!("is {}", order.name()),
            Shape::Permutation => "is a permutation".into(),
            Shape::Parents { has_root: false } => "is a list of parents".into(),
            Shape::Parents { has_root: true } => "is a root and a list of parents".into(),
            Shape::Tree => "is a tree".into(),
            Shape::Connected => "is a connected graph".into(),
            Shape::Simple { is_directed: false } => "is a simple graph".into(),
            Shape::Simple { is_directed: true } => "is a simple directed graph".into(),
            Shape::Holds { symbol, times } => format!("has {times} {}", quoted(symbol)),
        };
        format!("{} {predicate}", names(fields, " "))
    }
}

/// A letter's code point, or a hash of a longer word.
pub fn word_code(word: &str) -> i128 {
    if let [letter] = word.as_bytes() {
        return (*letter).into();
    }
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish().into()
}

/// A string as JSON and the `input` text write it.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
