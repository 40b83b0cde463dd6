//! A knapsack whose inner loop does little but arithmetic on `Number` and indexing.

type Number = usize;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let items: Number = input.trim().parse().unwrap();
    let room: Number = 100_000;
    let mut best: Vec<Number> = vec![0; room as usize + 1];
    for item in 1..=items {
        let (weight, value) = (item * 37 % 1_000 + 1, item * 91 % 500);
        for used in (weight..=room).rev() {
            best[used as usize] = best[used as usize].max(best[(used - weight) as usize] + value);
        }
    }
    println!("{}", best[room as usize]);
}
