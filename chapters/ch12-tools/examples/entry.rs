//! The bytes of a file that has one counter in it.

use ch12_tools::counters::file::{Counter, Reading, encode};

/// Prints the file, less its padding.
pub fn main() {
    // ANCHOR: main
    let name = "java.cls.loadedClasses".into();
    let (file, places) = encode(&[], &[Counter { name, reading: Reading::Events(451) }]);
    // ANCHOR_END: main
    for (row, bytes) in file[..places[0].end].chunks(16).enumerate() {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
        let shown = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { '.' };
        println!("{:3}  {hex:48} {}", row * 16, String::from_iter(bytes.iter().map(shown)));
    }
    println!("the value is at {:?}, in a file of {} bytes", places[0], file.len());
}
