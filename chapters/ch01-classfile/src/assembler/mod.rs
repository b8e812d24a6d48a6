//! An assembler: text in, class file out. It exists to write the classes that javac will not.
//!
//! It writes what it is told and never asks whether that is legal, so a test can break any one
//! rule on purpose.
//!
//! ```
//! let bytes = ch01_classfile::assemble(r#"
//!     .class public Countdown
//!     .method public static main([Ljava/lang/String;)V
//!         iconst_3
//!         istore_1
//!     again:
//!         getstatic java/lang/System/out Ljava/io/PrintStream;
//!         iload_1
//!         invokevirtual java/io/PrintStream/println(I)V
//!         iinc 1 -1
//!         iload_1
//!         ifgt again      ; a comment
//!         return
//!     .end method
//! "#)?;
//! assert_eq!(ch01_classfile::ClassFile::parse(&bytes)?.name()?, "Countdown");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A line holds one directive or instruction. A word that starts with `;` or `//` opens a comment.
//! Any word may be quoted, with Java's escapes. `FLAGS` are words such as `public static`, or
//! numbers such as `0x1000`.
//!
//! # The class
//!
//! | Directive | Meaning |
//! |-|-|
//! | `.class FLAGS NAME` | Sets `ACC_SUPER` too, unless `FLAGS` has `interface` or a number |
//! | `.interface FLAGS NAME` | The same, with `interface abstract` |
//! | `.version MAJOR [MINOR]` | The default is 49, the last that never has stack maps |
//! | `.super CLASS` | The default is `java/lang/Object`; `#0` means none |
//! | `.implements CLASS...` | |
//! | `.field FLAGS NAME TYPE [= CONSTANT]` | |
//! | `.method FLAGS NAME(TYPES)TYPE` ... `.end method` | Has `Code` if it has instructions or limits |
//! | `.constructor` | A public `<init>()V` that calls the superclass's |
//! | `.source FILE` | |
//! | `.nesthost CLASS`, `.nestmembers CLASS...`, `.permits CLASS...` | |
//! | `.inner FLAGS CLASS OUTER NAME` | A row of `InnerClasses`; `#0` for a missing part |
//! | `.const CONSTANT` | Adds to the pool, which is numbered in order of first mention |
//! | `.attribute NAME BYTES` | Any attribute of the class, or of the open method |
//! | `.fieldattribute NAME BYTES` | Any attribute of the last field |
//!
//! `BYTES` are words of hex digits, and `{ CONSTANT }` for a two-byte pool index.
//!
//! # A method
//!
//! | Directive | Meaning |
//! |-|-|
//! | `.limit stack N` | The default is 16 |
//! | `.limit locals N` | The default covers the parameters and every slot used |
//! | `NAME:` | A label. Wherever one is used, so may `NAME+1` or a plain offset be |
//! | `.catch CLASS from LABEL to LABEL using LABEL` | `all` catches everything |
//! | `.throws CLASS...` | |
//! | `.line N` | The source line of the next instruction |
//! | `.var SLOT NAME TYPE from LABEL to LABEL` | A row of `LocalVariableTable` |
//! | `.frame [locals TYPE...] [stack TYPE...]` | The stack map at the next instruction |
//! | `.bytes BYTES` | Raw bytecode |
//! | `.codeattribute NAME BYTES` | Any attribute of the `Code` |
//!
//! A frame's types are `top`, `int`, `float`, `long`, `double`, `null`, `uninitializedThis`,
//! `uninitialized LABEL` or a class. A long or double is written once.
//!
//! # Operands
//!
//! ```text
//! iload 300                          ; `wide` is added when needed, or may be written
//! getfield Point/x I                 ; or Point.x:I, or "Point" "x" "I"
//! invokestatic Math/abs(I)I          ; or Math.abs:(I)I
//! invokestatic interface List/of()Ljava/util/List;
//! invokeinterface List/size()I       ; a count may follow
//! invokedynamic run()V { invokestatic Boot/strap(...)... CONSTANT... }
//! new Point
//! newarray int
//! multianewarray [[I 2
//! tableswitch 1 one two default other          ; switches may span lines
//! lookupswitch 10: ten 99: many default: other
//! ldc CONSTANT                       ; becomes ldc_w when needed
//! ```
//!
//! # Constants
//!
//! ```text
//! 42  0xff  42L  1.5f  1.5d  NaNf  -Infinityd  "text"
//! class NAME    methodtype (I)V    methodhandle getstatic Point/origin LPoint;
//! dynamic NAME TYPE { invokestatic Boot/strap(...)... CONSTANT... }
//! utf8 TEXT     nameandtype NAME TYPE     field MEMBER     method [interface] MEMBER
//! module NAME   package NAME              raw HEX...
//! #7            ; a pool index as it stands, allowed for any class, member or text too
//! ```
//!
//! A number with no suffix takes one slot, except after `ldc2_w` or in a `J` or `D` field. A
//! handle's kind is the instruction's name, or `newinvokespecial`.

mod code;
mod constants;
mod method;
mod words;

use std::fmt;

use crate::{Access, MAGIC, Version};
use constants::Pool;
use words::Words;

/// A mistake in assembly text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssemblyError {
    /// The line that it is on, counting from one.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for AssemblyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for AssemblyError {}

/// Inside the assembler an error is only its message: [`Words`] knows the line.
type Result<T, E = String> = std::result::Result<T, E>;

/// Assembles one class. The [module's documentation](self) gives the syntax.
pub fn assemble(text: &str) -> Result<Vec<u8>, AssemblyError> {
    let mut words = Words::split(text)?;
    let mut class = Class::default();
    let bytes = class.read(&mut words).and_then(|()| class.finish());
    bytes.map_err(|message| AssemblyError { line: words.line(), message })
}

/// Two-byte numbers as a class file holds them.
fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

/// Rows behind their count.
fn table(rows: &[Vec<u8>]) -> Result<Vec<u8>> {
    let count = u16::try_from(rows.len()).map_err(|_| "a table has more than 65535 rows")?;
    Ok([shorts(&[count]), rows.concat()].concat())
}

/// A field or a method, whose attributes are still arriving.
struct Member {
    header: [u16; 3],
    attributes: Vec<Vec<u8>>,
}

impl Member {
    fn bytes(&self) -> Result<Vec<u8>> {
        Ok([shorts(&self.header), table(&self.attributes)?].concat())
    }
}

#[derive(Default)]
struct Class {
    version: Option<Version>,
    pool: Pool,
    access: Access,
    this_class: Option<u16>,
    super_class: Option<u16>,
    interfaces: Vec<Vec<u8>>,
    fields: Vec<Member>,
    methods: Vec<Member>,
    inner_classes: Vec<Vec<u8>>,
    attributes: Vec<Vec<u8>>,
}

impl Class {
    fn read(&mut self, words: &mut Words) -> Result<()> {
        while words.next_line() {
            self.directive(words)?;
            words.end_line()?;
        }
        Ok(())
    }

    fn directive(&mut self, words: &mut Words) -> Result<()> {
        let pool = &mut self.pool;
        match words.word("a directive")?.as_str() {
            ".class" | ".interface" if self.this_class.is_some() => {
                return Err("a file holds only one class".into());
            }
            directive @ (".class" | ".interface") => {
                let (access, exact) = words.flags()?;
                self.access = match directive {
                    ".interface" => access | Access::INTERFACE | Access::ABSTRACT,
                    _ if exact || access.contains(Access::INTERFACE) => access,
                    _ => access | Access::SUPER,
                };
                self.this_class = Some(pool.read_class(words)?);
            }
            ".version" => {
                let major = words.number()?;
                let minor = if words.at_line_end() { 0 } else { words.number()? };
                self.version = Some(Version { major, minor });
            }
            ".super" => self.super_class = Some(pool.read_class(words)?),
            ".implements" => self.interfaces.extend(pool.read_classes(words)?),
            ".field" => self.field(words)?,
            ".method" => self.methods.push(method::read(words, pool)?),
            ".constructor" => {
                let parent = self.super_class()?;
                self.methods.push(method::constructor(parent, &mut self.pool)?);
            }
            ".source" => {
                let body = shorts(&[pool.read_text(words)?]);
                self.attributes.push(pool.attribute("SourceFile", &body)?);
            }
            ".nesthost" => {
                let body = shorts(&[pool.read_class(words)?]);
                self.attributes.push(pool.attribute("NestHost", &body)?);
            }
            directive @ (".nestmembers" | ".permits") => {
                let name =
                    if directive == ".permits" { "PermittedSubclasses" } else { "NestMembers" };
                let body = table(&pool.read_classes(words)?)?;
                self.attributes.push(pool.attribute(name, &body)?);
            }
            ".inner" => {
                let flags = words.flags()?.0.bits();
                let (inner, outer) = (pool.read_class(words)?, pool.read_class(words)?);
                self.inner_classes.push(shorts(&[inner, outer, pool.read_text(words)?, flags]));
            }
            ".const" => _ = pool.read_constant(words, None)?,
            ".attribute" => self.attributes.push(pool.read_attribute(words)?),
            ".fieldattribute" => {
                let field = self.fields.last_mut().ok_or("there is no field yet")?;
                field.attributes.push(pool.read_attribute(words)?);
            }
            other => return Err(format!("`{other}` is not a directive of a class")),
        }
        Ok(())
    }

    fn field(&mut self, words: &mut Words) -> Result<()> {
        let pool = &mut self.pool;
        let (flags, name) = (words.flags()?.0.bits(), pool.read_text(words)?);
        let letter = words.peek().and_then(|descriptor| descriptor.chars().next());
        let header = [flags, name, pool.read_text(words)?];
        let mut attributes = Vec::new();
        if words.eat("=") {
            let value = pool.read_constant(words, letter)?;
            attributes.push(pool.attribute("ConstantValue", &shorts(&[value]))?);
        }
        self.fields.push(Member { header, attributes });
        Ok(())
    }

    fn super_class(&mut self) -> Result<u16> {
        self.super_class.map_or_else(|| self.pool.class("java/lang/Object"), Ok)
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        let this_class = self.this_class.ok_or("there is no `.class` line")?;
        let super_class = self.super_class()?;
        let version = self.version.unwrap_or(Version { major: 49, minor: 0 });
        let bootstraps = self.pool.bootstrap_methods().to_vec();
        self.attributes.extend(self.pool.table_attribute("InnerClasses", &self.inner_classes)?);
        self.attributes.extend(self.pool.table_attribute("BootstrapMethods", &bootstraps)?);
        let members = |members: &[Member]| {
            table(&members.iter().map(Member::bytes).collect::<Result<Vec<_>>>()?)
        };
        let parts = [
            MAGIC.to_be_bytes().into(),
            shorts(&[version.minor, version.major]),
            self.pool.bytes(),
            shorts(&[self.access.bits(), this_class, super_class]),
            table(&self.interfaces)?,
            members(&self.fields)?,
            members(&self.methods)?,
            table(&self.attributes)?,
        ];
        Ok(parts.concat())
    }
}
