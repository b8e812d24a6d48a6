//! Solution: from a C symbol back to the Java method that it implements.

/// The class and the method that a short JNI symbol names, as in `java.io.File.length`.
pub fn demangle(symbol: &str) -> Option<String> {
    // SOLUTION
    let (mut rest, mut units) = (symbol.strip_prefix("Java_")?.as_bytes(), Vec::new());
    while !rest.is_empty() {
        let (unit, length) = match rest {
            [b'_', b'0', digits @ ..] => {
                (u16::from_str_radix(str::from_utf8(digits.get(..4)?).ok()?, 16).ok()?, 6)
            }
            [b'_', b'1', ..] => (b'_'.into(), 2),
            [b'_', ..] => (b'.'.into(), 1),
            _ => (rest[0].into(), 1),
        };
        units.push(unit);
        rest = &rest[length..];
    }
    String::from_utf16(&units).ok()
    // STARTER
    // todo!("demangle {symbol}")
    // END
}

#[path = "../../exercises/ch05/tests/01_demangle.rs"]
mod tests;
