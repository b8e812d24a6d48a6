use super::*;
use ch01_classfile::{BasicType, ClassFile};
use ch04_interpreter::form::{Options, translate};
use pretty_assertions::assert_eq;

const JAVA: &str = "class Main {
    static int average(int a, int b) { int sum = a + b; return sum / 2; }
    static int collatz(int n) {
        int length = 0;
        for (; n != 1; length++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        return length;
    }
    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
}";

/// The result, and the number of steps.
fn call(name: &str, arguments: &[i32], fuse: bool) -> (i32, u64) {
    let bytes = jdk_samples::compile(JAVA).bytes("Main");
    let class = ClassFile::parse(&bytes).unwrap();
    let method = class.method(name, &format!("({})I", "I".repeat(arguments.len()))).unwrap();
    let code = method.code(&class.pool).unwrap().unwrap();
    let options = Options { access: method.access, returns: BasicType::Int, fuse };
    let mut count = 0;
    (run(&translate(&class.pool, code, options).unwrap(), arguments, &mut count), count)
}

#[test]
fn arithmetic_reads_and_writes_slots() {
    assert_eq!(call("average", &[3, 9], true), (6, 3));
    assert_eq!(call("average", &[3, 9], false), (6, 8));
}

#[test]
fn loops_go_round() {
    assert_eq!([true, false].map(|fuse| call("collatz", &[27], fuse).0), [111, 111]);
}

#[test]
fn a_call_fetches_its_own_arguments() {
    assert_eq!([true, false].map(|fuse| call("gcd", &[1071, 462], fuse).0), [21, 21]);
}

#[test]
fn fusing_nearly_halves_the_steps_of_fibonacci() {
    let (fused, plain) = (call("fib", &[20], true), call("fib", &[20], false));
    assert_eq!((fused.0, plain.0), (6765, 6765));
    assert!(fused.1 * 100 < plain.1 * 60, "{} against {}", fused.1, plain.1);
}
