use super::*;
use ch01_classfile::ClassFile;
use ch04_interpreter::stack_machine::Value::Int;
use pretty_assertions::assert_eq;

const JAVA: &str = "class Main {
    static int square(int n) { return n * n; }
    static int both(int n) { return square(n) + square(n + 1); }
    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static int outer(int n) { return fib(n); }
}";

/// Each method's name, own cost and total cost.
fn measure(name: &str, n: i32) -> Vec<String> {
    let bytes = jdk_samples::compile(JAVA).bytes("Main");
    let class = ClassFile::parse(&bytes).unwrap();
    let costs = profile(StackMachine::new(&class, (name, "(I)I"), &[Int(n)]).unwrap()).unwrap();
    costs.iter().map(|(name, cost)| format!("{name} {} {}", cost.own, cost.total)).collect()
}

#[test]
fn a_method_that_calls_nothing_pays_only_for_itself() {
    assert_eq!(measure("square", 3), ["square 4 4"]);
}

#[test]
fn a_total_includes_the_callees() {
    assert_eq!(measure("both", 3), ["both 8 16", "square 8 8"]);
}

#[test]
fn recursion_is_charged_once() {
    assert_eq!(measure("outer", 10), ["fib 1678 1678", "outer 3 1681"]);
}
