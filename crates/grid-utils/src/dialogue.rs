use std::fmt::Display;
use std::io::{self, BufRead, Cursor, Write};

use crate::reading::Readable;
use crate::{ParseError, Scanner};

/// The solver's side of an interactive problem. It never waits for more than the line that it
/// needs, and it sends each line at once.
///
/// ```
/// use grid_utils::Dialogue;
/// let mut sent = Vec::new();
/// let mut judge = Dialogue::new("100\n<\n".as_bytes(), &mut sent);
/// let most: u32 = judge.read()?;
/// assert_eq!(judge.ask(format!("? {}", most / 2)), Ok('<'));
/// judge.say("! 7");
/// drop(judge);
/// assert_eq!(sent, b"? 50\n! 7\n");
/// # Ok::<(), grid_utils::ParseError>(())
/// ```
pub struct Dialogue<'a> {
    from_judge: Box<dyn BufRead + 'a>,
    to_judge: Box<dyn Write + 'a>,
    /// The judge's latest line.
    line: Scanner<'static>,
    lines_read: usize,
}

impl<'a> Dialogue<'a> {
    /// A dialogue over standard input and output.
    ///
    /// ```no_run
    /// let mut judge = grid_utils::Dialogue::stdio();
    /// let reply: i64 = judge.ask("? 1 2").unwrap();
    /// ```
    pub fn stdio() -> Self {
        Self::new(io::stdin().lock(), io::stdout())
    }

    /// A dialogue over any two streams, such as a test's.
    ///
    /// ```
    /// # use grid_utils::Dialogue;
    /// assert_eq!(Dialogue::new("7".as_bytes(), std::io::sink()).read(), Ok(7));
    /// ```
    pub fn new(from_judge: impl BufRead + 'a, to_judge: impl Write + 'a) -> Self {
        Self {
            from_judge: Box::new(from_judge),
            to_judge: Box::new(to_judge),
            line: Scanner::new(io::empty()),
            lines_read: 0,
        }
    }

    /// Sends one line. If the judge has left, it is the next read that fails.
    ///
    /// ```
    /// # use grid_utils::Dialogue;
    /// let mut sent = Vec::new();
    /// Dialogue::new(std::io::empty(), &mut sent).say(42);
    /// assert_eq!(sent, b"42\n");
    /// ```
    pub fn say(&mut self, line: impl Display) {
        let _ = writeln!(self.to_judge, "{line}").and_then(|()| self.to_judge.flush());
    }

    /// Sends one line and reads the reply.
    ///
    /// ```
    /// # use grid_utils::Dialogue;
    /// assert_eq!(Dialogue::new("3 4\n".as_bytes(), std::io::sink()).ask("?"), Ok((3, 4)));
    /// ```
    pub fn ask<T: Readable>(&mut self, question: impl Display) -> Result<T, ParseError> {
        self.say(question);
        self.read()
    }

    /// Reads the judge's next value. The parts of a tuple or an array must stand on one line.
    ///
    /// ```
    /// # use grid_utils::Dialogue;
    /// let mut judge = Dialogue::new("1 2\n\n3".as_bytes(), std::io::sink());
    /// assert_eq!([judge.read(), judge.read(), judge.read()], [Ok(1), Ok(2), Ok(3)]);
    /// ```
    pub fn read<T: Readable>(&mut self) -> Result<T, ParseError> {
        self.read_with(Scanner::read)
    }

    /// Lets `parse` read from the rest of the judge's line, or from its next if nothing is left.
    ///
    /// ```
    /// # use grid_utils::Dialogue;
    /// let mut judge = Dialogue::new("5 6 7\n".as_bytes(), std::io::sink());
    /// assert_eq!(judge.read_with(|line| line.read_many::<u8>(3)), Ok(vec![5, 6, 7]));
    /// ```
    pub fn read_with<T>(
        &mut self,
        parse: impl FnOnce(&mut Scanner<'static>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let value = self.wait_for_text().and_then(|()| parse(&mut self.line));
        value.map_err(|error| error.on_line(self.lines_read))
    }

    /// Receives lines until there is something to read, or the judge has left.
    fn wait_for_text(&mut self) -> Result<(), ParseError> {
        while self.line.at_end() {
            let mut text = Vec::new();
            let received = self.from_judge.read_until(b'\n', &mut text);
            self.line = Scanner::new(Cursor::new(text));
            self.lines_read += 1;
            if received.map_err(|error| self.line.mismatch("the judge's next line", error))? == 0 {
                break;
            }
        }
        Ok(())
    }
}
