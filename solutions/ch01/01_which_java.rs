//! Solution: naming the oldest Java that can run a class file.

use ch01_classfile::Reader;

/// The Java that a class file needs, such as `Java 17`. None if these bytes are not one.
pub fn which_java(bytes: &[u8]) -> Option<String> {
    // SOLUTION
    let mut reader = Reader::new(bytes);
    reader.read::<u32>().ok().filter(|&magic| magic == 0xCAFE_BABE)?;
    let (minor, major): (u16, u16) = (reader.read().ok()?, reader.read().ok()?);
    match (major, minor) {
        (..45, _) => None,
        (45..49, _) => Some(format!("Java 1.{}", major - 44)),
        (56.., 0xFFFF) => Some(format!("Java {} with --enable-preview", major - 44)),
        _ => Some(format!("Java {}", major - 44)),
    }
    // STARTER
    // todo!("read the header from {:?}", Reader::new(bytes))
    // END
}

#[path = "../../exercises/ch01/tests/01_which_java.rs"]
mod tests;
