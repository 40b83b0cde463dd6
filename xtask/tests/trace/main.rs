//! `cargo xtask trace`, on a solver that records with the real `grid_utils::trace!`.

#[path = "../support/mod.rs"]
mod support;

mod chromium;
mod terminal;
mod webdriver;

use support::{Project, parse_txtar, repository};

/// Text that would do harm if a page or a terminal took it for anything else.
const HOSTILE: &str = "</script><img src=x onerror=document.title=1><!-- /* STYLE */ \u{1b}[2J";

/// A solver whose input is the name of the scene to record. Its one case is `steps`.
fn project() -> Project {
    let project = Project::with_earlier_builds(parse_txtar(
        r#"
-- src/main.rs --
use grid_utils::{trace, Dir, Grid, Pos, Rect, Walls};

fn main() {
    let scene = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    match scene.trim_end_matches('\n') {
        scene @ ("steps" | "panic" | "hang") => {
            trace!("start", grid);
            grid[Pos::new(1, 2)] = 60;
            grid[Pos::new(0, 1)] = 0;
            trace!("two change", grid, marks = [Pos::ORIGIN, Pos::new(1, 2)], note = "a note");
            assert!(scene != "panic", "off the board");
            while scene == "hang" {
                std::thread::park();
            }
            trace!("another shape", Grid::from_rows([['a'], ['b']]));
        }
        "huge" => {
            let board = Rect::new(3, 1_000_000_000);
            trace!("corner", trace::region(board, Rect::new(1, 1)));
            let inside = Rect::new(2, 60_000_000);
            trace!("strip", trace::region(board, inside), marks = Rect::new(3, 1));
        }
        "mines" => {
            trace!("before", Grid::from_rows([['#', '*']]));
            trace!("after", Grid::from_rows([['*', '*']]));
        }
        "brackets" => {
            let mut piles = Grid::from_rows([[vec![1], vec![]], [vec![2, 3], vec![4]]]);
            trace!("piles", piles, marks = Pos::new(1, 1));
            piles[Pos::ORIGIN].clear();
            trace!("taken", piles, marks = Pos::new(1, 1));
        }
        "list" => {
            let mut squares: Vec<usize> = (0..300).map(|index| index * index).collect();
            trace!("squares", squares);
            squares[299] = 0;
            trace!("the last is cleared", squares, marks = trace::list_marks([0]));
        }
        "wide" => {
            let mut fish = Grid::from_fn(Rect::new(2, 70), |pos| ['<', '!'][pos.row as usize]);
            trace!("before", fish);
            fish[Pos::new(0, 68)] = '>';
            fish[Pos::new(0, 69)] = '>';
            trace!("after", fish, marks = [Pos::new(0, 69), Pos::new(1, 0)]);
        }
        "walls" => {
            let mut walls = Walls::new(grid.bounds());
            walls.add(Pos::new(0, 1), Dir::Left);
            walls.add(Pos::new(1, 1), Dir::Up);
            walls.add(Pos::new(1, 1), Dir::Right);
            trace!("rooms", grid, note = "three walls", walls = &walls, marks = Pos::new(1, 1));
        }
        "long" => (0..5000).for_each(|step| trace!("step {step}", grid)),
        "silent" => {}
        text => trace!(text, Grid::from_rows([["<b>x</b>"]]), note = text),
    }
    println!("42");
}
-- testdata/app/steps.in (bom crlf) --
steps
-- testdata/app/steps.out --
42
"#,
    ));
    let library = repository().join("crates/grid-utils");
    let package = "[workspace]\n[package]\nname = 'app'\nedition = '2021'\n";
    project
        .write("Cargo.toml", format!("{package}[dependencies]\ngrid-utils.path = {library:?}\n"));
    project
}
