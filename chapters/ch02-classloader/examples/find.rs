//! Step 1: from a name to bytes.

use std::error::Error;

use ch02_classloader::{Image, Jdk};

/// Looks up a few names in the JDK's image.
pub fn report() -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    // ANCHOR: find
    let image = Image::open(&Jdk::find(None)?.image_path())?;
    for name in ["java/lang/Object", "java/sql/Date", "java/lang/Strung"] {
        text += &match image.find_class(name) {
            Some((module, bytes)) => format!("{name:18} {module:10} {:02x?}\n", &bytes[..4]),
            None => format!("{name:18} not found\n"),
        };
    }
    // ANCHOR_END: find
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    report().map(|text| print!("{text}"))
}
