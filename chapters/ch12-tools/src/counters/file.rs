//! The file in which a VM shows its counters: a header, then one entry for each.
//!
//! ```text
//! header: | magic | order, version, ready | used | overflow | time | first entry | entries |
//! entry:  | length | name at | items | type, flags, units, variability | data at | name | data |
//! ```
//!
//! Invariant: a number is aligned to eight bytes and stored whole, so a reader needs no lock.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::ops::Range;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::atomic::{AtomicI64, AtomicU8, Ordering::Relaxed};

use memmap2::MmapRaw;

use crate::system;

const HEADER_SIZE: usize = 32;
const ENTRY_HEADER_SIZE: usize = 20;
/// The room for a text that may change.
const TEXT_ROOM: usize = 160;
/// The JDK's tools reject a file that does not end on a page.
const PAGE: usize = 4096;

/// One named value.
pub struct Counter {
    /// A name such as `java.cls.loadedClasses`.
    pub name: String,
    /// The value.
    pub reading: Reading,
}

/// A value, with its units.
#[derive(Clone)]
pub enum Reading {
    /// A size.
    Bytes(usize),
    /// A time, in the ticks of which `sun.os.hrt.frequency` makes a second.
    Ticks(i64),
    /// How many times something has happened.
    Events(u64),
    /// Any other number.
    Number(i64),
    /// A text.
    Text(String),
}

impl Reading {
    /// The format's code for its units, and its bytes.
    fn encode(&self) -> (u8, Vec<u8>) {
        match *self {
            Reading::Number(number) => (1, number.to_le_bytes().into()),
            Reading::Bytes(bytes) => (2, bytes.to_le_bytes().into()),
            Reading::Ticks(ticks) => (3, ticks.to_le_bytes().into()),
            Reading::Events(count) => (4, count.to_le_bytes().into()),
            Reading::Text(ref text) => (5, text.as_bytes().into()),
        }
    }
}

// ANCHOR: entry
/// Appends one entry, and returns where its value lies.
fn append(file: &mut Vec<u8>, counter: &Counter, is_constant: bool) -> Range<usize> {
    let (units, mut data) = counter.reading.encode();
    let is_text = matches!(counter.reading, Reading::Text(_));
    if is_text {
        data.truncate(if is_constant { usize::MAX } else { TEXT_ROOM - 1 });
        data.resize((data.len() + 1).max(TEXT_ROOM).next_multiple_of(8), 0);
    }
    let (ty, items) = if is_text { (b'B', data.len()) } else { (b'J', 0) };
    let (is_supported, variability) =
        (counter.name.starts_with("java."), if is_constant { 1 } else { 3 });
    let data_at = (ENTRY_HEADER_SIZE + counter.name.len() + 1).next_multiple_of(8);

    let start = file.len();
    file.extend([data_at + data.len(), ENTRY_HEADER_SIZE, items].map(word).as_flattened());
    file.extend([ty, is_supported.into(), units, variability]);
    file.extend(word(data_at));
    file.extend(counter.name.bytes());
    file.resize(start + data_at, 0);
    file.extend(data);
    start + data_at..file.len()
}
// ANCHOR_END: entry

fn word(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

/// The bytes of a whole file, and where the value of each of the `variables` lies in them.
pub fn encode(constants: &[Counter], variables: &[Counter]) -> (Vec<u8>, Vec<Range<usize>>) {
    let mut file = vec![0; HEADER_SIZE];
    constants.iter().for_each(|counter| _ = append(&mut file, counter, true));
    let places = variables.iter().map(|counter| append(&mut file, counter, false)).collect();

    let (magic, little_endian_version_2_ready) = (0xCAFE_C0C0_u32.to_be_bytes(), [1, 2, 0, 1]);
    let numbers = [file.len(), 0, 0, 0, HEADER_SIZE, constants.len() + variables.len()].map(word);
    let header = [&magic, &little_endian_version_2_ready, numbers.as_flattened()].concat();
    file[..HEADER_SIZE].copy_from_slice(&header);
    file.resize(file.len().next_multiple_of(PAGE), 0);
    (file, places)
}

/// A file of counters that tools may be reading. It is removed when the VM exits.
pub struct Published {
    memory: MmapRaw,
    places: Vec<Range<usize>>,
    /// A VM that tidies up after dead ones leaves alone a file that is locked.
    _locked: File,
}

impl Published {
    /// Makes the file, and its folder if need be. Both are for this user alone.
    pub fn create(
        path: &Path,
        constants: &[Counter],
        variables: &[Counter],
    ) -> io::Result<Published> {
        private_folder(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
        let (bytes, places) = encode(constants, variables);
        system::create_temporary(path, |draft| {
            let mut file =
                File::options().read(true).write(true).create_new(true).mode(0o600).open(draft)?;
            // A full disk fails this write. It would kill us if we first met it through the map.
            file.write_all(&bytes)?;
            _ = file.try_lock();
            Ok(Published { memory: MmapRaw::map_raw(&file)?, places, _locked: file })
        })
    }

    /// Stores new readings of the same variables, in the same order.
    pub fn update(&self, variables: &[Counter]) {
        for (counter, place) in variables.iter().zip(&self.places) {
            let (start, (_, data)) =
                (self.memory.as_mut_ptr().wrapping_add(place.start), counter.reading.encode());
            match data[..].try_into() {
                Ok(number) if place.len() == size_of::<i64>() => {
                    // SAFETY: the place is within the map, and aligned by the invariant.
                    unsafe { AtomicI64::from_ptr(start.cast()) }
                        .store(i64::from_le_bytes(number), Relaxed);
                }
                _ => (0..place.len() - 1).for_each(|index| {
                    // SAFETY: the place is within the map.
                    let byte = unsafe { AtomicU8::from_ptr(start.add(index)) };
                    byte.store(data.get(index).copied().unwrap_or(0), Relaxed);
                }),
            }
        }
    }
}

// ANCHOR: folder
/// Anybody may make a name in `/tmp`, so a folder that is already there may be a trap.
fn private_folder(path: &Path) -> io::Result<()> {
    match DirBuilder::new().mode(0o700).create(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
        _ => {}
    }
    let found = fs::symlink_metadata(path)?;
    if found.is_dir() && found.uid() == system::user_id() && found.mode() & 0o022 == 0 {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "{} is not a folder that only this user can change",
        path.display()
    )))
}
// ANCHOR_END: folder
