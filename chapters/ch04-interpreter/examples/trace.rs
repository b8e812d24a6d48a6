//! Step 2: runs a method on the stack machine, and shows its frame before each instruction.

#[path = "method/mod.rs"]
mod method;

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ch01_classfile::{ClassFile, Instruction};
use ch04_interpreter::stack_machine::{StackMachine, Value};

/// A longer run is only counted.
const MOST_LINES: usize = 60;

fn row(values: &[Value]) -> String {
    format!("[{}]", values.iter().map(Value::to_string).collect::<Vec<_>>().join(" "))
}

/// The trace of a static method whose arguments are all `int`s.
pub fn report(bytes: &[u8], name: &str, arguments: &[&str]) -> Result<String> {
    let class = ClassFile::parse(bytes)?;
    let descriptor = method::find(&class, name)?.descriptor(&class.pool)?;
    let given = format!("({})", "I".repeat(arguments.len()));
    ensure!(descriptor.starts_with(&given), "{name} is {descriptor}, but was given {given}");
    let number = |word: &&str| word.parse().with_context(|| format!("{word} is not an int"));
    let arguments = arguments.iter().map(|it| number(it).map(Value::Int));
    let mut machine =
        StackMachine::new(&class, (name, descriptor), &arguments.collect::<Result<Vec<_>>>()?)?;

    let (mut lines, mut count, mut moves) = (Vec::new(), 0, 0);
    // ANCHOR: trace
    while let Some(frame) = machine.frames.last() {
        if count < MOST_LINES {
            let indent = "  ".repeat(machine.frames.len() - 1);
            let code = method::spell(frame.code.bytecode, frame.pc)?;
            let place = format!("{indent}{:2}: {code}", frame.pc);
            lines.push([place, row(&frame.locals), row(&frame.stack)]);
        }
        (count, moves) = (count + 1, moves + usize::from(only_moves(frame.fetch()?.0)));
        machine.step()?;
    }
    // ANCHOR_END: trace

    let mut out = String::new();
    if count <= MOST_LINES {
        lines.insert(0, ["pc", "locals", "stack"].map(String::from));
        let [first, second] =
            [0, 1].map(|n| lines.iter().fold(0, |most, it| it[n].len().max(most)));
        for [place, locals, stack] in lines {
            writeln!(out, "{place:first$}   {locals:second$}   {stack}")?;
        }
    }
    let result = machine.result.map_or("nothing".into(), |value| value.to_string());
    writeln!(out, "returns {result} after {count} instructions, {moves} of them only moves")?;
    Ok(out)
}

fn only_moves(instruction: Instruction<'_>) -> bool {
    use Instruction::*;
    let is_number =
        matches!(instruction, ConstInt(_) | ConstLong(_) | ConstFloat(_) | ConstDouble(_));
    is_number
        || matches!(instruction, ConstNull | Ldc(_) | Ldc2(_) | Load(..) | Store(..) | Stack(_))
}

fn main() -> Result<()> {
    method::main("trace FILE.class METHOD [INT]...", report)
}
