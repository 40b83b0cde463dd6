//! Compiles and runs what `docs/reference/grid-utils.md` shows, as one program.

use std::path::Path;

use crate::submission::{build, run_program};

const MANUAL: &str = include_str!("../../../../docs/reference/grid-utils.md");

/// For each code block in turn, its input and what it prints. A block without a `main` is an
/// expression, which is given the `maze` and the `exit` of `expression`.
const BLOCKS: [(&str, &str); 5] = [
    ("2 3\n.#.\n...\n", "3\n"),
    ("2\n1 2\n3 4\n", "#1 3\n#2 7\n"),
    ("", "7\n"),
    ("", "3\n"),
    ("", "3\n"),
];

/// An expression as a whole program.
fn expression(code: &str) -> String {
    format!(
        "use grid_utils::*;
        fn main() {{
            let maze = &Grid::from_rows([\".#..\", \".#..\", \"....\"].map(str::chars));
            let exit = Pos::new(0, 3);
            println!(\"{{}}\", {{ {code} }});
        }}"
    )
}

/// A statement that checks one row of a table of reads.
fn check_of(row: &str) -> String {
    let row = row.replace("\\|", "\0");
    let cells: Vec<String> = row.split('|').map(|cell| cell.trim().replace('\0', "|")).collect();
    let [_, input, call, gives, _] = &cells[..] else { panic!("not three cells: {row}") };
    let input = input.trim_matches('`').replace('⏎', "\n");
    let value = format!("parse_all({input:?}.as_bytes(), |s| {}).unwrap()", call.trim_matches('`'));
    match gives.strip_prefix("a ") {
        Some(kind) => format!("let _: {} = {value};", kind.trim_matches('`')),
        None => format!("assert_eq!(format!(\"{{:?}}\", {value}), {:?});", gives.trim_matches('`')),
    }
}

#[test]
fn every_example_and_every_read_gives_what_the_manual_says() {
    let manual = MANUAL.replace("\r\n", "\n");
    let tables = manual.split("| input | call | gives |\n").skip(1);
    let rows = tables.flat_map(|table| table.lines().skip(1).take_while(|line| !line.is_empty()));
    let checks: Vec<String> = rows.map(check_of).collect();
    assert!(!checks.is_empty());

    let blocks = manual.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut programs: Vec<String> = blocks
        .map(|code| if code.contains("fn main") { code.into() } else { expression(code) })
        .collect();
    assert_eq!(programs.len(), BLOCKS.len());
    let checks = checks.join("\n");
    programs
        .push(format!("use grid_utils::*; fn main() {{ let bounds = Rect::new(2, 2); {checks} }}"));

    let (mut modules, mut arms) = (String::new(), String::new());
    for (index, code) in programs.iter().enumerate() {
        modules += &format!("mod block{index} {{ {} }}\n", code.replace("fn main", "pub fn main"));
        arms +=
            &format!("\"{index}\" => std::process::Termination::report(block{index}::main()),\n");
    }
    let source = format!(
        "#![allow(unused_variables)]\n{modules}
        fn main() -> std::process::ExitCode {{
            match std::env::args().nth(1).unwrap().as_str() {{ {arms} _ => unreachable!() }}
        }}"
    );
    let program = build(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual"), &source, &[]);
    for (index, (input, printed)) in BLOCKS.into_iter().chain([("", "")]).enumerate() {
        assert_eq!(run_program(&program, &index.to_string(), input), Ok(printed.into()), "{index}");
    }
}
