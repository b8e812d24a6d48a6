use super::*;
use pretty_assertions::assert_eq;

fn weight(bytes: &[u8]) -> usize {
    debug_weight(&ClassFile::parse(bytes).unwrap()).unwrap()
}

#[test]
fn hello_spends_36_bytes() {
    let hello = std::fs::read(jdk_samples::root().join("jdk-samples/ch01/Hello.class")).unwrap();
    assert_eq!(weight(&hello), 36);
}

#[test]
fn it_is_what_javac_saves_after_the_pool() {
    let source =
        "abstract class A { abstract void g(); <T> T f(T t) { return t == null ? t : f(t); } }";
    let compiled =
        |flag| jdk_samples::compile_files(&[("A.java", source)], &[flag]).unwrap().bytes("A");
    let after_pool =
        |bytes: &[u8]| bytes.len() - ClassFile::parse(bytes).unwrap().interfaces.offset();
    let (with, without) = (compiled("-g"), compiled("-g:none"));
    assert_eq!(weight(&without), 0);
    assert_eq!(weight(&with), after_pool(&with) - after_pool(&without));
}

#[test]
fn java_base_spends_a_noticeable_share() {
    use std::io::Write;
    let classes = exercises_ch01::java_base();
    let debug: usize = classes.iter().map(|bytes| weight(bytes)).sum();
    let percent = 100 * debug / classes.iter().map(Vec::len).sum::<usize>();
    // Unlike `println!`, this is shown even when the test passes.
    writeln!(std::io::stderr(), "java.base: {debug} bytes for debugging, {percent}% of the whole")
        .unwrap();
    assert!((1..50).contains(&percent));
}
