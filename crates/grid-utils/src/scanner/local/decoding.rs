//! Text as people save and paste it: UTF-16 from PowerShell, any line ends, and Unicode spaces
//! from web pages.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use crate::scanner::CHUNK;

/// A source as UTF-8, with no byte-order mark and with `\n` for every line end.
pub struct Decoded<R> {
    source: BufReader<R>,
    /// Bytes that have been decoded, and not handed on yet.
    ready: VecDeque<u8>,
    is_at_start: bool,
    /// The last byte of the previous piece, which may be the first half of a CRLF.
    previous: u8,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        let source = BufReader::with_capacity(CHUNK, source);
        Self { source, ready: VecDeque::new(), is_at_start: true, previous: 0 }
    }

    /// Decodes what the source has ready, and says whether it had anything.
    fn decode_piece(&mut self) -> io::Result<bool> {
        let mut piece = self.source.fill_buf()?.to_vec();
        self.source.consume(piece.len());
        let Some(&first) = piece.first() else { return Ok(false) };
        if std::mem::take(&mut self.is_at_start) && matches!(first, 0xef | 0xfe | 0xff) {
            piece = self.without_mark(piece)?;
        }
        if self.previous != b'\r' && !piece.contains(&b'\r') {
            self.ready = piece.into();
            return Ok(true);
        }
        for byte in piece {
            match (std::mem::replace(&mut self.previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r') => self.ready.push_back(b'\n'),
                _ => self.ready.push_back(byte),
            }
        }
        Ok(true)
    }

    /// The `start` of the input without its byte-order mark. UTF-16 is read to its end.
    fn without_mark(&mut self, mut start: Vec<u8>) -> io::Result<Vec<u8>> {
        const LONGEST_MARK: u64 = 3;
        let missing = LONGEST_MARK.saturating_sub(start.len() as u64);
        self.source.by_ref().take(missing).read_to_end(&mut start)?;
        let unit_from = match start[..] {
            [0xff, 0xfe, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] => u16::from_be_bytes,
            [0xef, 0xbb, 0xbf, ..] => return Ok(start.split_off(3)),
            _ => return Ok(start),
        };
        self.source.read_to_end(&mut start)?;
        // An odd byte at the end becomes a replacement character, which no read accepts.
        let unit =
            |pair: &[u8]| pair.try_into().map_or(char::REPLACEMENT_CHARACTER as u16, unit_from);
        let units: Vec<u16> = start[2..].chunks(2).map(unit).collect();
        Ok(String::from_utf16_lossy(&units).into_bytes())
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            match self.decode_piece() {
                Ok(false) => break,
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        self.ready.read(buffer)
    }
}

/// `text` with a plain space for each no-break space and its like.
pub fn with_plain_spaces(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}
