//! Arguments `N YEARS`: heights and distances as the judge has them.

#[path = "../random.rs"]
mod random;

fn main() {
    let [n, years] = random::sizes();
    let mut random = random::Random::new();
    println!("{n} {years}");
    for _ in 0..n {
        let row: Vec<_> = (0..n).map(|_| random.below(101).to_string()).collect();
        println!("{}", row.join(" "));
    }
    for _ in 0..years {
        println!("{} {}", 1 + random.below(8), 1 + random.below(n.min(10)));
    }
}
