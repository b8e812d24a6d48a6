//! A JVM for the pocket, which sees nothing of a program but what the class-file reader returned.
//!
//! It knows static methods of one class, some arithmetic on `int`s, `println` of any constant, and
//! one exception. Chapter 4 builds a real one.

use std::fmt::Write;

use ch01_classfile::instruction::{Condition, InvokeKind, Operator};
use ch01_classfile::{Instruction, Instructions, MethodDescriptor};

use crate::owned::{Class, Constant, Handler};

/// The frames that a division by zero has left so far, as a stack trace shows them.
type Trace = String;

/// Runs `main`, and returns what `java` would print.
pub fn run(class: &Class) -> String {
    let mut out = String::new();
    if let Err(trace) = call(class, ("main", "([Ljava/lang/String;)V"), Vec::new(), &mut out) {
        out += "Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n";
        out += &trace;
    }
    out
}

fn call(
    class: &Class,
    (name, descriptor): (&str, &str),
    mut locals: Vec<Constant>,
    out: &mut String,
) -> Result<Option<Constant>, Trace> {
    let method = class.methods.iter().find(|it| it.name == name && it.descriptor == descriptor);
    let code = method.and_then(|method| method.code.as_ref());
    let code = code.unwrap_or_else(|| panic!("{name}{descriptor} has no code"));
    locals.resize(code.max_locals.into(), Constant::Nothing);
    let (mut pc, mut stack) = (0, Vec::new());
    loop {
        let mut rest = Instructions::at(&code.bytecode, pc);
        let Some(Ok((_, instruction))) = rest.next() else { panic!("{name} has no code at {pc}") };
        let (mut next, mut thrown) = (rest.pc(), None);
        match instruction {
            Instruction::ConstInt(value) => stack.push(Constant::Int(value)),
            Instruction::Ldc(index) | Instruction::Ldc2(index) | Instruction::GetStatic(index) => {
                stack.push(class.constants[usize::from(index)].clone());
            }
            Instruction::Load(_, slot) => stack.push(locals[usize::from(slot)].clone()),
            Instruction::Store(_, slot) => locals[usize::from(slot)] = pop(&mut stack),
            Instruction::Goto(to) => next = to,
            Instruction::IfCompare(Condition::Ge, _, to) => {
                let (right, left) = (int(&mut stack), int(&mut stack));
                next = if left >= right { to } else { next };
            }
            Instruction::Arithmetic(operator, _) => {
                match (operator, int(&mut stack), int(&mut stack)) {
                    (Operator::Add, b, a) => stack.push(Constant::Int(a.wrapping_add(b))),
                    (Operator::Sub, b, a) => stack.push(Constant::Int(a.wrapping_sub(b))),
                    (Operator::Div, 0, _) => thrown = Some(Trace::new()),
                    (Operator::Div, b, a) => stack.push(Constant::Int(a.wrapping_div(b))),
                    _ => panic!("the pocket machine has no {operator:?}"),
                }
            }
            Instruction::Invoke(kind, index) => match &class.constants[usize::from(index)] {
                Constant::Member { name, descriptor, .. } if kind == InvokeKind::Static => {
                    let count = MethodDescriptor::parse(descriptor).map(|it| it.parameter_slots());
                    let arguments = stack.split_off(stack.len() - count.expect("a descriptor"));
                    match call(class, (name, descriptor), arguments, out) {
                        Ok(result) => stack.extend(result),
                        Err(trace) => thrown = Some(trace),
                    }
                }
                Constant::Member { name, .. } if name == "println" => println(&mut stack, out),
                other => panic!("the pocket machine cannot call {other:?}"),
            },
            Instruction::Return(kind) => return Ok(kind.map(|_| pop(&mut stack))),
            other => panic!("the pocket machine has no {other:?}"),
        }
        if let Some(trace) = thrown {
            let Some(handler) = code.handlers.iter().find(|handler| catches(handler, pc)) else {
                let line = code.lines.iter().rfind(|(start, _)| usize::from(*start) <= pc);
                let file = class.source_file.as_deref().unwrap_or("Unknown Source");
                let line = line.map(|(_, line)| format!(":{line}")).unwrap_or_default();
                return Err(format!("{trace}\tat {}.{name}({file}{line})\n", class.name));
            };
            (stack, next) = (vec![Constant::Nothing], handler.target.into());
        }
        pc = next;
    }
}

fn catches(handler: &Handler, pc: usize) -> bool {
    (handler.start.into()..handler.end.into()).contains(&pc)
        && handler.catches.as_ref().is_none_or(|class| class == "java/lang/ArithmeticException")
}

fn println(stack: &mut Vec<Constant>, out: &mut String) {
    let (value, _stream) = (pop(stack), pop(stack));
    let written = match value {
        Constant::Int(value) => writeln!(out, "{value}"),
        Constant::Long(value) => writeln!(out, "{value}"),
        Constant::Double(value) => writeln!(out, "{value:?}"),
        Constant::String(text) => writeln!(out, "{text}"),
        other => panic!("the pocket machine cannot print {other:?}"),
    };
    written.expect("a String takes any text");
}

fn pop(stack: &mut Vec<Constant>) -> Constant {
    stack.pop().expect("a value on the stack")
}

fn int(stack: &mut Vec<Constant>) -> i32 {
    match pop(stack) {
        Constant::Int(value) => value,
        other => panic!("{other:?} is no int"),
    }
}
