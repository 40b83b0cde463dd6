//! Headless Chromium, driven through chromedriver with real key and pointer events.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use serde_json::{Value, json};

pub struct Browser {
    driver: Child,
    port: u16,
    /// The path that this session's commands start with.
    session: String,
}

/// The program that the environment variable `setting` names, or one of `names` on the PATH.
fn find(setting: &str, names: &[&str]) -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let in_folder = |folder: PathBuf| {
        names.iter().map(move |name| folder.join(name).with_extension(env::consts::EXE_EXTENSION))
    };
    let on_path = || env::split_paths(&path).flat_map(in_folder).find(|file| file.is_file());
    let found = env::var_os(setting).map(PathBuf::from).or_else(on_path);
    found.unwrap_or_else(|| panic!("put {} on the PATH, or set {setting}", names[0]))
}

fn is_root() -> bool {
    cfg!(unix) && Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n")
}

impl Browser {
    pub fn start() -> Self {
        let chromium = find("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"]);
        let mut driver = Command::new(find("CHROMEDRIVER", &["chromedriver"]));
        let mut driver = driver.arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let started = log.find(|line| line.contains("started successfully on port")).unwrap();
        let port = started.trim_end_matches('.').rsplit(' ').next().unwrap().parse().unwrap();
        thread::spawn(move || log.for_each(drop));

        let mut args = vec![
            "--headless",
            "--window-size=1100,800",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium refuses to start as root otherwise.
        args.extend(is_root().then_some("--no-sandbox"));
        let wanted = json!({
            "goog:chromeOptions": {"binary": chromium, "args": args},
            "goog:loggingPrefs": {"browser": "ALL"},
        });
        let mut browser = Self { driver, port, session: "/session".into() };
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    pub fn open(&self, file: &Path) {
        self.post("/url", json!({"url": format!("file://{}", file.display())}));
    }

    /// The value of a JavaScript `expression`, after it has settled if it is a promise.
    pub fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    /// The text of each element that `selector` matches, joined by `|`.
    pub fn text(&self, selector: &str) -> Value {
        let elements = format!("[...document.querySelectorAll({selector:?})]");
        self.eval(&format!("{elements}.map((element) => element.textContent).join('|')"))
    }

    pub fn press(&self, key: char) {
        let actions = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.act("key", actions.into());
    }

    pub fn point_at(&self, selector: &str) {
        let element = self.eval(&format!("document.querySelector({selector:?})"));
        self.act("pointer", json!([{"type": "pointerMove", "origin": element, "x": 0, "y": 0}]));
    }

    pub fn click(&self, selector: &str) {
        self.point_at(selector);
        let actions = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        self.act("pointer", actions.into());
    }

    /// Makes the system's theme `light` or `dark`.
    pub fn prefer(&self, scheme: &str) {
        let params = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        self.post(
            "/goog/cdp/execute",
            json!({"cmd": "Emulation.setEmulatedMedia", "params": params}),
        );
    }

    /// What the console has shown: script errors, and loads that the page's policy blocked.
    pub fn console(&self) -> Value {
        self.post("/se/log", json!({"type": "browser"}))
    }

    fn act(&self, device: &str, actions: Value) {
        let source = json!({"type": device, "id": device, "actions": actions});
        self.post("/actions", json!({"actions": [source]}));
    }

    fn post(&self, command: &str, body: Value) -> Value {
        let reply = self.request("POST", command, &body.to_string()).unwrap();
        assert!(reply.get("error").is_none(), "{command} {body}: {reply}");
        reply
    }

    fn request(&self, method: &str, command: &str, body: &str) -> anyhow::Result<Value> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))?;
        let head = format!("{method} {}{command} HTTP/1.1\r\nHost: localhost", self.session);
        stream.write_all(
            format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes(),
        )?;
        let mut reply = BufReader::new(stream);
        let mut length = 0;
        for header in reply.by_ref().lines().map_while(Result::ok).take_while(|h| !h.is_empty()) {
            if let Some(value) = header.to_lowercase().strip_prefix("content-length:") {
                length = value.trim().parse()?;
            }
        }
        Ok(serde_json::from_reader::<_, Value>(reply.take(length))?["value"].take())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", "");
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
