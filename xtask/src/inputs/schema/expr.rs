//! Arithmetic on the values that an input has given so far, as in `n - 1` or `n * m <= 100`.

use std::ops::{Add, Mul, Sub};

/// One named value of an input. The same field gives a value on each pass of a loop.
///
/// Fields are numbered in the order in which they are read. Each has two parts with numbers of
/// their own, which are used if it turns out to be a word: its length and its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(pub usize);

impl FieldId {
    /// How many numbers a field and its parts take up.
    pub const PARTS: usize = 3;

    pub fn length(self) -> Self {
        Self(self.owner().0 + 1)
    }

    pub fn letters(self) -> Self {
        Self(self.owner().0 + 2)
    }

    /// The word that this is a part of, or else the field itself.
    pub fn owner(self) -> Self {
        Self(self.0 - self.0 % Self::PARTS)
    }
}

/// The value that each field gave last.
#[derive(Clone, Default)]
pub struct Latest(Vec<Option<i128>>);

impl Latest {
    pub fn get(&self, field: FieldId) -> Option<i128> {
        if field.0 < self.0.len() { self.0[field.0] } else { None }
    }

    pub fn set(&mut self, field: FieldId, value: i128) {
        if self.0.len() <= field.0 {
            self.0.resize(field.0 + 1, None);
        }
        self.0[field.0] = Some(value);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    /// A number with a decimal point, as it was written. It can only be a limit.
    Fraction(String),
    Field(FieldId),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Expr {
    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    /// `self + offset`, as one would write it.
    pub fn plus(self, offset: i128) -> Self {
        match self {
            Self::Number(number) => Self::Number(number + offset),
            _ if offset == 0 => self,
            _ if offset < 0 => self - Self::Number(-offset),
            _ => self + Self::Number(offset),
        }
    }

    /// `None` if a field has no value yet, or the arithmetic overflows or divides by zero.
    pub fn value(&self, latest: &Latest) -> Option<i128> {
        let (left, operator, right) = match self {
            Self::Number(number) => return Some(*number),
            Self::Fraction(_) => return None,
            Self::Field(field) => return latest.get(*field),
            Self::Binary(left, operator, right) => {
                (left.value(latest)?, operator, right.value(latest)?)
            }
        };
        match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div_euclid(right),
            Operator::Remainder => left.checked_rem_euclid(right),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }

    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Number(_) | Self::Fraction(_) => Vec::new(),
            Self::Field(field) => vec![*field],
            Self::Binary(left, _, right) => [left.fields(), right.fields()].concat(),
        }
    }

    /// Whether all of its fields are read before `field`.
    pub fn is_before(&self, field: FieldId) -> bool {
        self.fields().iter().all(|it| it.owner() < field.owner())
    }

    fn has_remainder(&self) -> bool {
        matches!(self, Self::Binary(left, operator, right)
            if *operator == Operator::Remainder || left.has_remainder() || right.has_remainder())
    }

    /// The expression as text, with each field spelt by `name`.
    pub fn show(&self, name: &dyn Fn(FieldId) -> String) -> String {
        let (left, operator, right) = match self {
            Self::Number(number) => return short(*number),
            Self::Fraction(text) => return text.clone(),
            Self::Field(field) => return name(*field),
            Self::Binary(left, operator, right) => (left, *operator, right),
        };
        let operand = |operand: &Self, least_precedence| match operand {
            Self::Binary(_, inner, _) if inner.precedence() < least_precedence => {
                format!("({})", operand.show(name))
            }
            _ => operand.show(name),
        };
        let (sign, precedence) = (operator.sign(), operator.precedence());
        match operator {
            Operator::Min | Operator::Max => {
                format!("{sign}({}, {})", left.show(name), right.show(name))
            }
            _ => format!("{} {sign} {}", operand(left, precedence), operand(right, precedence + 1)),
        }
    }
}

/// Writes a large power of ten as a statement would.
fn short(number: i128) -> String {
    match number.unsigned_abs().checked_ilog10() {
        Some(zeros @ 5..) if number.unsigned_abs() == 10_u128.pow(zeros) => {
            format!("{}10^{zeros}", if number < 0 { "-" } else { "" })
        }
        _ => number.to_string(),
    }
}

impl Operator {
    pub fn sign(self) -> &'static str {
        ["+", "-", "*", "/", "%", "^", "min", "max"][self as usize]
    }

    /// An operator with a higher number binds more tightly.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Add | Self::Subtract => 1,
            Self::Multiply | Self::Divide | Self::Remainder => 2,
            Self::Power => 3,
            Self::Min | Self::Max => 4,
        }
    }
}

impl Add for Expr {
    type Output = Self;

    fn add(self, right: Self) -> Self {
        self.binary(Operator::Add, right)
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, right: Self) -> Self {
        self.binary(Operator::Subtract, right)
    }
}

impl Mul for Expr {
    type Output = Self;

    fn mul(self, right: Self) -> Self {
        self.binary(Operator::Multiply, right)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldComparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Different,
}

impl Relation {
    pub fn sign(self) -> &'static str {
        ["<", "<=", "=", "!="][self as usize]
    }
}

impl FieldComparison {
    /// A comparison that cannot be worked out yet counts as true.
    pub fn holds(&self, latest: &Latest) -> bool {
        let (Some(left), Some(right)) = (self.left.value(latest), self.right.value(latest)) else {
            return true;
        };
        match self.relation {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => left == right,
            Relation::Different => left != right,
        }
    }

    pub fn fields(&self) -> Vec<FieldId> {
        [self.left.fields(), self.right.fields()].concat()
    }

    /// Whether the values that make it true can be expected to form one range.
    pub fn is_monotonic(&self) -> bool {
        matches!(self.relation, Relation::Less | Relation::AtMost)
            && !self.left.has_remainder()
            && !self.right.has_remainder()
    }
}
