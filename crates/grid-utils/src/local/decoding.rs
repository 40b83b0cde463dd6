//! Text as people save and paste it: UTF-16 from PowerShell, any line ends, and Unicode spaces
//! from web pages.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// The scanner holds a whole line, so input that never ends its line is refused at this length.
const LONGEST_LINE_MB: u64 = 256;
const LONGEST_LINE: u64 = LONGEST_LINE_MB << 20;

/// A source as valid UTF-8, with no byte-order mark and with `\n` for every line end.
pub struct Decoded<R> {
    source: BufReader<R>,
    /// Bytes that have been decoded, and not handed on yet.
    ready: VecDeque<u8>,
    is_at_start: bool,
    /// How many bytes have come since the last piece that held a line end.
    open_line: u64,
    /// Once the source has failed, each further read gives this error.
    failure: Option<String>,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        let source = BufReader::with_capacity(1 << 16, source);
        Self { source, ready: VecDeque::new(), is_at_start: true, open_line: 0, failure: None }
    }

    /// Decodes what the source has ready. That is nothing only at the end of the input.
    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut piece = self.source.fill_buf()?.to_vec();
        self.source.consume(piece.len());
        let is_at_start = std::mem::take(&mut self.is_at_start);
        if !piece.is_ascii() || piece.contains(&b'\r') {
            piece = self.decode(piece, is_at_start)?.into_bytes();
        }
        self.open_line =
            if piece.contains(&b'\n') { 0 } else { self.open_line + piece.len() as u64 };
        if self.open_line >= LONGEST_LINE {
            let excess = format!("a line of more than {LONGEST_LINE_MB} MB");
            return Err(io::Error::new(ErrorKind::InvalidData, excess));
        }
        Ok(piece)
    }

    /// Reads on to the end of the line, so that no character and no CRLF is cut in two. UTF-16 is
    /// read to its end.
    fn decode(&mut self, mut bytes: Vec<u8>, is_at_start: bool) -> io::Result<String> {
        if !bytes.ends_with(b"\n") {
            self.source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        }
        let text = match bytes[..] {
            [0xff, 0xfe, ..] if is_at_start => self.utf16(bytes, u16::from_le_bytes)?,
            [0xfe, 0xff, ..] if is_at_start => self.utf16(bytes, u16::from_be_bytes)?,
            _ => String::from_utf8_lossy(&bytes).into_owned(),
        };
        let text = if is_at_start { text.trim_start_matches('\u{feff}') } else { &text };
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn utf16(&mut self, mut bytes: Vec<u8>, unit_from: fn([u8; 2]) -> u16) -> io::Result<String> {
        self.source.read_to_end(&mut bytes)?;
        // An odd byte at the end becomes a replacement character, which no read accepts.
        let unit =
            |pair: &[u8]| pair.try_into().map_or(char::REPLACEMENT_CHARACTER as u16, unit_from);
        Ok(String::from_utf16_lossy(&bytes.chunks(2).map(unit).collect::<Vec<_>>()))
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.is_empty() && self.failure.is_none() {
            match self.next_piece() {
                Ok(piece) => self.ready = piece.into(),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
        match &self.failure {
            Some(failure) => Err(io::Error::new(ErrorKind::Other, failure.clone())),
            None => self.ready.read(buffer),
        }
    }
}

/// `text` with a plain space for each no-break space and its like.
pub fn with_plain_spaces(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}
