//! Receives problems from the Competitive Companion browser extension.
//!
//! Connections are answered at once on threads of their own, because the extension
//! gives up after half a second; crates are made one at a time, in the order of arrival.

mod companion;
mod http;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};

use self::companion::Received;
use self::http::{Exchange, Refusal};
use crate::scaffold;
use crate::ui::{complain, counted, printable, say, warn};
use crate::workspace::Workspace;

const MOST_CONNECTIONS: usize = 64;
const MOST_WAITING_PROBLEMS: usize = 64;

pub fn forever(workspace: &Workspace, port: u16) -> Result<()> {
    let listeners = bind(port).with_context(|| {
        format!("cannot listen on port {port}; give --port another that the extension sends to")
    })?;
    let port = listeners[0].local_addr()?.port();
    let (sender, problems) = mpsc::sync_channel(MOST_WAITING_PROBLEMS);
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || accept(&listener, &sender));
    }
    say(format_args!("listening for Competitive Companion on localhost:{port}; Ctrl-C ends it"));
    for problem in problems {
        if let Err(error) = create(workspace, &problem) {
            complain(&error);
        }
    }
    Ok(())
}

/// A browser may take `localhost` for either loopback address.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, ipv4.local_addr()?.port())) {
        Ok(ipv6) => Ok(vec![ipv4, ipv6]),
        Err(error) if error.kind() == ErrorKind::AddrInUse && port != 0 => Err(error),
        // The machine has no IPv6.
        Err(_) => Ok(vec![ipv4]),
    }
}

/// A connection that a thread is serving.
struct Connection {
    /// Weak, so that the connection closes as soon as its thread is done.
    stream: Weak<TcpStream>,
    thread: JoinHandle<()>,
}

impl Connection {
    /// Stops waiting for more of the request. What has already arrived is still answered.
    fn cut_short(self) {
        if let Some(stream) = self.stream.upgrade() {
            let _ = stream.shutdown(Shutdown::Read);
        }
        let _ = self.thread.join();
    }
}

fn accept(listener: &TcpListener, problems: &SyncSender<Received>) {
    let mut open = Vec::<Connection>::new();
    for stream in listener.incoming() {
        open.retain(|connection| !connection.thread.is_finished());
        // The extension sends its request at once, so the oldest connection is an idle one.
        if open.len() == MOST_CONNECTIONS {
            open.remove(0).cut_short();
        }
        let connection = stream.map(Arc::new).and_then(|stream| {
            let (weak, problems) = (Arc::downgrade(&stream), problems.clone());
            let thread = thread::Builder::new().spawn(move || serve(&stream, &problems))?;
            Ok(Connection { stream: weak, thread })
        });
        match connection {
            Ok(connection) => open.push(connection),
            Err(error) => {
                warn(format_args!("cannot take a request: {error}"));
                // The cause, such as too many open files, will not have passed at once.
                thread::sleep(Duration::from_millis(200));
            }
        }
    }
}

fn serve(stream: &TcpStream, problems: &SyncSender<Received>) {
    let mut exchange = Exchange::new(stream);
    let body = exchange.read_json_body();
    match body.and_then(|json| companion::read(&json).map_err(Refusal::bad_request)) {
        Ok(problem) => {
            let _ = problems.send(problem);
            exchange.reply(None);
        }
        Err(refusal) => {
            warn(format_args!("refused a request: {}", printable(refusal.reason.as_bytes(), 200)));
            exchange.reply(Some(&refusal));
        }
    }
    exchange.close();
}

fn create(workspace: &Workspace, Received { draft, caveat }: &Received) -> Result<()> {
    let folder = workspace.display(&scaffold::create(workspace, draft)?);
    let title = printable(draft.facts.title.as_deref().unwrap_or_default().as_bytes(), 80);
    say(format_args!("created {folder} with {}: {title}", counted(draft.samples.len(), "sample")));
    if let Some(caveat) = caveat {
        warn(format_args!("`{}`: {caveat}", draft.name));
    }
    Ok(())
}
