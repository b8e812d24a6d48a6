//! The framing of an HPROF file: a header, and then records that each say how long they are.
//!
//! The objects go in *segments*, records that hold any number of unframed sub-records. A segment's
//! length comes first, so it is gathered in memory. Nothing seeks, so the file can be zipped.

use std::io::{self, Write};
use std::time::SystemTime;

use rustc_hash::FxHashMap;

/// The kinds of record.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    String = 0x01,
    LoadClass = 0x02,
    Frame = 0x04,
    Trace = 0x05,
    Segment = 0x1C,
    End = 0x2C,
}

/// A segment is written when it has grown to this many bytes.
pub(super) const SEGMENT_SIZE: usize = 1 << 20;

/// Some bytes of a record. Every number is big-endian.
#[derive(Default)]
pub(super) struct Bytes(pub(super) Vec<u8>);

macro_rules! numbers {
    ($($name:ident: $type:ty),*) => {$(
        #[inline]
        pub(super) fn $name(&mut self, number: $type) -> &mut Self {
            self.0.extend(number.to_be_bytes());
            self
        }
    )*};
}

impl Bytes {
    numbers!(u1: u8, u2: u16, u4: u32, id: u64);
}

/// A file that is being written. The first error sticks, and nothing is written after it.
pub(super) struct Records<'o> {
    out: &'o mut dyn Write,
    outcome: io::Result<()>,
    strings: FxHashMap<Box<str>, u64>,
    /// The segment that is being gathered.
    pub(super) segment: Bytes,
}

impl<'o> Records<'o> {
    // ANCHOR: records
    pub(super) fn begin(out: &'o mut dyn Write) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let mut header = Bytes(b"JAVA PROFILE 1.0.2\0".into());
        header.u4(size_of::<u64>() as u32).id(now as u64);
        let outcome = out.write_all(&header.0);
        Records { out, outcome, strings: FxHashMap::default(), segment: Bytes::default() }
    }

    /// Starts a record, whose `length` bytes must follow.
    pub(super) fn open(&mut self, tag: Tag, length: usize) {
        let microseconds = 0;
        self.write(&Bytes::default().u1(tag as u8).u4(microseconds).u4(length as u32).0);
    }
    // ANCHOR_END: records

    pub(super) fn write(&mut self, bytes: &[u8]) {
        if self.outcome.is_ok() {
            self.outcome = self.out.write_all(bytes);
        }
    }

    pub(super) fn record(&mut self, tag: Tag, body: &Bytes) {
        self.open(tag, body.0.len());
        self.write(&body.0);
    }

    /// The number of a text, which is written out the first time.
    pub(super) fn string(&mut self, text: &str) -> u64 {
        if let Some(&id) = self.strings.get(text) {
            return id;
        }
        let id = self.strings.len() as u64 + 1;
        self.open(Tag::String, size_of_val(&id) + text.len());
        self.write(&id.to_be_bytes());
        self.write(text.as_bytes());
        self.strings.insert(text.into(), id);
        id
    }

    /// Writes the segment so far, if it has at least this many bytes.
    pub(super) fn flush(&mut self, least: usize) {
        if self.segment.0.len() >= least {
            let mut segment = std::mem::take(&mut self.segment);
            self.record(Tag::Segment, &segment);
            segment.0.clear();
            self.segment = segment;
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.flush(1);
        self.open(Tag::End, 0);
        self.outcome
    }
}
