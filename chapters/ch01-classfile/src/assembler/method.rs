//! Assembling a method: its directives, and the tables that surround its instructions.

use super::code::{Bytecode, Place, parameter_slots};
use super::constants::Pool;
use super::words::Words;
use super::{Member, Result, shorts, table};
use crate::{Access, MemberKind, Opcode};

const DEFAULT_MAX_STACK: u16 = 16;

/// The verification types that are one word, in the order of their tags.
const SIMPLE_TYPES: [&str; 7] =
    ["top", "int", "float", "double", "long", "null", "uninitializedThis"];

/// Part of a table's row, which may have to wait for a label.
enum Cell {
    Byte(u8),
    Short(u16),
    Offset(Place),
    /// The distance from the row's last `Offset`.
    Length(Place),
}

#[derive(Default)]
struct Body {
    code: Bytecode,
    max_stack: Option<u16>,
    max_locals: Option<u16>,
    handlers: Vec<Vec<Cell>>,
    lines: Vec<Vec<Cell>>,
    variables: Vec<Vec<Cell>>,
    frames: Vec<Vec<Cell>>,
    last_frame: Option<u16>,
    attributes: Vec<Vec<u8>>,
}

/// Reads from just after `.method` to `.end method`.
pub(super) fn read(words: &mut Words, pool: &mut Pool) -> Result<Member> {
    let (first_line, access) = (words.line(), words.flags()?.0);
    let (name, descriptor) = words.name_and_descriptor()?;
    let header = [access.bits(), pool.utf8(&name)?, pool.utf8(&descriptor)?];
    words.end_line()?;
    let (mut body, mut attributes) = (Body::default(), Vec::new());
    body.code.locals = parameter_slots(&descriptor) + usize::from(!access.contains(Access::STATIC));
    loop {
        if !words.next_line() || words.peek() == Some(".method") {
            words.blame(first_line);
            return Err(format!("the method `{name}` has no `.end method`"));
        }
        let word = words.word("an instruction")?;
        if let Some(label) = word.strip_suffix(':') {
            body.code.label(label)?;
            continue;
        }
        match word.as_str() {
            ".end" => break words.expect("method")?,
            ".throws" => {
                let classes = table(&pool.read_classes(words)?)?;
                attributes.push(pool.attribute("Exceptions", &classes)?);
            }
            ".attribute" => attributes.push(pool.read_attribute(words)?),
            _ => body.statement(&word, words, pool)?,
        }
        words.end_line()?;
    }
    if !body.code.bytes.is_empty() || body.max_stack.or(body.max_locals).is_some() {
        attributes.insert(0, body.finish(words, pool)?);
    }
    Ok(Member { header, attributes })
}

/// The constructor that javac gives a class that declares none.
pub(super) fn constructor(parent: u16, pool: &mut Pool) -> Result<Member> {
    let [high, low] = pool.member(MemberKind::Method, parent, "<init>", "()V")?.to_be_bytes();
    let code = [Opcode::Aload0 as u8, Opcode::Invokespecial as u8, high, low, Opcode::Return as u8];
    let body = [shorts(&[1, 1, 0, code.len() as u16]), code.into(), shorts(&[0, 0])].concat();
    let header = [Access::PUBLIC.bits(), pool.utf8("<init>")?, pool.utf8("()V")?];
    Ok(Member { header, attributes: vec![pool.attribute("Code", &body)?] })
}

fn place_after(keyword: &str, words: &mut Words) -> Result<Place> {
    words.expect(keyword)?;
    Place::read(words)
}

impl Body {
    fn statement(&mut self, word: &str, words: &mut Words, pool: &mut Pool) -> Result<()> {
        use Cell::*;
        let pc = self.code.bytes.len() as u16;
        match word {
            ".limit" if words.eat("stack") => self.max_stack = Some(words.number()?),
            ".limit" if words.eat("locals") => self.max_locals = Some(words.number()?),
            ".limit" => return Err("expected `stack` or `locals`".into()),
            ".catch" => {
                let class = if words.eat("all") { 0 } else { pool.read_class(words)? };
                let places = ["from", "to", "using"].map(|it| place_after(it, words).map(Offset));
                let row = places.into_iter().chain([Ok(Short(class))]);
                self.handlers.push(row.collect::<Result<_>>()?);
            }
            ".line" => self.lines.push(vec![Short(pc), Short(words.number()?)]),
            ".var" => {
                let slot = Short(words.number()?);
                let (name, of) = (Short(pool.read_text(words)?), Short(pool.read_text(words)?));
                let (from, to) = (place_after("from", words)?, place_after("to", words)?);
                self.variables.push(vec![Offset(from), Length(to), name, of, slot]);
            }
            ".frame" => {
                let delta = match self.last_frame.replace(pc) {
                    Some(last) if last >= pc => return Err("this place has a frame already".into()),
                    last => last.map_or(pc, |last| pc - last - 1),
                };
                let mut row = vec![Byte(255), Short(delta)];
                row.extend(frame_types("locals", words, pool)?);
                row.extend(frame_types("stack", words, pool)?);
                self.frames.push(row);
            }
            ".bytes" => self.code.bytes.extend(pool.read_bytes(words)?),
            ".codeattribute" => self.attributes.push(pool.read_attribute(words)?),
            _ => self.code.instruction(word, words, pool)?,
        }
        Ok(())
    }

    fn rows(&self, rows: &[Vec<Cell>], words: &mut Words) -> Result<Vec<Vec<u8>>> {
        let encode = |row: &Vec<Cell>| {
            let (mut bytes, mut start) = (Vec::new(), 0);
            for cell in row {
                match cell {
                    Cell::Byte(byte) => bytes.push(*byte),
                    Cell::Short(short) => bytes.extend(short.to_be_bytes()),
                    Cell::Offset(place) => {
                        start = self.code.resolve(place, words)? as u16;
                        bytes.extend(start.to_be_bytes());
                    }
                    Cell::Length(place) => {
                        let end = self.code.resolve(place, words)? as u16;
                        bytes.extend(end.wrapping_sub(start).to_be_bytes());
                    }
                }
            }
            Ok(bytes)
        };
        rows.iter().map(encode).collect()
    }

    /// The finished `Code` attribute.
    fn finish(mut self, words: &mut Words, pool: &mut Pool) -> Result<Vec<u8>> {
        self.code.fill_gaps(words)?;
        let mut attributes = Vec::new();
        for (name, rows) in [
            ("LineNumberTable", &self.lines),
            ("LocalVariableTable", &self.variables),
            ("StackMapTable", &self.frames),
        ] {
            attributes.extend(pool.table_attribute(name, &self.rows(rows, words)?)?);
        }
        attributes.append(&mut self.attributes);
        let max_locals = self.max_locals.unwrap_or(self.code.locals.try_into().unwrap_or(u16::MAX));
        let parts = [
            &shorts(&[self.max_stack.unwrap_or(DEFAULT_MAX_STACK), max_locals])[..],
            &(self.code.bytes.len() as u32).to_be_bytes(),
            &self.code.bytes,
            &table(&self.rows(&self.handlers, words)?)?,
            &table(&attributes)?,
        ];
        pool.attribute("Code", &parts.concat())
    }
}

/// One half of a full frame: a count, then the types after `keyword`.
fn frame_types(keyword: &str, words: &mut Words, pool: &mut Pool) -> Result<Vec<Cell>> {
    let (mut cells, mut count) = (Vec::new(), 0u16);
    let present = words.eat(keyword);
    while present && !words.at_line_end() && words.peek() != Some("stack") {
        if let Some(tag) = SIMPLE_TYPES.iter().position(|name| words.eat(name)) {
            cells.push(Cell::Byte(tag as u8));
        } else if words.eat("uninitialized") {
            cells.extend([Cell::Byte(8), Cell::Offset(Place::read(words)?)]);
        } else {
            cells.extend([Cell::Byte(7), Cell::Short(pool.read_class(words)?)]);
        }
        count = count.checked_add(1).ok_or("a frame has too many types")?;
    }
    cells.insert(0, Cell::Short(count));
    Ok(cells)
}
