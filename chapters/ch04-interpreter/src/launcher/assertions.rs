//! `-ea` and its relatives: which classes check their `assert` statements.

/// What the command line says about assertions. The launcher leaves it in the VM's extensions.
#[derive(Clone, Debug, Default)]
pub struct Assertions {
    /// The default for classes that have a class loader (`-ea`).
    pub user: bool,
    /// The default for the bootstrap loader's classes (`-esa`).
    pub system: bool,
    /// The exceptions for single classes, in order.
    pub classes: Vec<Directive>,
    /// The exceptions for packages and all that is below them, in order.
    pub packages: Vec<Directive>,
}

/// One exception to the default.
#[derive(Clone, Debug)]
pub struct Directive {
    /// A class or a package, with dots.
    pub name: String,
    /// Whether its assertions are checked.
    pub enabled: bool,
}

impl Assertions {
    /// Applies an option, or returns false if it is not about assertions.
    pub(super) fn take(&mut self, option: &str) -> bool {
        let (switch, name) = option.split_once(':').unwrap_or((option, ""));
        let enabled = switch.starts_with("-e");
        let directive = |name: &str| Directive { name: name.replace('/', "."), enabled };
        match switch {
            "-esa" | "-dsa" | "-enablesystemassertions" | "-disablesystemassertions" => {
                self.system = enabled;
            }
            "-ea" | "-da" | "-enableassertions" | "-disableassertions" => {
                match name.strip_suffix("...") {
                    Some(package) => self.packages.push(directive(package)),
                    None if name.is_empty() => self.user = enabled,
                    None => self.classes.push(directive(name)),
                }
            }
            _ => return false,
        }
        true
    }

    /// Whether the class with this dotted name checks its assertions. The most specific directive
    /// wins, and of equals the last.
    pub fn are_enabled(&self, class: &str, is_system: bool) -> bool {
        let last = |list: &[Directive], name: &str| {
            list.iter().rev().find(|it| it.name == name).map(|it| it.enabled)
        };
        let packages = class.rmatch_indices('.').map(|(dot, _)| &class[..dot]);
        let mut packages = packages.chain((!class.contains('.')).then_some(""));
        last(&self.classes, class)
            .or_else(|| packages.find_map(|package| last(&self.packages, package)))
            .unwrap_or(if is_system { self.system } else { self.user })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_specific_directive_wins() {
        let mut assertions = Assertions::default();
        for option in ["-ea:a.b.Loud", "-da:a.b...", "-ea:a...", "-ea:..."] {
            assert!(assertions.take(option));
        }
        let classes = ["a.b.Loud", "a.b.c.Quiet", "a.Top", "Plain", "z.Other"];
        let enabled = classes.map(|class| assertions.are_enabled(class, false));
        assert_eq!(enabled, [true, false, true, true, false]);
    }
}
