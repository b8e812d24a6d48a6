//! Whether a class checks its `assert` statements. Its static initialiser asks, once.

use ch03_runtime::prelude::*;
use ch04_interpreter::launcher::{Assertions, Directive};

const DIRECTIVES: &str = "java/lang/AssertionStatusDirectives";
static DIRECTIVES_CLASS: KnownClass = KnownClass::new(DIRECTIVES);
static CLASSES: [KnownField<Handle>; 2] =
    [KnownField::new(DIRECTIVES, "classes"), KnownField::new(DIRECTIVES, "classEnabled")];
static PACKAGES: [KnownField<Handle>; 2] =
    [KnownField::new(DIRECTIVES, "packages"), KnownField::new(DIRECTIVES, "packageEnabled")];
static DEFAULT: KnownField<bool> = KnownField::new(DIRECTIVES, "deflt");

/// Replaces chapter 4's answer, which knew nothing of the command line.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native("java/lang/Class", "desiredAssertionStatus0", desired_status)
}

fn desired_status(t: &mut Thread, mirror: Handle) -> Result<bool> {
    let (assertions, class) = (t.vm.extensions.get_or_default::<Assertions>(), t.mirrored(mirror));
    let is_plain = !class.is_primitive() && !class.is_array();
    Ok(is_plain && assertions.are_enabled(&class.to_string(), class.loader.is_boot()))
}

/// Stores a list of directives as the library wants it, in two parallel arrays.
fn store(
    t: &mut Thread,
    to: Handle,
    fields: &[KnownField<Handle>; 2],
    list: &[Directive],
) -> Result<()> {
    let string = t.boot_class("java/lang/String")?;
    let names = t.array_of_objects(string, list, |t, it| t.new_string(&it.name))?;
    let enabled = t.new_array(t.vm.primitive(BasicType::Boolean), list.len() as i32)?;
    for (index, directive) in list.iter().enumerate() {
        t.object(enabled).set_element(index, directive.enabled);
    }
    fields[0].set(t, to, names);
    fields[1].set(t, to, enabled);
    Ok(())
}

exports! {
    /// `Class.desiredAssertionStatus0`.
    fn JVM_DesiredAssertionStatus(t, _class: Handle, mirror: Handle) -> bool {
        desired_status(t, mirror)
    }

    /// The command line's settings, for a class loader that is about to change them.
    fn JVM_AssertionStatusDirectives(t, _class: Handle) -> Handle {
        let assertions = t.vm.extensions.get_or_default::<Assertions>();
        let class = DIRECTIVES_CLASS.initialized(t)?;
        let directives = t.new_object(class)?;
        store(t, directives, &CLASSES, &assertions.classes)?;
        store(t, directives, &PACKAGES, &assertions.packages)?;
        DEFAULT.set(t, directives, assertions.user);
        Ok(directives)
    }
}
