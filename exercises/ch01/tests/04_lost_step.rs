use super::*;
use ch01_classfile::ClassFile;
use pretty_assertions::assert_eq;

/// Compares `starts` with the chapter's decoder on each method of a class.
fn agrees_on(bytes: &[u8]) {
    let class = ClassFile::parse(bytes).unwrap();
    for method in &class.methods {
        let Some(code) = method.code(&class.pool).unwrap() else { continue };
        let expected: Vec<_> = code.instructions().map(|it| it.unwrap().0).collect();
        let name = (class.name().unwrap(), method.name(&class.pool).unwrap());
        assert_eq!(starts(code.bytecode), expected, "in {name:?}");
    }
}

fn agrees_on_body(body: &str) {
    let text = format!(".class A\n.method static f(I)V\n{body}\nend: return\n.end method");
    agrees_on(&ch01_classfile::assemble(&text).unwrap());
}

#[test]
fn it_steps_over_a_switch() {
    agrees_on_body("iload_0\ntableswitch 1 end end default end");
}

#[test]
fn it_steps_over_a_switch_wherever_that_is() {
    for nops in 0..4 {
        agrees_on_body(&("nop\n".repeat(nops) + "iload_0\ntableswitch 1 end end default end"));
    }
}

#[test]
fn it_steps_over_any_increment() {
    agrees_on_body("iinc 0 1\niinc 0 4097\nbipush 7\npop");
}

#[test]
fn it_steps_through_all_of_java_base() {
    exercises_ch01::java_base().iter().for_each(|bytes| agrees_on(bytes));
}
