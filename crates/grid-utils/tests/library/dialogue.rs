//! `Dialogue`, against a judge that answers only what it has been asked.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use grid_utils::Dialogue;

#[test]
fn it_takes_turns_without_reading_ahead_or_holding_back() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let ours = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let theirs = listener.accept().unwrap().0;
    // A solver that waits for too much then fails, instead of hanging the test.
    ours.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let doubler = std::thread::spawn(move || {
        for question in BufReader::new(&theirs).lines() {
            let number: i64 = question.unwrap().parse().unwrap();
            (&theirs).write_all(format!("{}\r\n", 2 * number).as_bytes()).unwrap();
        }
    });

    let mut judge = Dialogue::new(BufReader::new(&ours), BufWriter::new(&ours));
    assert_eq!((0..10).try_fold(1, |number, _| judge.ask(number)), Ok(1024));
    drop(judge);
    drop(ours);
    doubler.join().unwrap();
}

#[test]
fn an_error_names_the_line_of_the_whole_dialogue() {
    let mut judge = Dialogue::new("1\n\n2 x\n".as_bytes(), io::sink());
    assert_eq!([judge.read(), judge.read()], [Ok(1), Ok(2)]);
    let error = judge.read::<u8>().unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 3));
}

#[test]
fn a_judge_that_has_left_is_an_error() {
    let error = Dialogue::new(io::empty(), io::sink()).ask::<u8>("?").unwrap_err();
    assert!(error.to_string().ends_with("found the end of the input"), "{error}");
}
