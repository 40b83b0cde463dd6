//! A short solver of the kind that people write for AtCoder. The benchmark measures its bundle.

use ac_library::{Dsu, ModInt998244353 as Mint};
use itertools::Itertools;
use proconio::{input, marker::Usize1};

fn main() {
    input! { n: usize, m: usize, edges: [(Usize1, Usize1); m] }
    let mut dsu = Dsu::new(n);
    for (a, b) in edges {
        dsu.merge(a, b);
    }
    let sizes = dsu.groups().iter().map(Vec::len).sorted().collect_vec();
    let pairs = sizes.iter().tuple_combinations().map(|(a, b)| Mint::new(a * b)).sum::<Mint>();
    println!("{}\n{}", sizes.iter().join(" "), pairs.pow(3));
}
