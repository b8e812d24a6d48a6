//! Building a constant pool, and reading the assembly text of each kind of constant.

use std::collections::HashMap;

use super::words::{Words, integer};
use super::{Result, shorts, table};
use crate::pool::tag;
use crate::{HandleKind, MemberKind, text};

/// How deep dynamic constants may nest, since each level is a Rust call.
const MAX_DEPTH: usize = 200;

/// A pool under construction. Equal entries are stored once.
#[derive(Default)]
pub(super) struct Pool {
    bytes: Vec<u8>,
    highest: u16,
    indexes: HashMap<Vec<u8>, u16>,
    bootstrap_methods: Vec<Vec<u8>>,
    bootstrap_indexes: HashMap<Vec<u8>, u16>,
    depth: usize,
}

impl Pool {
    fn add(&mut self, tag: u8, body: &[u8]) -> Result<u16> {
        let entry = [&[tag], body].concat();
        if let Some(&index) = self.indexes.get(&entry) {
            return Ok(index);
        }
        let index = self.highest + 1;
        let width = if matches!(tag, tag::LONG | tag::DOUBLE) { 2 } else { 1 };
        self.highest = index.checked_add(width).ok_or("the constant pool is full")? - 1;
        self.bytes.extend(&entry);
        self.indexes.insert(entry, index);
        Ok(index)
    }

    pub fn bytes(&self) -> Vec<u8> {
        [&shorts(&[self.highest + 1])[..], &self.bytes].concat()
    }

    pub fn bootstrap_methods(&self) -> &[Vec<u8>] {
        &self.bootstrap_methods
    }

    pub fn utf8(&mut self, text: &str) -> Result<u16> {
        let bytes = text::to_modified_utf8(text);
        let length = u16::try_from(bytes.len()).map_err(|_| "text is longer than 65535 bytes")?;
        self.add(tag::UTF8, &[&length.to_be_bytes(), &*bytes].concat())
    }

    /// An entry that holds nothing but the index of some text.
    fn wrap(&mut self, tag: u8, text: &str) -> Result<u16> {
        let text = self.utf8(text)?;
        self.add(tag, &shorts(&[text]))
    }

    pub fn class(&mut self, name: &str) -> Result<u16> {
        self.wrap(tag::CLASS, name)
    }

    fn name_and_type(&mut self, name: &str, descriptor: &str) -> Result<u16> {
        let body = shorts(&[self.utf8(name)?, self.utf8(descriptor)?]);
        self.add(tag::NAME_AND_TYPE, &body)
    }

    pub fn member(&mut self, kind: MemberKind, class: u16, name: &str, of: &str) -> Result<u16> {
        let body = shorts(&[class, self.name_and_type(name, of)?]);
        self.add(kind as u8, &body)
    }

    /// A whole attribute: name, length and body.
    pub fn attribute(&mut self, name: &str, body: &[u8]) -> Result<Vec<u8>> {
        Ok([&shorts(&[self.utf8(name)?])[..], &(body.len() as u32).to_be_bytes(), body].concat())
    }

    /// An attribute that is a table, unless it would have no rows.
    pub fn table_attribute(&mut self, name: &str, rows: &[Vec<u8>]) -> Result<Option<Vec<u8>>> {
        (!rows.is_empty()).then(|| self.attribute(name, &table(rows)?)).transpose()
    }

    pub fn read_attribute(&mut self, words: &mut Words) -> Result<Vec<u8>> {
        let name = words.word("an attribute's name")?;
        let body = self.read_bytes(words)?;
        self.attribute(&name, &body)
    }

    pub fn read_bytes(&mut self, words: &mut Words) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while !words.at_line_end() {
            if words.eat("{") {
                bytes.extend(self.read_constant(words, None)?.to_be_bytes());
                words.expect("}")?;
                continue;
            }
            let word = words.word("hex digits")?;
            for at in (0..word.len()).step_by(2) {
                let byte = word.get(at..at + 2).and_then(|pair| u8::from_str_radix(pair, 16).ok());
                bytes.push(byte.ok_or_else(|| format!("`{word}` is not pairs of hex digits"))?);
            }
        }
        Ok(bytes)
    }

    pub fn read_text(&mut self, words: &mut Words) -> Result<u16> {
        words.raw_index().map_or_else(|| self.utf8(&words.word("a name")?), Ok)
    }

    pub fn read_class(&mut self, words: &mut Words) -> Result<u16> {
        words.raw_index().map_or_else(|| self.class(&words.word("a class")?), Ok)
    }

    /// The classes on the rest of the line, as the rows of a table.
    pub fn read_classes(&mut self, words: &mut Words) -> Result<Vec<Vec<u8>>> {
        let mut rows = Vec::new();
        while !words.at_line_end() {
            rows.push(shorts(&[self.read_class(words)?]));
        }
        Ok(rows)
    }

    /// A member reference and its descriptor, which is empty for a raw index.
    pub fn read_member(&mut self, words: &mut Words, kind: MemberKind) -> Result<(u16, String)> {
        let kind = if words.eat("interface") { MemberKind::InterfaceMethod } else { kind };
        if let Some(index) = words.raw_index() {
            return Ok((index, String::new()));
        }
        let (class, name, descriptor) = if words.peek().is_none() {
            (words.word("a member")?, words.word("a name")?, words.word("a descriptor")?)
        } else {
            let (path, descriptor) = words.name_and_descriptor()?;
            let parts = path.rsplit_once(['.', '/']);
            let (class, name) = parts.ok_or(format!("expected `Class/{path}`"))?;
            (class.into(), name.into(), descriptor)
        };
        let class = self.class(&class)?;
        Ok((self.member(kind, class, &name, &descriptor)?, descriptor))
    }

    fn read_handle(&mut self, words: &mut Words) -> Result<u16> {
        if let Some(index) = words.raw_index() {
            return Ok(index);
        }
        let word = words.word("a kind of method handle")?;
        let kind = (1..=9)
            .filter_map(HandleKind::from_byte)
            .find(|kind| format!("{kind:?}").eq_ignore_ascii_case(&word))
            .ok_or(format!("`{word}` is not a kind of method handle"))?;
        let [high, low] = self.read_member(words, kind.member_kind())?.0.to_be_bytes();
        self.add(tag::METHOD_HANDLE, &[kind as u8, high, low])
    }

    /// A dynamic constant or call site, with its row of `BootstrapMethods`.
    pub fn read_dynamic(&mut self, words: &mut Words, tag: u8) -> Result<u16> {
        if let Some(index) = words.raw_index() {
            return Ok(index);
        }
        let (name, descriptor) = words.name_and_descriptor()?;
        words.expect("{")?;
        words.next_line();
        let (method, mut arguments) = (self.read_handle(words)?, Vec::new());
        while words.next_line() && words.peek() != Some("}") {
            arguments.push(shorts(&[self.read_constant(words, None)?]));
        }
        words.expect("}")?;
        let row = [shorts(&[method]), table(&arguments)?].concat();
        let bootstrap = *self.bootstrap_indexes.entry(row).or_insert_with_key(|row| {
            self.bootstrap_methods.push(row.clone());
            (self.bootstrap_methods.len() - 1) as u16
        });
        let body = shorts(&[bootstrap, self.name_and_type(&name, &descriptor)?]);
        self.add(tag, &body)
    }

    /// Any constant. `letter` is the descriptor that a number with no suffix should have.
    pub fn read_constant(&mut self, words: &mut Words, letter: Option<char>) -> Result<u16> {
        if self.depth == MAX_DEPTH {
            return Err("constants are nested too deeply".into());
        }
        if let Some(index) = words.raw_index() {
            return Ok(index);
        }
        let quoted = words.peek().is_none();
        let word = words.word("a constant")?;
        self.depth += 1;
        let index = match word.as_str() {
            _ if quoted => self.wrap(tag::STRING, &word),
            "utf8" => self.read_text(words),
            "class" => self.read_class(words),
            "methodtype" => self.wrap(tag::METHOD_TYPE, &words.word("a descriptor")?),
            "module" => self.wrap(tag::MODULE, &words.word("a name")?),
            "package" => self.wrap(tag::PACKAGE, &words.word("a name")?),
            "methodhandle" => self.read_handle(words),
            "dynamic" => self.read_dynamic(words, tag::DYNAMIC),
            "field" => Ok(self.read_member(words, MemberKind::Field)?.0),
            "method" => Ok(self.read_member(words, MemberKind::Method)?.0),
            "nameandtype" => {
                let (name, descriptor) = words.name_and_descriptor()?;
                self.name_and_type(&name, &descriptor)
            }
            "raw" => match self.read_bytes(words)?.split_first() {
                Some((&tag, body)) => self.add(tag, body),
                None => Err("expected hex digits".into()),
            },
            _ => {
                let (tag, body) =
                    number(&word, letter).ok_or(format!("`{word}` is not a constant"))?;
                self.add(tag, &body)
            }
        };
        self.depth -= 1;
        index
    }
}

/// The tag and the bytes of a numeric literal.
fn number(word: &str, letter: Option<char>) -> Option<(u8, Vec<u8>)> {
    let two_slots = matches!(letter, Some('J' | 'D'));
    let whole = integer(word).filter(|_| !matches!(letter, Some('F' | 'D')));
    let long = word.strip_suffix(['L', 'l']).and_then(integer).or(whole.filter(|_| two_slots));
    Some(if let Some(long) = long {
        (tag::LONG, long.to_be_bytes().into())
    } else if let Some(whole) = whole {
        // Hexadecimal gives the bits, as it does in Java.
        let bits = u32::try_from(whole).ok().filter(|_| word.starts_with("0x"));
        (tag::INTEGER, bits.or(i32::try_from(whole).ok().map(|it| it as u32))?.to_be_bytes().into())
    } else if word.ends_with(['d', 'D']) || (two_slots && !word.ends_with(['f', 'F'])) {
        (tag::DOUBLE, word.trim_end_matches(['d', 'D']).parse::<f64>().ok()?.to_be_bytes().into())
    } else {
        (tag::FLOAT, word.trim_end_matches(['f', 'F']).parse::<f32>().ok()?.to_be_bytes().into())
    })
}
