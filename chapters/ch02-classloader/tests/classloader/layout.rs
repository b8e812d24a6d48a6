//! Fields go where HotSpot puts them.

use std::fmt::Write;

use ch02_classloader::{LoadedClass, Member};
use jdk_samples::{compile, jdk};
use pretty_assertions::assert_eq;

use crate::support::{java, lab_on};

const CLASSES: usize = 200;

/// Random classes in random hierarchies, and a program that prints their fields' offsets.
fn program(types: &[&str]) -> String {
    let mut rng = fastrand::Rng::with_seed(12);
    let mut text = format!(
        "public class Offsets {{ public static void main(String[] args) throws Exception {{
            var door = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\");
            door.setAccessible(true);
            var unsafe = (sun.misc.Unsafe) door.get(null);
            for (int i = 0; i < {CLASSES}; i++)
                for (var field : Class.forName(\"C\" + i).getDeclaredFields())
                    System.out.println(i + field.getName() + \" \" + unsafe.objectFieldOffset(field));
        }} }}\n"
    );
    for i in 0..CLASSES {
        let parent =
            if i % 5 == 0 { "Object".into() } else { format!("C{}", rng.usize(i - i % 5..i)) };
        let fields: String = (0..rng.usize(..6))
            .map(|n| format!("{} f{n}; ", types[rng.usize(..types.len())]))
            .collect();
        writeln!(text, "class C{i} extends {parent} {{ {fields}}}").unwrap();
    }
    text
}

#[test]
fn offsets_are_those_of_hotspot() {
    // JDK 25 may put references first, next to the superclass's. We keep the order of 17 and 21.
    let types = ["boolean", "byte", "char", "short", "int", "float", "long", "double", "Object"];
    let classes = compile(&program(&types[..if jdk().feature() < 25 { 9 } else { 8 }]));
    let (mut lab, app) = lab_on(&classes);
    let mut ours = Vec::new();
    for i in 0..CLASSES {
        let class = lab.load(app, &format!("C{i}")).unwrap();
        ours.extend(class.fields().map(|f| format!("{i}{} {}", f.name(), f.offset().unwrap())));
    }
    assert_eq!(ours, java(&classes, &["Offsets"]));
}

#[test]
fn references_are_listed_for_the_collector_and_statics_take_no_room() {
    let classes =
        compile("class A { Object a; static long s; long n; } class B extends A { int[] b; }");
    let (mut lab, app) = lab_on(&classes);
    let b = lab.load(app, "B").unwrap();
    assert_eq!((b.layout().references(), b.layout().size()), (&[12, 24][..], 32));
    assert_eq!(b.superclass().unwrap().declared_field("s", "J").unwrap().offset(), None);
}
