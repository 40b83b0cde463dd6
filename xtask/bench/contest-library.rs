//! A library as people write their own: generic, with traits, macros and std's collections.

pub mod modular {
    use std::fmt;
    use std::ops::{Add, Mul, Sub};

    /// An integer modulo `M`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ModInt<const M: u64>(u64);

    impl<const M: u64> ModInt<M> {
        pub fn new(value: u64) -> Self {
            Self(value % M)
        }

        pub fn pow(self, exponent: u64) -> Self {
            let half = if exponent < 2 { Self(1) } else { (self * self).pow(exponent / 2) };
            if exponent % 2 == 1 { half * self } else { half }
        }

        /// `M` must be a prime.
        pub fn inverse(self) -> Self {
            self.pow(M - 2)
        }
    }

    macro_rules! operator {
        ($Trait:ident, $method:ident, |$a:ident, $b:ident| $result:expr) => {
            impl<const M: u64> $Trait for ModInt<M> {
                type Output = Self;

                fn $method(self, other: Self) -> Self {
                    let ($a, $b) = (self.0, other.0);
                    Self::new($result)
                }
            }
        };
    }

    operator!(Add, add, |a, b| a + b);
    operator!(Sub, sub, |a, b| a + M - b);
    operator!(Mul, mul, |a, b| a * b);

    impl<const M: u64> fmt::Display for ModInt<M> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            self.0.fmt(f)
        }
    }
}

pub mod segment_tree {
    use std::ops::Range;

    pub trait Monoid {
        type Value: Clone;

        fn identity() -> Self::Value;
        fn combine(left: &Self::Value, right: &Self::Value) -> Self::Value;
    }

    pub enum Max {}

    impl Monoid for Max {
        type Value = u64;

        fn identity() -> u64 {
            0
        }

        fn combine(left: &u64, right: &u64) -> u64 {
            *left.max(right)
        }
    }

    pub struct SegmentTree<M: Monoid> {
        nodes: Vec<M::Value>,
    }

    impl<M: Monoid> FromIterator<M::Value> for SegmentTree<M> {
        fn from_iter<I: IntoIterator<Item = M::Value>>(values: I) -> Self {
            let leaves = Vec::from_iter(values);
            let mut nodes = [leaves.clone(), leaves].concat();
            for node in (1..nodes.len() / 2).rev() {
                nodes[node] = M::combine(&nodes[2 * node], &nodes[2 * node + 1]);
            }
            Self { nodes }
        }
    }

    impl<M: Monoid> SegmentTree<M> {
        pub fn set(&mut self, index: usize, value: M::Value) {
            let mut node = self.nodes.len() / 2 + index;
            self.nodes[node] = value;
            while node > 1 {
                node /= 2;
                self.nodes[node] = M::combine(&self.nodes[2 * node], &self.nodes[2 * node + 1]);
            }
        }

        pub fn fold(&self, range: Range<usize>) -> M::Value {
            let leaves = self.nodes.len() / 2;
            let (mut start, mut end) = (leaves + range.start, leaves + range.end);
            let (mut left, mut right) = (M::identity(), M::identity());
            while start < end {
                if start % 2 == 1 {
                    left = M::combine(&left, &self.nodes[start]);
                }
                if end % 2 == 1 {
                    right = M::combine(&self.nodes[end - 1], &right);
                }
                (start, end) = (start.div_ceil(2), end / 2);
            }
            M::combine(&left, &right)
        }
    }
}

pub mod graph {
    use std::cmp::Reverse;
    use std::collections::{BinaryHeap, HashMap};
    use std::hash::Hash;

    /// A directed graph with a weight on each edge.
    #[derive(Clone, Debug, Default)]
    pub struct Graph<V> {
        edges: HashMap<V, Vec<(V, u64)>>,
    }

    impl<V: Copy + Ord + Hash> Graph<V> {
        pub fn add_edge(&mut self, from: V, to: V, weight: u64) {
            self.edges.entry(from).or_default().push((to, weight));
        }

        pub fn reversed(&self) -> Self {
            let mut reversed = Self { edges: HashMap::new() };
            for (&from, edges) in &self.edges {
                edges.iter().for_each(|&(to, weight)| reversed.add_edge(to, from, weight));
            }
            reversed
        }

        /// The distance to each vertex that `start` reaches, by Dijkstra's algorithm.
        pub fn distances(&self, start: V) -> HashMap<V, u64> {
            let mut settled = HashMap::new();
            let mut waiting = BinaryHeap::from([Reverse((0, start))]);
            while let Some(Reverse((distance, vertex))) = waiting.pop() {
                if !settled.contains_key(&vertex) {
                    settled.insert(vertex, distance);
                    let edges = self.edges.get(&vertex).into_iter().flatten();
                    waiting.extend(edges.map(|&(to, weight)| Reverse((distance + weight, to))));
                }
            }
            settled
        }
    }
}

pub mod slices {
    pub trait Ranks {
        /// For each item, how many distinct items are smaller.
        fn ranks(&self) -> Vec<usize>;
    }

    impl<T: Ord> Ranks for [T] {
        fn ranks(&self) -> Vec<usize> {
            let mut sorted = Vec::from_iter(self);
            sorted.sort();
            sorted.dedup();
            self.iter().map(|item| sorted.partition_point(|&other| other < item)).collect()
        }
    }
}
