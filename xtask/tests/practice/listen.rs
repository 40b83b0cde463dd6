//! `new --listen`, with this test in the place of the browser extension.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::fixture::{Running, app};
use crate::support::Project;

struct Listener {
    xtask: Running,
    port: u16,
    project: Project,
}

impl Listener {
    fn start() -> Self {
        let project = app("", "");
        let xtask = Running::start(project.xtask(&["new", "--listen", "--port", "0"]));
        let line = xtask.expect("listening");
        let port = line.split([':', ';']).nth(1).unwrap().parse().unwrap();
        Self { xtask, port, project }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    fn send(&self, request: &str) -> String {
        exchange(self.connect(), request)
    }
}

/// The reply's status and body.
fn exchange(mut stream: TcpStream, request: &str) -> String {
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    format!("{} {body}", head.split(' ').nth(1).unwrap()).trim().into()
}

fn post(body: impl ToString) -> String {
    let body = body.to_string();
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: moz-extension://id\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn problem(title: &str, url: &str) -> Value {
    json!({
        "name": title, "group": "A contest", "url": url, "interactive": false,
        "memoryLimit": 128, "timeLimit": 1500, "testType": "single",
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "", "output": "0\r\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "b", "size": 1},
    })
}

const BOJ: &str = "https://www.acmicpc.net/problem/9376";

#[test]
fn a_problem_arrives_with_its_facts_and_samples_and_is_never_overwritten() {
    let listener = Listener::start();
    let Listener { xtask, project, .. } = &listener;
    assert_eq!(listener.send(&post(problem("탈옥", BOJ))), "200");
    assert_eq!(xtask.expect("created"), "created crates/boj-9376 with 2 samples: 탈옥");
    insta::assert_snapshot!(project.read("crates/boj-9376/Cargo.toml"));
    let samples = ["1.in", "1.out", "2.in", "2.out"]
        .map(|file| project.read(&format!("testdata/boj-9376/sample-{file}")));
    assert_eq!(samples, ["1 2\n", "3\n", "", "0\n"]);

    project.write("crates/boj-9376/src/lib.rs", "// mine");
    listener.send(&post(problem("탈옥", BOJ)));
    xtask.expect("boj-9376: saved 0 cases in testdata/boj-9376 (2 already there)");
    assert_eq!(project.read("crates/boj-9376/src/lib.rs"), "// mine");
}

#[test]
fn samples_go_to_the_problem_that_was_prepared_for_the_address() {
    let listener = Listener::start();
    let Listener { xtask, project, .. } = &listener;
    project
        .run(&["new", "round/a", "--url", "https://codeforces.com/problemset/problem/7/A"])
        .success();
    listener.send(&post(problem("A. One", "https://codeforces.com/contest/7/problem/A?locale=en")));
    xtask.expect("saved 2 cases in testdata/round");
    assert!(project.read("crates/round/Cargo.toml").contains("time-limit = 1.5\n"));
    assert!(!project.path("crates/codeforces-7-a").exists());
}

#[test]
fn a_contest_with_one_address_gives_a_crate_for_each_letter() {
    let listener = Listener::start();
    for title in ["A. One", "B. Two"] {
        listener.send(&post(problem(title, "https://codeforces.com/contest/118/problems")));
    }
    listener.xtask.expect("created crates/codeforces-118-a ");
    listener.xtask.expect("created crates/codeforces-118-b ");
}

#[test]
fn a_title_stays_text() {
    let title = "../A/B \"\"\" ''' \\\r\n[dependencies]\n*/ \u{1b}[2J\u{7f}\0 CRATE_NAME";
    let listener = Listener::start();
    listener.send(&post(problem(title, BOJ)));
    assert!(!listener.xtask.expect("created crates/boj-9376 ").contains('\u{1b}'));
    let mut cargo = cargo_metadata::MetadataCommand::new();
    let workspace = cargo.current_dir(listener.project.root()).no_deps().exec().unwrap();
    let package = workspace.packages.iter().find(|package| package.name == "boj-9376").unwrap();
    // Cargo leaves DEL out of whatever it prints.
    assert_eq!(package.metadata["problem"]["title"], title.replace('\u{7f}', ""));
}

#[test]
fn bad_requests_are_refused_and_the_next_good_one_is_taken() {
    let listener = Listener::start();
    let _silent = listener.connect();
    let good = post(problem("탈옥", BOJ));
    let replies = [
        "\u{1}\u{2}\r\n\r\n".into(),
        "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".into(),
        good.replace("application/json", "text/plain"),
        good.replace("moz-extension://id", "https://page.example"),
        good.replace("Content-Length: ", "Content-Length: 99999999"),
        good.replace("Content-Length: ", "Content-Length: -"),
        good[..good.len() - 5].into(),
        post("{"),
        post("{}"),
        post(json!({"name": 1})),
    ]
    .map(|request: String| listener.send(&request));
    insta::assert_snapshot!(replies.join("\n"));
    assert!(!listener.project.path("crates").exists());
    assert_eq!(listener.send(&good), "200");
    listener.xtask.expect("created");
}

#[test]
fn it_listens_on_the_loopback_addresses_only() {
    let listener = Listener::start();
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let stream = TcpStream::connect((Ipv6Addr::LOCALHOST, listener.port)).unwrap();
        assert_eq!(exchange(stream, &post(problem("탈옥", BOJ))), "200");
    }
    // Linux has this address too, and it would be taken if xtask listened on every address.
    if cfg!(target_os = "linux") {
        TcpListener::bind((Ipv4Addr::new(127, 0, 0, 2), listener.port)).unwrap();
    }
}

#[test]
fn a_port_in_use_is_an_error() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let outcome = app("", "").run(&["new", "--listen", "--port", &port]);
    outcome.failure().says(&format!("cannot listen on port {port}; give --port another"));
}

#[test]
fn only_an_extension_or_a_program_may_send() {
    let listener = Listener::start();
    let status = |header| {
        let request = post(problem("탈옥", BOJ)).replace("Origin: moz-extension://id", header);
        listener.send(&request)[..3].to_owned()
    };
    let pages = ["Origin: null", "origin: NULL", "Origin: file://", "Origin: http://a-extension"];
    assert_eq!(pages.map(status), ["403"; 4]);
    assert!(!listener.project.path("crates").exists());
    let others =
        ["Origin: chrome-extension://id", "Origin: safari-web-extension://id", "Accept: *"];
    assert_eq!(others.map(status), ["200"; 3]);
}

#[test]
fn idle_connections_do_not_hold_up_a_request() {
    let listener = Listener::start();
    let _idle: Vec<_> = (0..100).map(|_| listener.connect()).collect();
    assert_eq!(listener.send(&post(problem("탈옥", BOJ))), "200");
    listener.xtask.expect("created");
}

#[test]
fn a_problem_keeps_its_kind_and_what_follows_the_hash_in_its_address() {
    let listener = Listener::start();
    let Listener { xtask, project, .. } = &listener;
    let [mut talk, mut files] =
        ["A", "B"].map(|it| problem(it, &format!("https://vjudge.net/contest/1#problem/{it}")));
    talk["interactive"] = true.into();
    files["input"] = json!({"type": "file", "fileName": "cow.in"});
    files["output"] = json!({"type": "file", "fileName": "../cow.out"});
    for message in [talk, files] {
        assert_eq!(listener.send(&post(message)), "200");
        xtask.expect("created");
    }
    assert!(project.read("crates/vjudge-1-a/Cargo.toml").contains("\ninteractive = true\n"));
    assert!(!project.path("testdata/vjudge-1-a/sample-1.in").exists());
    let manifest = project.read("crates/vjudge-1-b/Cargo.toml");
    assert!(manifest.contains("\ninput-file = \"cow.in\"\n") && !manifest.contains("cow.out"));
}
