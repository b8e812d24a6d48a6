//! Where arguments come from: the command line, the files that it names with `@`, and three
//! environment variables.
//!
//! An argument is bytes and need not be UTF-8, so it stays an `OsString` until Java decodes it.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::iter::Peekable;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::{env, fs};

use super::{Stop, complain};

/// The arguments that have not been read yet.
pub(super) struct Words {
    given: VecDeque<OsString>,
    /// The rest of the latest file. A file cannot name another.
    from_file: VecDeque<OsString>,
    /// Whether `@` still has its meaning.
    pub(super) expands_files: bool,
}

impl Words {
    pub(super) fn new(given: impl IntoIterator<Item = OsString>) -> Words {
        let given = given.into_iter().collect();
        Words { given, from_file: VecDeque::new(), expands_files: true }
    }

    pub(super) fn next(&mut self) -> Result<Option<OsString>, Stop> {
        while self.from_file.is_empty() {
            let Some(word) = self.given.pop_front() else { return Ok(None) };
            let path = strip(&word, "@").filter(|path| self.expands_files && !path.is_empty());
            match path {
                None => return Ok(Some(word)),
                Some(escaped) if strip(escaped, "@").is_some() => return Ok(Some(escaped.into())),
                Some(path) => {
                    let missing = |_| format!("Error: could not open `{}'", path.display());
                    self.from_file =
                        split_file(&fs::read(path).map_err(missing).map_err(Stop::Usage)?);
                }
            }
        }
        Ok(self.from_file.pop_front())
    }

    /// The program's own arguments, in which `@` means nothing.
    pub(super) fn rest(self) -> Vec<OsString> {
        self.from_file.into_iter().chain(self.given).collect()
    }
}

/// What follows `prefix`, if `word` starts with it.
pub(super) fn strip<'a>(word: &'a OsStr, prefix: &str) -> Option<&'a OsStr> {
    word.as_bytes().strip_prefix(prefix.as_bytes()).map(OsStr::from_bytes)
}

/// Splits `name=value` at its first `=`.
pub(super) fn name_and_value(word: &OsStr) -> (String, Option<&OsStr>) {
    let mut parts = word.as_bytes().splitn(2, |&byte| byte == b'=');
    let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
    (name.into(), parts.next().map(OsStr::from_bytes))
}

/// The arguments in an environment variable. As `java` does, it says that it has found some.
pub(super) fn from_variable(name: &str, note: &str) -> Result<Vec<OsString>, Stop> {
    let Some(value) = env::var_os(name).filter(|it| !it.is_empty()) else { return Ok(Vec::new()) };
    complain(format_args!("{note}Picked up {name}: {}", value.display()));
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    for &byte in value.as_bytes() {
        match quote {
            Some(open) if byte == open => quote = None,
            None if byte.is_ascii_whitespace() => words.extend(word.take()),
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    if quote.is_some() {
        return Err(Stop::Usage(format!("Error: Unmatched quote in environment variable {name}")));
    }
    Ok(words.into_iter().chain(word).map(OsString::from_vec).collect())
}

/// Splits an argument file, which may have quotes and `#` comments.
fn split_file(text: &[u8]) -> VecDeque<OsString> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut bytes = text.iter().copied().peekable();
    let (mut words, mut word) = (Vec::new(), None::<Vec<u8>>);
    while let Some(byte) = bytes.next() {
        match byte {
            b'#' => {
                word = None;
                bytes.find(is_line_end);
            }
            b'"' | b'\'' => read_quoted(&mut bytes, byte, word.get_or_insert_default()),
            _ if byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

/// Reads up to the closing quote or the end of the line. Only here is a backslash an escape.
fn read_quoted(bytes: &mut Peekable<impl Iterator<Item = u8>>, quote: u8, word: &mut Vec<u8>) {
    while let Some(byte) = bytes.next_if(|byte| !is_line_end(byte)).filter(|&it| it != quote) {
        if byte != b'\\' {
            word.push(byte);
            continue;
        }
        match bytes.next() {
            Some(b'\n' | b'\r') => while bytes.next_if(u8::is_ascii_whitespace).is_some() {},
            Some(b'n') => word.push(b'\n'),
            Some(b'r') => word.push(b'\r'),
            Some(b't') => word.push(b'\t'),
            Some(b'f') => word.push(b'\x0c'),
            other => word.extend(other),
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_file_has_quotes_comments_and_continued_lines() {
        let text =
            "\u{feff}-cp 'a b':\"c\\td\" # why\r\n\"one\\\r\n   line\" '' c:\\x \"open\nlast";
        let expected = ["-cp", "a b:c\td", "oneline", "", "c:\\x", "open", "last"];
        assert_eq!(split_file(text.as_bytes()), expected);
    }
}
