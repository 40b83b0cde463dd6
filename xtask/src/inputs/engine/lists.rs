//! Checks a list against a rule, and changes it as little as it takes to obey one.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::graphs;
use crate::inputs::schema::{Shape, SortOrder, Span};

/// The values of a list, row by row.
#[derive(Clone, Debug)]
pub struct ValueList {
    pub values: Vec<i128>,
    /// The range of each column.
    pub spans: Vec<Span>,
}

impl ValueList {
    pub fn rows(&self) -> usize {
        self.values.len() / self.spans.len()
    }

    /// `code` gives the value by which the list knows a symbol.
    pub fn has(&self, shape: &Shape, code: impl Fn(&str) -> i128) -> bool {
        let rows = || self.values.chunks(self.spans.len());
        let is_distinct = || rows().collect::<HashSet<_>>().len() == self.rows();
        let is_connected = || graphs::is_connected(&self.values, self.spans[0]);
        match shape {
            Shape::Distinct => is_distinct(),
            Shape::Ordered(SortOrder { is_strict, is_falling }) => {
                rows().is_sorted_by(|a, b| if a == b { !is_strict } else { (a > b) == *is_falling })
            }
            Shape::Permutation => {
                let Span { low, .. } = self.spans[0];
                let numbers = Span::new(low, low + self.rows() as i128 - 1);
                self.values.iter().all(|&value| numbers.contains(value)) && is_distinct()
            }
            Shape::Parents { has_root } => {
                let mut values = self.values.iter().enumerate();
                values.all(|(place, &value)| self.parents_at(place, *has_root).contains(value))
            }
            Shape::Tree => self.rows() as i128 == self.spans[0].len() - 1 && is_connected(),
            Shape::Connected => is_connected(),
            Shape::Simple { is_directed } => graphs::is_simple(&self.values, *is_directed),
            Shape::Holds { symbol, times } => {
                let code = code(symbol);
                times.contains(self.values.iter().filter(|&&value| value == code).count() as i128)
            }
        }
    }

    /// How many rows a list with these ranges can have, if it has `shape`.
    pub(super) fn possible_rows(spans: &[Span], shape: &Shape) -> Span {
        let (any, values) = (Span::NATURAL, spans[0].len());
        match shape {
            Shape::Distinct
            | Shape::Permutation
            | Shape::Ordered(SortOrder { is_strict: true, .. }) => {
                Span::new(0, combinations(spans).unwrap_or(any.high))
            }
            Shape::Ordered(_) | Shape::Parents { .. } => any,
            Shape::Tree => Span::new(values - 1, values - 1),
            Shape::Connected => Span { low: values - 1, ..any },
            Shape::Simple { is_directed } => {
                let pairs = values.saturating_mul(values - 1) / if *is_directed { 1 } else { 2 };
                Span::new(0, any.nearest(pairs))
            }
            Shape::Holds { times, .. } => Span { low: times.low, ..any },
        }
    }

    /// Keeps the first of equal rows, and moves the others to rows that are free.
    pub(super) fn make_distinct(&mut self, random: Option<&mut Rng>) {
        let Some(all) = combinations(&self.spans) else { return };
        let mut numbers: Vec<_> =
            self.values.chunks(self.spans.len()).map(|row| self.number_of(row)).collect();
        let mut used = HashSet::new();
        let repeated: Vec<_> = (0..numbers.len()).filter(|&it| !used.insert(numbers[it])).collect();
        if all <= 2 * numbers.len() as i128 {
            // With so little room, a search from each repeat would take quadratic time.
            let mut free: Vec<_> = (0..all).filter(|number| !used.contains(number)).collect();
            random.into_iter().for_each(|random| random.shuffle(&mut free));
            repeated.iter().zip(free).for_each(|(&row, number)| numbers[row] = number);
        } else {
            // The search from a value goes on where the last search from that value ended.
            let mut reached = HashMap::new();
            for row in repeated {
                let step = if numbers[row] < all / 2 { 1 } else { -1 };
                let next = reached.entry(numbers[row]).or_insert(numbers[row]);
                while !used.insert(*next) {
                    *next = (*next + step).rem_euclid(all);
                }
                numbers[row] = *next;
            }
        }
        self.values = numbers.into_iter().flat_map(|number| self.row_of(number)).collect();
    }

    /// The place of a row among all rows that the ranges allow.
    fn number_of(&self, row: &[i128]) -> i128 {
        let digits = row.iter().zip(&self.spans);
        digits.fold(0, |number, (value, span)| number * span.len() + value - span.low)
    }

    fn row_of(&self, mut number: i128) -> Vec<i128> {
        let mut row = vec![0; self.spans.len()];
        for (value, span) in row.iter_mut().zip(&self.spans).rev() {
            *value = span.low + number % span.len();
            number /= span.len();
        }
        row
    }

    pub(super) fn sort(&mut self, order: SortOrder) {
        let mut rows: Vec<_> = self.values.chunks(self.spans.len()).collect();
        rows.sort_unstable();
        if order.is_falling {
            rows.reverse();
        }
        self.values = rows.concat();
    }

    /// What the value at `place` of a list of parents may be.
    fn parents_at(&self, place: usize, has_root: bool) -> Span {
        let low = self.spans[0].low;
        Span::new(low + i128::from(has_root && place > 0), low + place as i128)
    }

    pub(super) fn make_parents(&mut self, has_root: bool) {
        for place in 0..self.values.len() {
            self.values[place] = self.parents_at(place, has_root).nearest(self.values[place]);
        }
    }

    /// Replaces each value by its rank, which keeps the order of a list that has lost an item.
    pub(super) fn make_permutation(&mut self) {
        let mut places: Vec<_> = (0..self.values.len()).collect();
        places.sort_by_key(|&place| self.values[place]);
        for (rank, place) in places.into_iter().enumerate() {
            self.values[place] = self.spans[0].low + rank as i128;
        }
    }

    /// Adds or removes `symbol` until it occurs so many `times`, if that can be done without a
    /// change in the counts of the other `counted` symbols.
    pub(super) fn make_count(
        &mut self,
        symbol: i128,
        times: Span,
        counted: &[i128],
        mut random: Option<&mut Rng>,
    ) {
        let places = |is_wanted: &dyn Fn(i128) -> bool| -> Vec<usize> {
            (0..self.values.len()).filter(|&place| is_wanted(self.values[place])).collect()
        };
        let (mut own, mut free) =
            (places(&|it| it == symbol), places(&|it| !counted.contains(&it)));
        if times.contains(own.len() as i128) {
            return;
        }
        let mut wanted = times.nearest(own.len() as i128) as usize;
        if let Some(random) = &mut random {
            random.shuffle(&mut own);
            random.shuffle(&mut free);
            wanted = random.usize(times.low as usize..=wanted);
        }
        let Span { low, high } = self.spans[0];
        let plain = (low..=high).find(|value| !counted.contains(value));
        let plain = plain.or_else(|| (low..=high).find(|&value| value != symbol));
        for (index, &place) in own.iter().enumerate().skip(wanted) {
            // Copies of the other values keep their mix, such as how dense the walls are.
            let copy = free.get(index % free.len().max(1)).filter(|_| random.is_some());
            self.values[place] = copy.map(|&it| self.values[it]).or(plain).unwrap_or(symbol);
        }
        for &place in free.iter().take(wanted.saturating_sub(own.len())) {
            self.values[place] = symbol;
        }
    }
}

/// How many different rows the ranges allow, unless that is too many to count.
fn combinations(spans: &[Span]) -> Option<i128> {
    let product = spans.iter().try_fold(1_i128, |product, span| product.checked_mul(span.len()));
    product.filter(|&product| Span::ALL.contains(product))
}

/// The Miller–Rabin test, with bases that make it exact. Nothing above 64 bits counts as prime.
pub fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(number @ 2..) = u64::try_from(number).map(u128::from) else { return false };
    if let Some(&base) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == base;
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let power = (0..64).rev().fold(1, |power, bit| {
            power * power % number * if odd >> bit & 1 == 1 { base } else { 1 } % number
        });
        let squares = std::iter::successors(Some(power), |power| Some(power * power % number));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division() {
        for number in (-3..2_000).chain(3_215_031_740..3_215_031_770) {
            let mut divisors = (2..).take_while(|divisor| divisor * divisor <= number);
            let is_plainly_prime = number > 1 && divisors.all(|divisor| number % divisor != 0);
            assert_eq!(is_prime(number), is_plainly_prime, "{number}");
        }
    }
}
