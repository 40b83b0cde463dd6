//! Finds a number from 1 to 100 by asking, or misbehaves in the way that the judge's first line names.

use std::io::{self, BufWriter, Write};

fn main() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let mut out = BufWriter::new(io::stdout());
    let role = lines.next().unwrap();
    let (mut low, mut high) = (1, 100);
    while low < high {
        let middle = (low + high) / 2;
        writeln!(out, "? {}", if role == "rude" { 0 } else { middle }).unwrap();
        if role != "silent" {
            out.flush().unwrap();
        }
        match lines.next().unwrap().as_str() {
            ">" => low = middle + 1,
            "<=" => high = middle,
            other => panic!("unexpected reply {other}"),
        }
        assert!(role != "crash", "lost the thread");
        while role == "spin" {
            std::hint::black_box(());
        }
    }
    writeln!(out, "! {}", low + i32::from(role == "wrong")).unwrap();
    out.flush().unwrap();
    if role == "late-crash" {
        std::process::exit(9);
    }
}
