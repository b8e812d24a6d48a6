//! Classes in Metaspace: subtype checks, mirrors and the run-time pool.

use ch01_classfile::assemble;
use ch03_runtime::class::{Definition, Resolved};
use ch03_runtime::prelude::*;
use ch03_runtime::{flag, metaspace};
use pretty_assertions::assert_eq;

use crate::{failure, on_vm};

fn define(t: &mut Thread, text: &str) -> Result<ClassRef> {
    t.define_class(Definition::new(t.vm.boot_loader, None, &assemble(text).unwrap(), "a test"))
}

/// The rules of JVMS 6.5, `checkcast`, with no display and nothing remembered.
fn plainly_subtype(class: ClassRef, other: ClassRef) -> bool {
    match (class.component, other.component) {
        _ if class == other => true,
        (Some(ours), Some(theirs)) => plainly_subtype(ours, theirs),
        _ => class
            .superclass
            .into_iter()
            .chain(class.interfaces())
            .any(|parent| plainly_subtype(parent, other)),
    }
}

#[test]
fn subtype_checks_agree_with_the_specification() {
    on_vm(|t| {
        let mut random = fastrand::Rng::with_seed(3);
        let names = t.vm.image.classes().filter(|it| it.name.starts_with("java/util/"));
        let names: Vec<_> = names.filter(|it| it.module == "java.base").map(|it| it.name).collect();
        for _ in 0..150 {
            t.boot_class(random.choice(&names).unwrap())?;
        }
        // A lineage that is deeper than the display, with a branch at each level.
        define(t, ".class Deep0\n.implements java/lang/Runnable")?;
        for depth in 1..12 {
            for name in ["Deep", "Branch"] {
                define(t, &format!(".class {name}{depth}\n.super Deep{}", depth - 1))?;
            }
        }
        let mut classes = t.vm.classes();
        classes.retain(|class| class.basic_type() != BasicType::Void);
        for _ in 0..300 {
            classes.push(t.array_class(*random.choice(&classes).unwrap())?);
        }
        let mut related = 0;
        for &class in &classes {
            for &other in &classes {
                let expected = plainly_subtype(class, other);
                assert_eq!(class.is_subtype_of(other), expected, "{class} under {other}");
                assert!(expected || !class.is_surely_subtype_of(other), "{class} under {other}");
                related += usize::from(expected && class != other);
            }
        }
        assert!(related > classes.len());
        Ok(())
    });
}

#[test]
fn a_mirror_holds_its_classs_statics() {
    on_vm(|t| {
        let few = define(t, ".class Few")?;
        let many = define(t, ".class Many\n.field static n J\n.field static o Ljava/lang/Object;")?;
        let (small, large, text) = (t.mirror(few)?, t.mirror(many)?, t.new_string("kept")?);
        assert_eq!(t.object(large).size(), t.object(small).size() + 16);
        assert_eq!((t.mirrored(large), t.mirror(many)?), (many, large));

        let field = many.declared_field("o", "Ljava/lang/Object;").unwrap();
        t.object(large).set_field(field, text);
        let mut found = Vec::new();
        // SAFETY: nothing moves on this heap.
        unsafe { t.object(large).oop().for_each_slot(|slot| found.extend(slot.load())) };
        assert_eq!(found, [t.object(text).oop()]);
        Ok(())
    });
}

#[test]
fn the_first_resolution_wins() {
    on_vm(|t| {
        let (first, second) = (define(t, ".class First")?, define(t, ".class Second")?);
        for offered in [first, second] {
            let kept = first.pool.publish(99_u16, Resolved::Class(offered));
            assert!(matches!(kept, Resolved::Class(class) if class == first));
        }
        Ok(())
    });
}

#[test]
fn metaspace_runs_out() {
    on_vm(|t| {
        flag::MAX_METASPACE_SIZE.set(metaspace::used() + (256 << 10));
        let result = (0..10_000).try_for_each(|n| define(t, &format!(".class C{n}")).map(drop));
        assert_eq!(failure(t, result), "java.lang.OutOfMemoryError: Metaspace");
        Ok(())
    });
}
