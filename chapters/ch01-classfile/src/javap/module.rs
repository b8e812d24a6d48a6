//! A `module-info.class`: as Java directives, or under `-v` as the tables that it stores.

use super::Printer;
use super::declarations::{FlagNames, acc_names, flag_names, keywords};
use crate::attribute::{Export, Module};
use crate::error::Result;
use crate::{Access, Attribute, Decode, Table};

const MODULE_FLAGS: FlagNames = "- - - - - open - - - - - - synthetic - - mandated";
const REQUIRES_FLAGS: FlagNames =
    "- - - - - transitive static_phase - - - - - synthetic - - mandated";
const EXPORTS_FLAGS: FlagNames = "- - - - - - - - - - - - synthetic - - mandated";
const RESOLUTION_FLAGS: FlagNames =
    "DO_NOT_RESOLVE_BY_DEFAULT WARN_DEPRECATED WARN_DEPRECATED_FOR_REMOVAL WARN_INCUBATING";

impl<'p> Printer<'p> {
    pub(super) fn module(&self) -> Result<Option<Module<'p>>> {
        let is_module = self.class.access.contains(Access::MODULE);
        if is_module { self.class.attributes.module(self.pool) } else { Ok(None) }
    }

    pub(super) fn module_declaration(&self, module: Module) -> Result<String> {
        let open = keywords(Access::from_bits_retain(module.flags), "- - - - - open");
        let mut text = format!("{open}module {}", self.java_name(module.name_index)?);
        if module.version_index != 0 {
            text += &format!("@{}", self.pool.utf8(module.version_index)?);
        }
        Ok(text)
    }

    pub(super) fn module_directives(&mut self) -> Result<()> {
        let Some(module) = self.module()? else { return Ok(()) };
        for row in module.requires {
            let [transitive, optional] = [(0x20, "transitive "), (0x40, "static ")]
                .map(|(bit, word)| if row.flags & bit != 0 { word } else { "" });
            self.page
                .line(format!("requires {optional}{transitive}{};", self.java_name(row.module)?));
        }
        for (keyword, rows) in [("exports", module.exports), ("opens", module.opens)] {
            for row in rows {
                self.directive(keyword, row.package, "to", row.to)?;
            }
        }
        for service in module.uses {
            self.page.line(format!("uses {};", self.java_name(service)?));
        }
        module
            .provides
            .iter()
            .try_for_each(|it| self.directive("provides ", it.service, "with", it.with))
    }

    fn directive(
        &mut self,
        keyword: &str,
        subject: u16,
        link: &str,
        list: Table<u16>,
    ) -> Result<()> {
        let end = if list.is_empty() { ";".into() } else { format!(" {link}") };
        self.page.line(format!("{keyword} {}{end}", self.java_name(subject)?));
        for (number, name) in (1..).zip(self.java_names(list)?) {
            self.page.line(format!("  {name}{}", if number == list.len() { ';' } else { ',' }));
        }
        Ok(())
    }

    /// Prints the body of one of a module's attributes. False if this is not one.
    pub(super) fn module_attribute(&mut self, name: &str, it: Attribute) -> Result<bool> {
        let pool = self.pool;
        match name {
            "Module" => self.module_tables(it.decode_as(pool)?)?,
            "ModulePackages" => {
                let packages: Table<u16> = it.decode_as(pool)?;
                packages.iter().try_for_each(|package| self.name_line("", package))?;
            }
            // The rest are the JDK's own, and not in the specification.
            "ModuleTarget" => self.index_line("target_platform: ", it.decode_as(pool)?)?,
            "ModuleResolution" => {
                let bits = it.decode_as(pool)?;
                let names: Vec<_> = flag_names(bits, RESOLUTION_FLAGS).collect();
                self.page.noted(format!("{bits:x}"), format!(" {}", names.join(" ")));
            }
            "ModuleHashes" => {
                let mut body = it.body;
                self.index_line("algorithm: ", body.read()?)?;
                let count: u16 = body.read()?;
                self.page.noted(count.to_string(), "hashes");
                for _ in 0..count {
                    self.name_line("", body.read()?)?;
                    let hash: Table<u8> = body.read()?;
                    let digits: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
                    self.page.line(format!("hash_length: {}", hash.len()));
                    self.page.line(format!("hash: [{digits}]"));
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn module_tables(&mut self, module: Module) -> Result<()> {
        self.flagged(module.name_index, module.flags, MODULE_FLAGS, "")?;
        self.index_line("", module.version_index)?;
        self.counted("requires", module.requires, |this, row| {
            this.flagged(row.module, row.flags, REQUIRES_FLAGS, "")?;
            this.index_line("", row.version_index)
        })?;
        self.counted("exports", module.exports, Self::export)?;
        self.counted("opens", module.opens, Self::export)?;
        self.counted("uses", module.uses, |this, service| this.index_line("", service))?;
        self.counted("provides", module.provides, |this, row| {
            let note = format!("{} with ... {}", this.value(row.service)?, row.with.len());
            this.page.noted(format!("#{}", row.service), note);
            this.continuation("with", row.with)
        })
    }

    fn counted<'t, T: Decode<'t>>(
        &mut self,
        name: &str,
        rows: Table<'t, T>,
        print: impl Fn(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.page.noted(rows.len().to_string(), name);
        self.indented(|this| rows.iter().try_for_each(|row| print(this, row)))
    }

    fn flagged(&mut self, index: u16, flags: u16, names: FlagNames, end: &str) -> Result<()> {
        let words = [vec![self.value(index)?], acc_names(flags, names)].concat();
        self.page.noted(format!("#{index},{flags:x}"), words.join(" ") + end);
        Ok(())
    }

    fn export(&mut self, row: Export) -> Result<()> {
        let end =
            if row.to.is_empty() { String::new() } else { format!(" to ... {}", row.to.len()) };
        self.flagged(row.package, row.flags, EXPORTS_FLAGS, &end)?;
        self.continuation("to", row.to)
    }

    fn continuation(&mut self, link: &str, list: Table<u16>) -> Result<()> {
        self.indented(|this| {
            for index in list {
                this.page.noted(format!("#{index}"), format!("... {link} {}", this.value(index)?));
            }
            Ok(())
        })
    }
}
