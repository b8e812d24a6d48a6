use super::*;
use ch01_classfile::ClassFile;
use ch04_interpreter::stack_machine::{StackMachine, Value};
use exercises_ch04::run_steps;
use pretty_assertions::assert_eq;

/// Checks the steps for a method of `a` and `b` against the stack machine, and counts them.
fn check(body: &str) -> usize {
    let java = format!("class Main {{ static int f(int a, int b) {{ {body} }} }}");
    let bytes = jdk_samples::compile(&java).bytes("Main");
    let class = ClassFile::parse(&bytes).unwrap();
    let mut machine = StackMachine::new(&class, ("f", "(II)I"), &[7, 30].map(Value::Int)).unwrap();
    let (steps, result) = translate(machine.frames[0].code);
    let actual = Value::Int(run_steps(&steps, result, &[7, 30]));
    assert_eq!(machine.run().unwrap(), Some(actual), "{body} became {steps:?}, then {result:?}");
    steps.len()
}

#[test]
fn loads_and_constants_take_no_steps() {
    assert_eq!(check("return a * b + a - 2;"), 3);
}

#[test]
fn an_assignment_does_not_change_what_was_loaded_before_it() {
    check("return a + (a = b);");
}

#[test]
fn a_postfix_increment_gives_the_old_value() {
    check("return a++ + b;");
    check("a = a++; return a;");
}

#[test]
fn a_local_may_be_waiting_on_the_stack_twice() {
    check("return a + a * (a = b);");
}

#[test]
fn changing_one_local_does_not_copy_another() {
    assert_eq!(check("return a + ++b;"), 2);
}
