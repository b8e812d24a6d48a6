use super::*;
use ch01_classfile::ClassFile;
use pretty_assertions::assert_eq;

fn depth_of(body: &str) -> i32 {
    let text = format!(".class A\n.method static f(I)I\n{}\n.end method", body.replace(", ", "\n"));
    let bytes = ch01_classfile::assemble(&text).unwrap();
    let class = ClassFile::parse(&bytes).unwrap();
    max_stack(&class.methods[0].code(&class.pool).unwrap().unwrap(), &class.pool).unwrap()
}

#[test]
fn a_long_takes_two_slots() {
    assert_eq!(depth_of("lconst_1, lconst_1, ladd, l2i, ireturn"), 4);
}

#[test]
fn only_one_arm_of_a_conditional_runs() {
    assert_eq!(depth_of("iload_0, ifeq no, iconst_1, goto end, no: iconst_0, end: ireturn"), 1);
}

#[test]
fn a_loop_is_walked_once() {
    assert_eq!(depth_of("top: iinc 0 -1, iload_0, ifgt top, iload_0, ireturn"), 1);
}

#[test]
fn a_handler_starts_with_the_exception_on_the_stack() {
    assert_eq!(
        depth_of(".catch all from 0 to h using h, iload_0, ireturn, h: iload_0, ireturn"),
        2
    );
}

/// javac counts as it writes the code, and now and then leaves a slot to spare.
#[test]
fn it_matches_javac_on_nearly_all_of_java_base() {
    let (mut methods, mut exact) = (0, 0);
    for bytes in exercises_ch01::java_base() {
        let class = ClassFile::parse(&bytes).unwrap();
        for code in class.methods.iter().filter_map(|it| it.code(&class.pool).unwrap()) {
            let (ours, theirs) = (max_stack(&code, &class.pool).unwrap(), code.max_stack.into());
            assert!(ours <= theirs, "{ours} slots, but javac needs {theirs} in {:?}", class.name());
            methods += 1;
            exact += usize::from(ours == theirs);
        }
    }
    assert!(100 * exact >= 99 * methods, "only {exact} of {methods} methods match");
}
