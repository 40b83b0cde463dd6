//! What `parse` invents, and what becomes of inputs that cannot be used.

use super::solvers::{Solvers, solver};
use crate::support::repository;

/// A form of input: how a solver reads it, a sample, and Python that asserts the form of `lines`.
struct Form {
    reads: &'static str,
    sample: &'static str,
    asserts: &'static str,
}

const FORMS: [Form; 8] = [
    // A triangle in plain loops, after an empty line.
    Form {
        reads: r#"let n = s.int("n", 1..=500)?;
            for _ in 0..n * (n + 1) / 2 { s.int("x", 0..=99)?; }"#,
        sample: "3\n\n7\n3 8\n8 1 0\n",
        asserts: "assert [len(line.split()) for line in lines[1:]] == list(range(int(lines[0]) + 1))",
    },
    // Rows as words, and vertices with no range.
    Form {
        reads: r#"let (n, _, k): (usize, usize, usize) = s.read()?;
            s.read_many::<String>(n)?;
            s.read_many::<(u32, u32)>(k)?;"#,
        sample: "3 5 2\n.x..x\nx....\n..xx.\n1 3\n3 2\n",
        asserts: "n, m, k = map(int, lines[0].split())
assert len(lines) == 1 + n + k and all(re.fullmatch('[.x]{%d}' % m, row) for row in lines[1:1 + n])
assert all(1 <= int(x) <= n for line in lines[1 + n:] for x in line.split(' ', 1))",
    },
    // Decimals, a line of text, and letters with spaces between them.
    Form {
        reads: r#"s.read::<f64>()?;
            s.text_line("a title")?;
            s.char_grid("a cell", Rect::new(2, 2), |c| "XOT".find(c))?;"#,
        sample: "2.50\nab ba\nX O\nO O\n",
        asserts: r"assert re.fullmatch(r'\d+\.\d\d\n[ab]+( [ab]+)*\n[XOT] [XOT]\n[XOT] [XOT]\n', text)",
    },
    // Lists of several lengths, each on a line with its count, up to a closing word.
    Form {
        reads: r#"while !s.eat("end") {
                let k = s.int("k", 1..=1_000)?;
                s.repeat(k, |s| s.int("x", -5..=5))?;
            }"#,
        sample: "2 1 -1\n1 4\nend\n",
        asserts: "assert lines.pop() == 'end'
assert all(int(line.split()[0]) == len(line.split()) - 1 for line in lines)",
    },
    // An end mark in a plain loop.
    Form {
        reads: r#"loop {
                let (n, m) = (s.int("n", 0..=50)?, s.int("m", 0..=50)?);
                if n + m == 0 { break }
                s.repeat(n, |s| s.int("x", 1..=m))?;
            }"#,
        sample: "2 7\n5 5\n1 3\n2\n0 0\n",
        asserts: "assert lines.pop() == '0 0' and all('0' not in line.split() for line in lines)",
    },
    // The reads that state a rule about numbers, in cases up to an end mark.
    Form {
        reads: r#"s.until_line("-1", |s| {
                let n = s.summed_int("n", 1..=20, 20)?;
                assume!(s, n > 0);
                s.permutation("p", 1..=n)?;
                s.increasing_ints("x", n, 0..=30)
            })?;"#,
        sample: "2\n2 1\n0 9\n1\n1\n4\n-1\n",
        asserts: "rows = [list(map(int, line.split())) for line in lines]
assert rows.pop() == [-1] and sum(n for n, in rows[::3]) <= 20
assert all(sorted(p) == list(range(1, len(p) + 1)) for p in rows[1::3])
assert all(x == sorted(set(x)) for x in rows[2::3])",
    },
    // Those about graphs and grids.
    Form {
        reads: r#"let (n, m) = (s.int("n", 2..=1_000)?, s.int("m", 0..=1_000)?);
            s.edges(Graph::SimpleConnected, 1..=n, m, |s, _, _| s.int("w", 1..=9))?;
            s.counted_char_grid("a cell", Rect::new(2, 3), &[('S', 2..=2)], |c| ".S".find(c))?;"#,
        sample: "2 1\n1 2 5\nS..\n.S.\n",
        asserts: "n, m = map(int, lines[0].split())
edges, reached = {frozenset(line.split()[:2]) for line in lines[1:-2]}, {'1'}
for edge in list(edges) * n: reached |= edge if edge & reached else set()
assert len(edges) == m and all(len(e) == 2 for e in edges) and len(reached) == n and text.count('S') == 2",
    },
    // The fast reader, and a direction by its number.
    Form {
        reads: r#"let [n, top] = s.int_row(["n", "top"], [1..=99, 0..=1_000_000_000_000])?;
            s.repeat(n as usize, |s| s.int_row(["x"], [-top..=top]))?;
            s.dir("d", Numbering { first: 1, order: &Dir::SIDES })?;"#,
        sample: "1 5\n-5\n4\n",
        asserts:
            "n, top = map(int, lines[0].split())
assert len(lines) == n + 2 and all(abs(int(x)) <= top for x in lines[1:-1]) and lines[-1] in '1234'",
    },
];

#[test]
fn inputs_have_the_form_of_the_sample() {
    let solvers = Solvers::new();
    for Form { reads, sample, asserts } in FORMS {
        solvers.add("form", &solver(&format!("{reads} Ok(0)"), "*input"), sample, "0\n");
        let start = "import re, sys\ntext = sys.stdin.read()\nlines = text.splitlines()";
        solvers.project.write("form.py", format!("{start}\n{asserts}\nprint(0)\n"));
        let report = solvers.stress("form", &["--against", "form.py", "--cases", "40"]).success();
        assert!(!report.stdout.contains("set aside"), "{sample}\n{report}");
        assert!(!report.stdout.contains("discarded"), "{sample}\n{report}");
    }
}

#[test]
fn a_solver_alone_shows_its_hangs_and_may_refuse_inputs() {
    let solvers = Solvers::new();
    let stress = |parse: &str, solve: &str| {
        solvers.add("app", &solver(parse, solve), "5\n", "5\n");
        solvers.stress("app", &["--cases", "100", "--time-limit", "1"])
    };
    let number = r#"s.int("n", 1..=1_000_u32)"#;
    let refusing = format!(
        r#"{number}.and_then(|n| if n > 800 {{ Err(s.expected("less")) }} else {{ Ok(n) }})"#
    );
    stress(&refusing, "100 / 900_u32.saturating_sub(*input)").success().says(" discarded, ");
    stress("s.remaining_text()", "input.len()").success().says("from the form of its cases");
    stress("if true { todo!() } s.read::<u8>()", "*input").failure().says("is not saved");
    assert!(!solvers.project.path("testdata/app/stress-1.in").exists());

    stress(number, "while *input > 2 { std::thread::park() } 0").failure().says("TLE");
    assert_eq!(solvers.project.read("testdata/app/stress-1.in"), "3\n");
}

#[test]
fn values_whose_difference_fails_shrink_together() {
    let solvers = Solvers::new();
    let pair = r#"Ok((s.int("room", 1..=1 << 40)?, s.int("load", 1..=1_i64 << 40)?))"#;
    let solve = "assert!(input.0 - input.1 != 1 || input.1 < 500); 0";
    solvers.add("app", &solver(pair, solve), "9 2\n", "0\n");
    solvers.stress("app", &[]).failure();
    assert_eq!(solvers.project.read("testdata/app/stress-1.in"), "501 500\n");
}

#[test]
fn a_problem_that_discards_nearly_all_is_asked_for_a_generator() {
    let solvers = Solvers::new();
    let ours = |file: &str| std::fs::read_to_string(repository().join(file)).unwrap();
    let sample = ours("testdata/minesweeper/01-sample.in");
    solvers.add("minesweeper", &ours("crates/minesweeper/src/main.rs"), &sample, "?\n");
    for file in ["minesweeper/src/lib.rs", "minesweeper/src/frames.rs"] {
        solvers.project.write(file, ours(&format!("crates/{file}")));
    }
    // An example that is as `new` left it counts as absent.
    let template = ours("xtask/templates/problem/generator-std.rs");
    solvers.project.write("minesweeper/examples/minesweeper-generator.rs", template);
    let report = solvers.stress("minesweeper", &[]).failure().says("the solver refused");
    report.says("fill in minesweeper/examples/minesweeper-generator.rs");
}

#[test]
fn the_largest_inputs_are_timed_and_scaled_down_where_they_must_be() {
    let solvers = Solvers::new();
    let list = r#"let n = s.int("n", 1..=20_000)?; s.repeat(n, |s| s.int("x", 1..=200_000_i32))"#;
    solvers.add("app", &solver(list, "input.iter().sum::<i32>()"), "2\n1 2\n", "3\n");
    solvers.stress("app", &["--cases", "20"]).success().says("try --largest");
    let report = solvers.stress("app", &["--largest"]).failure().says("ok   lowest");
    report.says("RE   highest").says("attempt to add with overflow").says("fails on 1 of 4");
    let input = |name: &str| solvers.project.read(&format!("target/xtask/largest/app/{name}.in"));
    assert_eq!(input("lowest"), format!("20000\n{}1\n", "1 ".repeat(19_999)));
    let sorted: Vec<u32> = input("sorted").split_whitespace().map(|x| x.parse().unwrap()).collect();
    assert!(sorted[1..].is_sorted() && sorted[1] == 1 && sorted[20_000] == 200_000);

    solvers.add(
        "app",
        &solver("let n: usize = s.read()?; s.read_many::<u8>(n)", "input.len()"),
        "2\n7 7\n",
        "2\n",
    );
    solvers.stress("app", &["--largest"]).failure().says("nobody has stated a limit for `integer`");

    let square = r#"let n = s.int("n", 1..=1_000)?;
        s.number_grid(Rect::new(n, n), |s| s.int("x", 0..=10_i128.pow(30)))"#;
    solvers.add("app", &solver(square, "input.bounds().area()"), "1\n1\n", "1\n");
    solvers.stress("app", &["--largest"]).success().says("would pass 16 MB, so no size is above");
}

#[test]
fn a_function_is_compared_with_a_file_that_only_defines_solution() {
    const MAIN: &str = "fn main() -> std::process::ExitCode {
        grid_utils::run_solution!(solution, \"main.rs\")
    }
    fn solution(word: String, spans: Vec<Vec<i32>>) -> Vec<i32> {
        vec![word.len() as i32, spans.iter().map(|span| span[1] - span[0]).sum()]
    }";
    let solvers = Solvers::new();
    solvers.add("app", MAIN, "[\"abb\",[[1,4],[2,9],[3,5],[8,9]]]\n", "[3,13]\n");
    let python =
        "def solution(word, spans):\n    return [len(word), sum(abs(b - a) for a, b in spans)]";
    solvers.project.write("a.py", python);
    let script =
        "const solution = (w, spans) => [w.length, spans.reduce((s, [a, b]) => s + b - a, 0)];";
    solvers.project.write("a.js", script);
    solvers.stress("app", &["--against", "a.js", "--cases", "10"]).success();
    solvers.stress("app", &["--against", "a.py"]).failure().says("WA");
    assert!(solvers.project.read("testdata/app/stress-1.in").contains("[2,1]"));
}

#[test]
fn no_bundle_holds_the_inventing_scanner() {
    let solvers = Solvers::new();
    solvers.add("app", &solver("s.read::<u8>()", "*input"), "5\n", "5\n");
    solvers.project.run(&["bundle", "app", "--no-check", "--no-shake"]).success();
    let bundle = solvers.project.read("target/submissions/app.rs");
    assert!(bundle.contains("pub fn int<"), "{bundle}");
    for name in ["mod inventing", "inventing!(", "offer_", "state_rule"] {
        assert!(!bundle.contains(name), "{name} in {bundle}");
    }
}
