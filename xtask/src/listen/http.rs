//! As much HTTP as one JSON `POST` needs.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use crate::judges::MB;

const LARGEST_HEAD: usize = 16 << 10;
const LARGEST_BODY: usize = 8 * MB as usize;
/// The time allowed for a whole request, so that one which trickles in ends too.
const PATIENCE: Duration = Duration::from_secs(5);

/// Why a request is not taken.
pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self::new("400 Bad Request", reason)
    }

    fn new(status: &'static str, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }
}

/// One request and its reply.
pub struct Exchange<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

/// What the headers say about the body.
struct Head {
    length: usize,
    body_length: usize,
    expects_continue: bool,
}

impl<'a> Exchange<'a> {
    pub fn new(stream: &'a TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + PATIENCE }
    }

    pub fn read_json_body(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        let head = loop {
            self.read_more(&mut bytes)?;
            match parse_head(&bytes)? {
                Some(head) => break head,
                None if bytes.len() > LARGEST_HEAD => {
                    return Err(Refusal::bad_request("the headers are too long"));
                }
                None => {}
            }
        };
        if head.expects_continue {
            let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        let end = head.length + head.body_length;
        while bytes.len() < end {
            self.read_more(&mut bytes)?;
        }
        Ok(bytes[head.length..end].to_vec())
    }

    /// The sender may be gone by now, which changes nothing.
    pub fn reply(&mut self, refusal: Option<&Refusal>) {
        let (status, body) = refusal.map_or(("200 OK", ""), |it| (it.status, &it.reason));
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        let _ = self.stream.set_write_timeout(Some(PATIENCE));
        let _ = self.stream.write_all(reply.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Closing with bytes unread would reset the connection, and the reply could be lost.
    pub fn close(mut self) {
        while self.read_more(&mut Vec::new()).is_ok() {}
    }

    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut chunk = [0; 16 << 10];
        let left = self.deadline.saturating_duration_since(Instant::now());
        // A time-out of zero is an error too.
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(length @ 1..) => bytes.extend_from_slice(&chunk[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(Refusal::bad_request("it ended early or took too long")),
        }
        Ok(())
    }
}

/// `None` until the headers are complete.
fn parse_head(bytes: &[u8]) -> Result<Option<Head>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let parsed = request.parse(bytes).map_err(|_| Refusal::bad_request("it is not HTTP"))?;
    let httparse::Status::Complete(length) = parsed else { return Ok(None) };
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).to_lowercase()).unwrap_or_default()
    };
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "only POST is taken"));
    }
    // Any web page can send to localhost, and a sandboxed or local one gives its origin as `null`.
    // An extension's origin is like `moz-extension://…`, and other programs give none.
    let origin = header("origin");
    let is_extension =
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"));
    if !origin.is_empty() && !is_extension {
        return Err(Refusal::new("403 Forbidden", "it comes from a web page"));
    }
    if header("content-type").split(';').next().map(str::trim) != Some("application/json") {
        return Err(Refusal::new("415 Unsupported Media Type", "only application/json is taken"));
    }
    match header("content-length").parse() {
        Ok(body_length @ ..=LARGEST_BODY) => {
            let expects_continue = header("expect") == "100-continue";
            Ok(Some(Head { length, body_length, expects_continue }))
        }
        Ok(_) => {
            let reason = format!("it is larger than {} MB", LARGEST_BODY as u64 / MB);
            Err(Refusal::new("413 Content Too Large", reason))
        }
        Err(_) => Err(Refusal::new("411 Length Required", "it has no Content-Length")),
    }
}
