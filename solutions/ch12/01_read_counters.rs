//! Solution: the reading half of `jstat`.

/// The value of the counter with this name, if the file has one and it is a number.
///
/// The file may be cut short or be no file of counters at all, and then the answer is `None`.
pub fn counter(file: &[u8], name: &str) -> Option<i64> {
    // SOLUTION
    if file.get(..4)? != [0xCA, 0xFE, 0xC0, 0xC0] {
        return None;
    }
    let mut entry = file.get(word(file, 24)?..)?;
    for _ in 0..word(file, 28)? {
        let found = entry.get(word(entry, 4)?..)?.split(|&byte| byte == 0).next()?;
        if found == name.as_bytes() && *entry.get(12)? == b'J' {
            return entry.get(word(entry, 16)?..)?.first_chunk().copied().map(i64::from_le_bytes);
        }
        entry = entry.get(word(entry, 0).filter(|&length| length > 0)?..)?;
    }
    None
    // STARTER
    // todo!("find {name} in {} bytes, starting at {:?}", file.len(), word(file, 24))
    // END
}

/// The four-byte number at an offset, if the bytes reach that far.
fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

#[path = "../../exercises/ch12/tests/01_read_counters.rs"]
mod tests;
