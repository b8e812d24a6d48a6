//! The moving figures of the stack machine: its frames after each instruction of a run.

#[path = "../../examples/method/mod.rs"]
#[allow(dead_code, clippy::duplicate_mod, reason = "the step programs have their own copies")]
mod method;

use book_trace::{Trace, json};
use ch01_classfile::instruction::Operator;
use ch01_classfile::{ClassFile, Instruction};
use ch04_interpreter::stack_machine::{Frame, StackMachine, Value};
use jdk_samples::{compile_files, sample};

/// A slot: how deep its frame is, `locals` or `stack`, and its index.
fn slot(depth: usize, area: &str, index: usize) -> String {
    format!("{depth} {area} {index}")
}

/// What one instruction did: a sentence, and where each value that it wrote came from.
fn explain(
    names: &[&str],
    before: &[Frame],
    after: &StackMachine,
) -> (String, Vec<(String, Option<String>)>) {
    let (depth, old) = (before.len() - 1, before.last().unwrap());
    let (instruction, next) = old.fetch().unwrap();
    let spelt = method::spell(old.code.bytecode, old.pc).unwrap();
    let op = spelt.split(' ').next().unwrap();
    let height = old.stack.len();
    let stack = |index| slot(depth, "stack", index);
    let top = |down: usize| old.stack[height - 1 - down];
    let new = after.frames.last();
    match instruction {
        Instruction::ConstInt(value) => {
            (format!("`{op}` pushes the constant {value}."), vec![(stack(height), None)])
        }
        Instruction::Load(_, local) => {
            let local = usize::from(local);
            let (name, value) = (names[local], old.locals[local]);
            let sentence = format!(
                "`{op}` copies local {local} to the stack. That is `{name}`, which is {value}."
            );
            (sentence, vec![(stack(height), Some(slot(depth, "locals", local)))])
        }
        Instruction::Store(_, local) => {
            let (local, value) = (usize::from(local), top(0));
            let sentence = format!(
                "`{op}` moves the {value} to local {local}, `{}`. The statement is over, and the \
                 stack is empty again.",
                names[local]
            );
            assert_eq!(height, 1);
            (sentence, vec![(slot(depth, "locals", local), Some(stack(0)))])
        }
        Instruction::Arithmetic(operator, _) => {
            let word = match operator {
                Operator::Add => "sum",
                Operator::Sub => "difference",
                Operator::Div => "quotient",
                other => panic!("the figure has no word for {other:?}"),
            };
            let (right, left, result) = (top(0), top(1), new.unwrap().stack[height - 2]);
            let sentence =
                format!("`{op}` pops {right} and then {left}, and pushes their {word}, {result}.");
            (sentence, vec![(stack(height - 2), Some(stack(height - 1)))])
        }
        Instruction::IfCompare(.., to) => {
            assert_eq!(op, "if_icmpge");
            let outcome = match new.unwrap().pc == next {
                true => "It is not, so there is no jump. This call needs no others.".to_owned(),
                false => format!("It is, so `pc` jumps to {to}."),
            };
            let (right, left) = (top(0), top(1));
            (
                format!("`{op}` pops both and asks whether {left} is at least {right}. {outcome}"),
                vec![],
            )
        }
        Instruction::Goto(to) => {
            let sentence = format!(
                "`goto` skips the other arm of the `?:` and lands at {to}. The {} stays on the stack.",
                top(0)
            );
            (sentence, vec![])
        }
        Instruction::Invoke(..) => {
            let waiting = match &old.stack[..height - 1] {
                [] => format!("The caller's `pc` stays at {} until the call returns.", old.pc),
                rest => {
                    format!("The {} that was pushed earlier waits in the caller's frame.", rest[0])
                }
            };
            let sentence = format!(
                "`{op}` makes a new frame, and the {} becomes its local 0. {waiting}",
                top(0)
            );
            (sentence, vec![(slot(depth + 1, "locals", 0), Some(stack(height - 1)))])
        }
        Instruction::Return(_) => {
            let (whither, to) = match new {
                Some(caller) => (
                    "lands on the caller's stack, where the argument was",
                    slot(depth - 1, "stack", caller.stack.len() - 1),
                ),
                None => ("is the answer", "result".to_owned()),
            };
            let sentence = format!("`{op}` throws the frame away. The {} {whither}.", top(0));
            (sentence, vec![(to, Some(stack(height - 1)))])
        }
        other => panic!("the figure has nothing to say of {other:?}"),
    }
}

fn state(
    machine: &StackMachine,
    ran: Option<usize>,
    written: &[(String, Option<String>)],
) -> book_trace::Value {
    let text = |value: &Value| (*value != Value::Unused).then(|| value.to_string());
    let row = |values: &[Value]| Vec::from_iter(values.iter().map(text));
    let frames = (machine.frames.iter())
        .map(|it| json!({ "pc": it.pc, "locals": row(&it.locals), "stack": row(&it.stack) }));
    let result = machine.result.as_ref().and_then(text);
    json!({ "frames": Vec::from_iter(frames), "ran": ran, "written": written, "result": result })
}

/// Runs a static method of a sample, which may call only itself.
fn record(class: &str, name: &str, arguments: &[i32], opening: &str) -> Trace {
    let source = std::fs::read_to_string(sample(&format!("ch04/{class}")).file()).unwrap();
    let classes = compile_files(&[(&format!("{class}.java"), &source)], &["-g"]).unwrap();
    let bytes = classes.bytes(class);
    let class = ClassFile::parse(&bytes).unwrap();
    let pool = &class.pool;
    let descriptor = method::find(&class, name).unwrap().descriptor(pool).unwrap();
    let arguments = Vec::from_iter(arguments.iter().copied().map(Value::Int));
    let mut machine = StackMachine::new(&class, (name, descriptor), &arguments).unwrap();

    let code = machine.frames[0].code;
    let mut variables = Vec::from_iter(code.attributes.local_variables(pool));
    variables.sort_by_key(|variable| variable.slot);
    let names = Vec::from_iter(variables.iter().map(|it| pool.utf8(it.name_index).unwrap()));

    // The method's own lines, from its heading to its closing brace.
    let line_at = |pc| usize::from(code.line_at(pool, pc).unwrap());
    let (first, last) = (line_at(0) - 1, line_at(code.bytecode.len() - 1) + 1);
    let lines = source.lines().take(last).skip(first - 1).map(|line| &line[4..]);
    let instructions = code.instructions().map(Result::unwrap).map(|(pc, instruction)| {
        let text = match instruction {
            Instruction::Invoke(_, index) => {
                format!("invokestatic {}", pool.member_ref(index).unwrap().name)
            }
            _ => method::spell(code.bytecode, pc).unwrap(),
        };
        json!({ "pc": pc, "text": text, "line": line_at(pc) - first })
    });
    let mut trace = Trace::new(json!({
        "method": name,
        "source": Vec::from_iter(lines),
        "code": Vec::from_iter(instructions),
        "names": names,
        "arguments": arguments.len(),
        "maxStack": code.max_stack,
    }));

    trace.step(opening, state(&machine, None, &[]));
    while let Some(pc) = machine.frames.last().map(|frame| frame.pc) {
        let before = machine.frames.clone();
        machine.step().unwrap();
        let (sentence, written) = explain(&names, &before, &machine);
        trace.step(sentence, state(&machine, Some(pc), &written));
    }
    trace
}

#[test]
fn an_average_needs_one_frame() {
    let opening = "A new frame for `average(3, 9)`. The arguments are already in the first two \
                   locals, the stack is empty, and `pc` is 0.";
    insta::assert_snapshot!("average", record("Steps", "average", &[3, 9], opening));
}

#[test]
fn fibonacci_needs_a_frame_for_each_call() {
    let opening = "`fib(3)` begins. There will be five calls in all, and they all share this one \
                   copy of the code.";
    insta::assert_snapshot!("fib", record("Fib", "fib", &[3], opening));
}
