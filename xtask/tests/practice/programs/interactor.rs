//! Plays the judge for guesser.rs. Its input holds the solver's role and the secret number.

use std::process::exit;
use std::{env, fs, io};

fn main() {
    let arguments: Vec<_> = env::args().collect();
    let input = fs::read_to_string(&arguments[1]).unwrap();
    let (role, secret) = input.trim().split_once(' ').unwrap();
    let secret: i32 = secret.parse().expect("the secret is a number");
    println!("{role}");
    for (asked, line) in io::stdin().lines().map(Result::unwrap).enumerate() {
        match (&line[..1], line[2..].parse::<i32>().unwrap()) {
            ("?", number @ 1..) => println!("{}", if secret > number { ">" } else { "<=" }),
            ("!", number) if number == secret => {
                return fs::write(&arguments[2], format!("{asked} questions")).unwrap();
            }
            _ => {
                println!("-1");
                eprintln!("wrong answer `{line}`");
                exit(1);
            }
        }
    }
    eprintln!("wrong output format: no answer");
    exit(2);
}
