//! A disassembler that prints what the `javap` of JDK 17 prints, character for character. That
//! makes the JDK an oracle for the whole parser.
//!
//! It shows whatever can be decoded, legal or not, and fails only where it cannot go on.

mod annotations;
mod attributes;
pub(crate) mod code;
pub(crate) mod constants;
pub(crate) mod declarations;
mod module;
mod page;
mod signature;

use crate::error::Result;
use crate::{Access, ClassFile, ConstantPool, Member};
use declarations::{CLASS_FLAGS, FIELD_FLAGS, METHOD_FLAGS, flags_line};
use page::Page;
pub use page::printable;

/// What to show. The default is the declarations of all but the private members.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `-p`: private members too.
    pub private: bool,
    /// `-c`: the instructions.
    pub code: bool,
    /// `-l`: line numbers and local variables.
    pub lines: bool,
    /// `-s`: descriptors.
    pub descriptors: bool,
    /// `-v`: the constant pool and every attribute.
    pub verbose: bool,
}

/// Disassembles a class. Under `-v`, the JDK's tool first prints three lines about the file
/// itself (path, date and checksum), which are not part of this.
pub fn javap(class: &ClassFile, options: Options) -> Result<String> {
    let mut printer = Printer { class, pool: &class.pool, options, page: Page::default() };
    printer.class()?;
    Ok(printer.page.finish())
}

struct Printer<'p> {
    class: &'p ClassFile<'p>,
    pool: &'p ConstantPool<'p>,
    options: Options,
    page: Page,
}

impl Printer<'_> {
    /// Prints a heading, and whatever `body` prints one step further in.
    fn section(&mut self, heading: &str, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.page.line(heading);
        self.indented(body)
    }

    fn indented(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.page.depth += 1;
        body(self)?;
        self.page.depth -= 1;
        Ok(())
    }

    fn shows(&self, access: Access) -> bool {
        self.options.private || !access.contains(Access::PRIVATE)
    }

    fn class(&mut self) -> Result<()> {
        let (class, verbose) = (self.class, self.options.verbose);
        if let Some(file) = class.attributes.source_file(self.pool)? {
            self.page.line(format!("{}Compiled from \"{file}\"", if verbose { "  " } else { "" }));
        }
        let declaration = self.class_declaration()?;
        if verbose {
            self.section(&declaration, Self::header)?;
            self.section("Constant pool:", Self::constant_pool)?;
        }
        let opening = if verbose { "{".into() } else { declaration + " {" };
        self.section(&opening, |this| {
            if !verbose {
                this.module_directives()?;
            }
            class.fields.iter().try_for_each(|field| this.member(field, false))?;
            class.methods.iter().try_for_each(|method| this.member(method, true))
        })?;
        self.page.gap = false;
        self.page.line("}");
        if verbose { self.attributes(class.attributes, None) } else { Ok(()) }
    }

    fn header(&mut self) -> Result<()> {
        let class = self.class;
        self.page.line(format!("minor version: {}", class.version.minor));
        self.page.line(format!("major version: {}", class.version.major));
        self.page.line(flags_line(class.access, CLASS_FLAGS));
        self.index_line("this_class: ", class.this_class)?;
        self.index_line("super_class: ", class.super_class)?;
        self.page.line(format!(
            "interfaces: {}, fields: {}, methods: {}, attributes: {}",
            class.interfaces.len(),
            class.fields.len(),
            class.methods.len(),
            class.attributes.len()
        ));
        Ok(())
    }

    /// A label and a pool index, with what the index stands for in the margin.
    fn index_line(&mut self, label: &str, index: u16) -> Result<()> {
        match index {
            0 => self.page.line(format!("{label}#0")),
            _ => self.page.noted(format!("{label}#{index}"), self.value(index)?),
        }
        Ok(())
    }

    fn member(&mut self, member: &Member, is_method: bool) -> Result<()> {
        let Options { code, lines, descriptors, verbose, .. } = self.options;
        if !self.shows(member.access) {
            return Ok(());
        }
        let (declaration, flags) = if is_method {
            (self.method_declaration(member)?, METHOD_FLAGS)
        } else {
            (self.field_declaration(member)?, FIELD_FLAGS)
        };
        self.section(&declaration, |this| {
            if descriptors || verbose {
                this.page.line(format!("descriptor: {}", member.descriptor(this.pool)?));
            }
            if verbose {
                this.page.line(flags_line(member.access, flags));
                return this.attributes(member.attributes, is_method.then_some(member));
            }
            member.code(this.pool)?.map_or(Ok(()), |body| this.brief_code(body))
        })?;
        if is_method {
            self.page.gap = code || lines || descriptors || verbose;
        } else if code || lines || verbose {
            self.page.line("");
        }
        Ok(())
    }
}
