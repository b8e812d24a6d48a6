//! Assembly text cut into words, and a cursor that always knows which line it is on.

use std::iter::Peekable;
use std::str::Chars;

use super::{AssemblyError, Result};
use crate::{Access, text};

struct Word {
    text: String,
    /// A quoted word is never a keyword, a number or a label.
    quoted: bool,
    line: usize,
}

pub(super) struct Words {
    /// The words not read yet, last first.
    rest: Vec<Word>,
    line: usize,
}

impl Words {
    pub fn split(source: &str) -> Result<Words, AssemblyError> {
        let mut rest = Vec::new();
        for (line, text) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
            let mut chars = text.chars().peekable();
            while let Some(first) = chars.find(|c| !c.is_whitespace()) {
                if first == ';' || (first == '/' && chars.peek() == Some(&'/')) {
                    break;
                }
                let quoted = first == '"';
                let text = if quoted {
                    unquote(&mut chars).map_err(|message| AssemblyError { line, message })?
                } else {
                    let others = chars.by_ref().take_while(|c| !c.is_whitespace());
                    std::iter::once(first).chain(others).collect()
                };
                rest.push(Word { text, quoted, line });
            }
        }
        rest.reverse();
        Ok(Words { rest, line: 1 })
    }

    /// The line that an error would be blamed on.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Goes back to blame an earlier line for a mistake that has only now come to light.
    pub fn blame(&mut self, line: usize) {
        self.line = line;
    }

    /// Moves to the line of the next word. False if there is none.
    pub fn next_line(&mut self) -> bool {
        self.rest.last().inspect(|word| self.line = word.line).is_some()
    }

    fn next(&self) -> Option<&Word> {
        self.rest.last().filter(|word| word.line == self.line)
    }

    pub fn at_line_end(&self) -> bool {
        self.next().is_none()
    }

    pub fn end_line(&self) -> Result<()> {
        self.next().map_or(Ok(()), |word| Err(format!("unexpected `{}`", word.text)))
    }

    /// The next word on this line, unless it is quoted.
    pub fn peek(&self) -> Option<&str> {
        self.next().filter(|word| !word.quoted).map(|word| word.text.as_str())
    }

    /// Moves past `keyword` if it comes next.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.peek() == Some(keyword) && self.rest.pop().is_some()
    }

    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        if self.eat(keyword) { Ok(()) } else { Err(format!("expected `{keyword}`")) }
    }

    pub fn word(&mut self, wanted: &str) -> Result<String> {
        let word = self.rest.pop_if(|word| word.line == self.line);
        word.map(|word| word.text).ok_or_else(|| format!("expected {wanted}"))
    }

    /// An integer that fits in a `T`. The colon after a switch's key is ignored.
    pub fn number<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let word = self.word("a number")?;
        let number =
            integer(word.trim_end_matches(':')).ok_or(format!("`{word}` is not a number"))?;
        T::try_from(number).map_err(|_| format!("{number} is out of range here"))
    }

    /// A pool index written as `#7`, if one comes next.
    pub fn raw_index(&mut self) -> Option<u16> {
        let index = self.peek()?.strip_prefix('#')?.parse().ok()?;
        self.rest.pop().map(|_| index)
    }

    /// Any flags that come next, and whether one of them was a number.
    pub fn flags(&mut self) -> Result<(Access, bool)> {
        let (mut flags, mut exact) = (Access::empty(), false);
        while let Some(word) = self.peek() {
            let lower_case = word.bytes().all(|byte| byte.is_ascii_lowercase());
            if word.starts_with("0x") {
                flags |= Access::from_bits_retain(self.number()?);
                exact = true;
            } else if let Some(flag) = Access::from_name(&word.to_uppercase())
                && lower_case
            {
                flags |= flag;
                self.rest.pop();
            } else {
                break;
            }
        }
        Ok((flags, exact))
    }

    /// The rest of a name and descriptor that begin with `word`: `f(I)V`, `f:(I)V` or `f (I)V`.
    pub fn descriptor_after(&mut self, word: &str) -> Result<(String, String)> {
        Ok(match word.find(['(', ':']) {
            Some(at) => (word[..at].into(), word[at..].trim_start_matches(':').into()),
            None => (word.into(), self.word("a descriptor")?),
        })
    }

    pub fn name_and_descriptor(&mut self) -> Result<(String, String)> {
        let quoted = self.peek().is_none();
        let word = self.word("a name")?;
        if quoted { Ok((word, self.word("a descriptor")?)) } else { self.descriptor_after(&word) }
    }
}

/// A decimal or hexadecimal integer.
pub(super) fn integer(word: &str) -> Option<i64> {
    match word.split_once("0x") {
        Some(("", digits)) => u64::from_str_radix(digits, 16).ok().map(|bits| bits as i64),
        Some(("-", digits)) => i64::from_str_radix(digits, 16).ok().map(i64::wrapping_neg),
        _ => word.parse().ok(),
    }
}

/// Reads up to the closing quote. It works in UTF-16, since `\ud800` is a legal Java string.
fn unquote(chars: &mut Peekable<Chars<'_>>) -> Result<String> {
    let mut units = Vec::new();
    loop {
        let c = match chars.next().ok_or("a string has no closing quote")? {
            '"' => return Ok(text::from_utf16(&units)),
            '\\' => match chars.next() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some('0') => '\0',
                Some(c @ ('"' | '\'' | '\\')) => c,
                Some('u') => {
                    let digits: String = chars.by_ref().take(4).collect();
                    let unit = u16::from_str_radix(&digits, 16);
                    units.push(unit.map_err(|_| "`\\u` needs four hex digits")?);
                    continue;
                }
                _ => return Err("a string has an unknown escape".into()),
            },
            c => c,
        };
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }
}
