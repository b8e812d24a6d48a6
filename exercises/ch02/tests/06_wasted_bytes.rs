use super::*;
use ch02_classloader::lab::{Lab, Loader, Source};
use pretty_assertions::assert_eq;

/// The size of `B extends A`, given the descriptors of the fields of each.
fn size_of_b(a: &str, b: &str) -> u32 {
    let class = |header: &str, letters: &str| {
        let fields = letters.char_indices().map(|(i, letter)| format!("\n.field f{i} {letter}"));
        ch01_classfile::assemble(&format!("{header}{}", fields.collect::<String>())).unwrap()
    };
    let mut lab = Lab::new().unwrap();
    let source = Source::of([class(".class A", a), class(".class B \n .super A", b)]).unwrap();
    let app = lab.parent_first("app", Loader::BOOT, source);
    unpacked_size(&lab.load(app, "B").unwrap())
}

#[test]
fn each_field_is_aligned_to_its_size() {
    assert_eq!(size_of_b("", "BJBJB"), 48);
}

#[test]
fn the_superclass_comes_first() {
    assert_eq!((size_of_b("I", "J"), size_of_b("J", "I")), (24, 32));
}

#[test]
fn only_the_whole_object_is_rounded_up() {
    assert_eq!((size_of_b("", ""), size_of_b("B", "B")), (16, 16));
}

#[test]
fn packing_shrinks_some_of_java_util() {
    let mut lab = Lab::new().unwrap();
    let (mut classes, mut smaller) = (0, 0);
    for found in lab.image().classes().filter(|class| class.name.starts_with("java/util/")) {
        let class = lab.load(Loader::BOOT, &found.name).unwrap();
        classes += 1;
        smaller += usize::from(class.layout().size() < unpacked_size(&class));
    }
    assert!(0 < smaller && smaller < classes / 10, "{smaller} of {classes} are smaller");
}
