//! The HTTP server, which takes a JSON `POST` from this machine and nothing else.

use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::Duration;

use oxhttp::Server;
use oxhttp::model::header::{CONNECTION, CONTENT_LENGTH, CONTENT_TYPE, HeaderName, ORIGIN};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};

use crate::judges::MB;
use crate::ui::{printable, warn};

const LARGEST_BODY: u64 = 8 * MB;
/// How long a connection may stay silent.
const PATIENCE: Duration = Duration::from_secs(5);

/// Why a request is not taken.
struct Refusal {
    status: StatusCode,
    reason: String,
}

/// Starts to serve in the background, and returns the port, which the system picks if it is 0.
/// `take` gets the body of each request, and its error is the reply.
pub fn serve(
    port: u16,
    take: impl Fn(&[u8]) -> anyhow::Result<()> + Send + Sync + 'static,
) -> io::Result<u16> {
    let answer = move |request: &mut Request<Body>| {
        // The server would otherwise wait for another request on this connection.
        request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        let taken = json_body(request).and_then(|json| {
            take(&json).map_err(|why| refusal(StatusCode::BAD_REQUEST, format!("{why:#}")))
        });
        let mut response = Response::new(Body::empty());
        if let Err(Refusal { status, reason }) = taken {
            warn(format_args!("refused a request: {}", printable(reason.as_bytes(), 200)));
            (*response.status_mut(), *response.body_mut()) = (status, reason.into());
        }
        response
    };
    let addresses = loopback_addresses(port)?;
    let server = Server::new(answer).with_global_timeout(PATIENCE);
    addresses.iter().fold(server, |server, &address| server.bind(address)).spawn()?;
    Ok(addresses[0].port())
}

/// A browser may take `localhost` for either loopback address, so each one that exists is used.
fn loopback_addresses(port: u16) -> io::Result<Vec<SocketAddr>> {
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, ipv4.port())) {
        Ok(ipv6) => Ok(vec![ipv4, ipv6.local_addr()?]),
        Err(error) if error.kind() == ErrorKind::AddrInUse && port != 0 => Err(error),
        // The machine has no IPv6.
        Err(_) => Ok(vec![ipv4]),
    }
}

fn json_body(request: &mut Request<Body>) -> Result<Vec<u8>, Refusal> {
    let header = |name: HeaderName| {
        let value = request.headers().get(name).map(HeaderValue::as_bytes);
        String::from_utf8_lossy(value.unwrap_or_default()).to_lowercase()
    };
    if request.method() != Method::POST {
        return Err(refusal(StatusCode::METHOD_NOT_ALLOWED, "only POST is taken"));
    }
    // Any web page can send to localhost, and a sandboxed or local one gives its origin as `null`.
    // An extension's origin is like `moz-extension://…`, and other programs give none.
    let origin = header(ORIGIN);
    let is_extension =
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"));
    if !origin.is_empty() && !is_extension {
        return Err(refusal(StatusCode::FORBIDDEN, "it comes from a web page"));
    }
    if header(CONTENT_TYPE).split(';').next().map(str::trim) != Some("application/json") {
        return Err(refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "only application/json is taken"));
    }
    let length = header(CONTENT_LENGTH).parse::<u64>();
    // Taking the body out keeps the server from reading one that is refused for its size.
    let mut body = std::mem::take(request.body_mut());
    match length {
        Ok(..=LARGEST_BODY) => {
            let mut json = Vec::new();
            let read = body.read_to_end(&mut json).map(|_| json);
            read.map_err(|_| refusal(StatusCode::BAD_REQUEST, "it ended early or took too long"))
        }
        Ok(_) => {
            let reason = format!("it is larger than {} MB", LARGEST_BODY / MB);
            Err(refusal(StatusCode::PAYLOAD_TOO_LARGE, reason))
        }
        Err(_) => Err(refusal(StatusCode::LENGTH_REQUIRED, "it has no Content-Length")),
    }
}

fn refusal(status: StatusCode, reason: impl Into<String>) -> Refusal {
    Refusal { status, reason: reason.into() }
}
