//! The dialogue with xtask, over standard input and output.

use std::collections::{HashMap, VecDeque};
use std::io::{stdin, stdout, Write};

use super::sites::{Scopes, Site};

/// It separates the parts of a message and of a reply.
const SEPARATOR: &str = "\u{1f}";

#[derive(Default)]
pub struct Channel {
    pub scopes: Scopes,
    /// How many items have begun or ended since the last token. It tells a new row from a new cell.
    pub boundaries: usize,
    /// Messages wait here until one of them needs a reply.
    unsent: String,
    /// A reply may hold further values for the same read, which spares a wait for each.
    stock: HashMap<Site, Stock>,
    /// The values that have been taken from the stock, and not yet reported.
    run: Option<Run>,
}

struct Stock {
    read: Vec<String>,
    values: VecDeque<String>,
}

struct Run {
    site: Site,
    boundaries: usize,
    length: usize,
}

impl Channel {
    /// Sends a message that needs no reply.
    pub fn tell(&mut self, parts: &[&str]) {
        self.end_run();
        // The NUL sets a message apart from anything that `parse` itself prints.
        self.unsent += &format!("\0{}\n", parts.join(SEPARATOR).replace('\n', " "));
    }

    /// Sends a message and waits. xtask closes the pipe once it has no more use for this input.
    pub fn ask(&mut self, parts: &[&str]) -> VecDeque<String> {
        self.tell(parts);
        let mut reply = String::new();
        if self.flush().and_then(|()| stdin().read_line(&mut reply)).unwrap_or(0) == 0 {
            std::process::exit(0);
        }
        let mut values: VecDeque<_> =
            reply.trim_end_matches('\n').split(SEPARATOR).map(String::from).collect();
        if values.pop_front().as_deref() == Some("forget") {
            self.forget();
        }
        values
    }

    /// The next value for a read. `read` is its kind, its name and its limits.
    pub fn value(&mut self, site: Site, read: &[&str]) -> String {
        let boundaries = std::mem::take(&mut self.boundaries);
        let stock = self.stock.get_mut(&site).filter(|stock| stock.read == read);
        if let Some(value) = stock.and_then(|stock| stock.values.pop_front()) {
            self.report_use_of_stock(site, boundaries);
            return value;
        }
        let place = [site.to_string(), boundaries.to_string()];
        let mut values = self.ask(&[&["value", &place[0], &place[1]], read].concat());
        let value = values.pop_front().unwrap_or_default();
        self.stock.insert(site, Stock { read: read.iter().map(|&it| it.into()).collect(), values });
        value
    }

    /// Drops the stock, which a new size or a new rule has outdated.
    pub fn forget(&mut self) {
        self.stock.clear();
    }

    fn flush(&mut self) -> std::io::Result<()> {
        let mut stdout = stdout().lock();
        stdout.write_all(std::mem::take(&mut self.unsent).as_bytes())?;
        stdout.flush()
    }

    fn report_use_of_stock(&mut self, site: Site, boundaries: usize) {
        match &mut self.run {
            Some(run) if (run.site, run.boundaries) == (site, boundaries) => run.length += 1,
            _ => {
                self.end_run();
                self.run = Some(Run { site, boundaries, length: 1 });
            }
        }
    }

    fn end_run(&mut self) {
        if let Some(Run { site, boundaries, length }) = self.run.take() {
            self.tell(&["again", &site.to_string(), &boundaries.to_string(), &length.to_string()]);
        }
    }
}

/// After a panic in `parse`, xtask still learns of every value that was read.
impl Drop for Channel {
    fn drop(&mut self) {
        self.end_run();
        let _ = self.flush();
    }
}
