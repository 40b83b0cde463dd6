//! A scanner that invents its input, for `cargo xtask stress`, which alone turns this feature on.
//!
//! Just before each read, a hook writes a value that suits it at the end of the buffer, and the
//! usual reader then takes that value. So `parse` runs as ever, and the buffer ends up as an input.
//! Given a saved case, the same hooks only note what each read finds, and xtask learns from that.
//!
//! `parse` is a `FnOnce`, so a process makes one input. It gets a [`Request`] on standard input.
//! Ahead of the solver's answer it prints a NUL, `invented STATUS TEXT_BYTES NOTE_BYTES LARGEST_SIZE`,
//! a line break, the input and the notes. The other side is
//! `xtask/src/commands/stress/inventing`.

mod hooks;
mod layout;
mod request;
mod sites;
mod text;
mod values;

use std::collections::HashMap;
use std::fmt::{self, Write as _};
use std::io::Write as _;

use self::layout::Layout;
use self::request::{Lesson, Request};
use self::sites::{Scopes, Site};
pub(super) use self::text::Quoting;
use self::values::{Kind, Values};
use super::{Parsed, Scanner, SourceState};

/// How a request starts. The number changes whenever the two sides must change together.
const GREETING: &[u8] = b"invent 1\n";

/// What a scanner keeps while it invents an input or watches a sample being read.
pub(super) struct Inventor {
    request: Request,
    scopes: Scopes,
    layout: Layout,
    values: Values,
    /// The value that each site gave last, on which later ranges and line lengths may depend.
    latest: HashMap<Site, i128>,
    /// For each loop up to the end of the input, how many items it has had and is to have.
    open_loops: HashMap<Site, hooks::Count>,
    text: String,
    notes: String,
    tokens: usize,
    /// Where in the sample the last token that was noted starts.
    watched: Option<usize>,
    has_ended: bool,
    is_reported: bool,
}

/// How inventing ended.
#[derive(Clone, Copy, Debug)]
enum Status {
    Parsed,
    /// `parse` read all that was invented, and then refused it.
    Refused,
    /// A reader did not take the last value.
    Misread,
    TooLong,
    /// `parse` asked for raw text, of which nothing is known.
    Opaque,
    Panicked,
}

impl Scanner<'_> {
    /// Runs `parse`, on an invented input if the real one is a request.
    pub(crate) fn parse_or_invent<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.rest().starts_with(GREETING) {
            self.start_inventing();
        }
        let parsed = parse(self);
        if let Some(mut inventor) = self.inventor.take() {
            inventor.report(match parsed {
                Ok(_) => Status::Parsed,
                Err(_) if self.unread().is_empty() => Status::Refused,
                Err(_) => Status::Misread,
            });
            if parsed.is_ok() && !inventor.request.solves {
                std::process::exit(0);
            }
        }
        parsed
    }

    fn start_inventing(&mut self) {
        while matches!(self.state, SourceState::Open) {
            self.append_chunk();
        }
        let request = Request::parse(&String::from_utf8_lossy(&self.buffer[GREETING.len()..]));
        self.buffer = request.sample.clone().unwrap_or_default().into_bytes();
        self.inventor = Some(Box::new(Inventor {
            values: Values::new(request.seed),
            request,
            scopes: Scopes::default(),
            layout: Layout::default(),
            latest: HashMap::new(),
            open_loops: HashMap::new(),
            text: String::new(),
            notes: String::new(),
            tokens: 0,
            watched: None,
            has_ended: false,
            is_reported: false,
        }));
    }

    /// What is left in the buffer, from its first byte that is not blank.
    fn unread(&self) -> &[u8] {
        let rest = &self.buffer[self.at..];
        &rest[rest.iter().take_while(|byte| byte.is_ascii_whitespace()).count()..]
    }
}

impl Inventor {
    fn is_watching(&self) -> bool {
        self.request.sample.is_some()
    }

    fn lesson(&self, site: Site) -> &Lesson {
        self.request.lesson(site)
    }

    /// Chooses a value from `low` to `high`. All that varies between inputs is chosen here.
    fn choose(&mut self, kind: Kind, site: Site, low: i128, high: i128) -> i128 {
        // An empty range gets a value that the reader will refuse.
        let high = high.max(low);
        let value = self.values.choose(&mut self.request, kind, site, low..=high);
        self.latest.insert(site, value);
        self.note(format_args!("{kind:?} {site} {value} {low} {high}"));
        value
    }

    /// Notes a value that the sample holds.
    fn saw(&mut self, kind: Kind, site: Site, value: i128) {
        self.note(format_args!("{kind:?} {site} {value} {value} {value}"));
    }

    fn note(&mut self, line: fmt::Arguments) {
        if self.request.takes_notes {
            let _ = writeln!(self.notes, "{line}");
        }
    }

    fn give_up(&mut self, status: Status) -> ! {
        self.report(status);
        std::process::exit(0)
    }

    fn report(&mut self, status: Status) {
        self.is_reported = true;
        let text = if matches!(status, Status::TooLong) { "" } else { &self.text };
        let (end, notes) = (if text.is_empty() { "" } else { "\n" }, &self.notes);
        let lengths = format!("{} {}", text.len() + end.len(), notes.len());
        let size = self.values.largest_size;
        let record = format!("\0invented {status:?} {lengths} {size}\n{text}{end}{notes}");
        // It must be out before `solve` starts, which may never end. If xtask has gone, nobody
        // is left to tell.
        let mut stdout = std::io::stdout();
        let _ = stdout.write_all(record.as_bytes()).and_then(|()| stdout.flush());
    }
}

impl Drop for Inventor {
    fn drop(&mut self) {
        if !self.is_reported {
            self.report(Status::Panicked);
        }
    }
}
