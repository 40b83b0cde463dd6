//! Prefix sums that can change. The benchmark's library is made of copies of this module.

use std::ops::Range;

/// A Fenwick tree. Each operation takes O(log n).
pub struct Sums {
    nodes: Vec<i64>,
}

impl Sums {
    /// `len` values, all zero.
    pub fn new(len: usize) -> Self {
        Self { nodes: vec![0; len + 1] }
    }

    /// Adds `amount` to the value at `index`.
    pub fn add(&mut self, index: usize, amount: i64) {
        let mut node = index + 1;
        while node < self.nodes.len() {
            self.nodes[node] += amount;
            node += crate::lowest_bit(node);
        }
    }

    /// The sum of the values before `end`.
    pub fn before(&self, mut end: usize) -> i64 {
        let mut sum = 0;
        while end > 0 {
            sum += self.nodes[end];
            end -= crate::lowest_bit(end);
        }
        sum
    }

    /// The sum of the values in `range`.
    pub fn within(&self, range: Range<usize>) -> i64 {
        self.before(range.end) - self.before(range.start)
    }

    /// Replaces the value at `index`.
    pub fn set(&mut self, index: usize, value: i64) {
        self.add(index, value - self.within(index..index + 1));
    }

    /// How many values it takes to reach `total`, if none is negative.
    pub fn reach(&self, total: i64) -> usize {
        let ends: Vec<usize> = (0..self.nodes.len()).collect();
        ends.partition_point(|&end| self.before(end) < total)
    }
}
