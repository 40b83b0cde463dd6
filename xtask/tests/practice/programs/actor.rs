//! A solver that misbehaves in the way that the first line of its input names.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

fn main() {
    // A solver starts in an empty folder, but the tests look for its locks in their own.
    env::set_current_dir(r"PROJECT_FOLDER").unwrap();
    if env::args().len() > 1 {
        hold("child.lock");
        sleep_long();
    }
    let mut role = String::new();
    io::stdin().read_line(&mut role).unwrap();
    // Only LF is cut, so that a CR or a byte-order mark would make the role unknown.
    match role.trim_end_matches('\n') {
        "echo" => drop(io::copy(&mut io::stdin(), &mut io::stdout())),
        "ignore input" => println!("ok"),
        "panic" => panic!("no such cell"),
        "exit" => process::exit(3),
        "abort" => process::abort(),
        "sleep" => sleep_long(),
        "answer and spin" => {
            println!("ok");
            loop {
                black_box(0);
            }
        }
        "print forever" => loop {
            io::stdout().write_all(&[b'y'; 1 << 16]).unwrap();
        },
        "print much and hang" => {
            println!("{}", "y\n".repeat(100_000));
            sleep_long();
        }
        "complain forever" => loop {
            eprintln!("{:>1000}", "e");
        },
        "complain much" => {
            (0..100_000).for_each(|_| eprintln!("{}", "e".repeat(1000)));
            println!("ok");
        }
        "bytes" => io::stdout().write_all(b"\xff\xfe\x1b[2J\n").unwrap(),
        "recurse" => println!("{}", descend(40_000)),
        "recurse forever" => println!("{}", descend(u64::MAX)),
        "take 100 MB" => println!("{}", black_box(vec![1u8; 100 << 20])[0]),
        "reserve 1 GB" => println!("{}", black_box(vec![0u8; 1 << 30])[0]),
        "leak" => {
            (0..2000).for_each(|_| std::mem::forget(black_box(vec![1u8; 1 << 20])));
            sleep_long();
        }
        "leave a child" => {
            start_child(&mut Command::new(env::current_exe().unwrap()));
            println!("ok");
        }
        role @ ("hang with a child" | "hang with a stray child") => {
            let mut child = Command::new(env::current_exe().unwrap());
            #[cfg(unix)]
            if role.contains("stray") {
                std::os::unix::process::CommandExt::process_group(&mut child, 0);
            }
            start_child(&mut child);
            hold("solver.lock");
            sleep_long();
        }
        other => panic!("unknown role {other:?}"),
    }
}

/// Takes about 1 KB of stack a level.
fn descend(levels: u64) -> u64 {
    let mut frame = [0u8; 1000];
    black_box(&mut frame);
    if levels == 0 { 0 } else { black_box(descend(levels - 1)) + 1 + u64::from(frame[0]) }
}

fn start_child(child: &mut Command) {
    child.arg("child").spawn().unwrap();
    while fs::metadata("child.lock").is_err() {
        thread::sleep(Duration::from_millis(5));
    }
}

/// Locks a new file until this process ends, which is how a test sees that it has.
fn hold(name: &str) {
    let file = fs::File::create(format!("{name}.new")).unwrap();
    file.lock().unwrap();
    fs::rename(format!("{name}.new"), name).unwrap();
    std::mem::forget(file);
}

fn sleep_long() {
    thread::sleep(Duration::from_secs(300));
}
