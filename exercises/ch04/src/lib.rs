//! What chapter 4's exercises share.

pub mod numbers;

use ch01_classfile::instruction::Operator;

/// A class with one static method `f`, whose instructions are separated by semicolons.
pub fn method(descriptor: &str, code: &str) -> Vec<u8> {
    let text = format!(".class Main; .method static f{descriptor}; {code}; .end method");
    ch01_classfile::assemble(&text.replace("; ", "\n")).unwrap_or_else(|error| panic!("{error}"))
}

/// Whether an exception that the stack machine throws is an instance of `class`.
pub fn is_a(thrown: &str, class: &str) -> bool {
    let [thrown, class] = [thrown, class].map(|name| name.trim_start_matches("java/lang/"));
    match class {
        "Throwable" => true,
        "Error" | "VirtualMachineError" => thrown.ends_with("Error"),
        "Exception" | "RuntimeException" => thrown.ends_with("Exception"),
        "IndexOutOfBoundsException" => thrown.ends_with(class),
        _ => thrown == class,
    }
}

/// Java's arithmetic on `int`s. It panics on division by zero.
pub fn apply(left: i32, operator: Operator, right: i32) -> i32 {
    match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Sub => left.wrapping_sub(right),
        Operator::Mul => left.wrapping_mul(right),
        Operator::Div => left.wrapping_div(right),
        Operator::Rem => left.wrapping_rem(right),
        other => panic!("no exercise needs {other:?}"),
    }
}

/// Where a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// In this slot.
    Slot(u16),
    /// Right here.
    Constant(i32),
}

/// One step of a very small register form. The first field is the slot for the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Copies a value.
    Move(u16, Source),
    /// Computes one.
    Binary(u16, Source, Operator, Source),
}

/// Runs steps on a frame that starts with these arguments, and then reads `result`.
pub fn run_steps(steps: &[Step], result: Source, arguments: &[i32]) -> i32 {
    let read = |slots: &[i32], source| match source {
        Source::Slot(slot) => slots[usize::from(slot)],
        Source::Constant(value) => value,
    };
    let mut slots = arguments.to_vec();
    slots.resize(1 << 16, 0);
    for &step in steps {
        let (slot, value) = match step {
            Step::Move(slot, source) => (slot, read(&slots, source)),
            Step::Binary(slot, left, operator, right) => {
                (slot, apply(read(&slots, left), operator, read(&slots, right)))
            }
        };
        slots[usize::from(slot)] = value;
    }
    read(&slots, result)
}
