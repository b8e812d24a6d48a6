use super::*;
use ch01_classfile::{ClassFile, assemble};
use pretty_assertions::assert_eq;

/// How many bad reads a method has, whose one argument is in local 0.
fn faults(body: &str) -> usize {
    let text = format!(".class A, .method static f(I)I, {body}, .end method").replace(", ", "\n");
    let bytes = assemble(&text).unwrap();
    let file = ClassFile::parse(&bytes).unwrap();
    unwritten_reads(file.methods[0].code(&file.pool).unwrap().unwrap().bytecode, 1).len()
}

#[test]
fn a_read_needs_a_write() {
    assert_eq!(faults("iload_1, ireturn"), 1);
    assert_eq!(faults("iload_0, istore_1, iload_1, ireturn"), 0);
}

#[test]
fn a_path_that_skips_the_store_is_found_in_either_order() {
    let read = "read:, nop, iload_1, ireturn";
    let (stores, skips) = ("iconst_0, istore_1, goto read", "goto read");
    assert_eq!(faults(&format!("iload_0, ifeq other, {skips}, other:, {stores}, {read}")), 1);
    assert_eq!(faults(&format!("iload_0, ifeq other, {stores}, other:, {skips}, {read}")), 1);
}

#[test]
fn a_loop_is_not_followed_for_ever() {
    jdk_samples::isolated_within(std::time::Duration::from_secs(30), || {
        assert_eq!(faults("again:, iload_0, istore_1, iload_1, ifne again, iload_1, ireturn"), 0);
    });
}
