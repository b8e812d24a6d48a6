use super::*;
use ch01_classfile::ClassFile;
use ch04_interpreter::stack_machine::Value::Int;
use exercises_ch04::method;
use pretty_assertions::assert_eq;

const JAVA: &str = "class Main {
    static int divide(int n) { return 100 / n; }
    static int near(int n) { try { return 100 / n; } catch (ArithmeticException e) { return -1; } }
    static int far(int n) { try { return 1 + divide(n); } catch (RuntimeException e) { return -2; } }
    static int choosy(int n) {
        try {
            try { return (new int[n])[1] / 0; } catch (ArithmeticException e) { return 1; }
        } catch (IndexOutOfBoundsException e) { return 2; } catch (Exception e) { return 3; }
    }
    static int endless(int n) { return endless(n); }
    static int deep(int n) {
        try { return endless(n); } catch (Exception e) { return 1; } catch (Error e) { return 2; }
    }
}";

fn call(bytes: &[u8], name: &str, n: i32) -> Result<Option<Value>, Fault> {
    let class = ClassFile::parse(bytes).unwrap();
    run_catching(&mut StackMachine::new(&class, (name, "(I)I"), &[Int(n)]).unwrap(), &class.pool)
}

fn java(name: &str, n: i32) -> Option<Value> {
    call(&jdk_samples::compile(JAVA).bytes("Main"), name, n).unwrap()
}

#[test]
fn a_handler_in_the_same_method_runs() {
    assert_eq!([java("near", 5), java("near", 0)], [Some(Int(20)), Some(Int(-1))]);
}

#[test]
fn frames_are_popped_until_one_catches() {
    assert_eq!([java("far", 0), java("deep", 0)], [Some(Int(-2)), Some(Int(2))]);
}

#[test]
fn the_first_row_whose_class_fits_wins() {
    assert_eq!([2, 1, -1].map(|n| java("choosy", n)), [1, 2, 3].map(|n| Some(Int(n))));
}

#[test]
fn a_range_does_not_include_its_end() {
    let code = "a: iconst_1; iload_0; b: idiv; ireturn; c: iconst_2; ireturn
        .catch all from a to b using c";
    let thrown = Fault::Thrown("java/lang/ArithmeticException");
    assert_eq!(call(&method("(I)I", code), "f", 0), Err(thrown));
}

#[test]
fn a_handler_finds_nothing_beneath_the_exception() {
    let code = "a: iconst_5; iconst_1; iload_0; idiv; ireturn; b: pop; ireturn
        .catch all from a to b using b";
    let nothing_to_return = Fault::Refused("the stack is empty".into());
    assert_eq!(call(&method("(I)I", code), "f", 0), Err(nothing_to_return));
}
