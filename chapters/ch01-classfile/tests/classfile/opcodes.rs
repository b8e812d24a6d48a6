//! The book's appendix of opcodes, which is made by decoding each one and describing the result.

use std::fmt::Write;

use ch01_classfile::instruction::{InvokeKind, Operator};
use ch01_classfile::opcode::Format;
use ch01_classfile::operands::Spelling;
use ch01_classfile::{Instruction, Kind, Opcode};
use insta::assert_snapshot;

/// An operand that no opcode has built in, so that `iload 6` can be told from `iload_0`. It is
/// also the code of a type that `newarray` accepts.
const OPERAND: i32 = 6;

fn operands(format: Format) -> &'static str {
    match format {
        Format::None => "",
        Format::Byte => "*n*:1",
        Format::Short => "*n*:2",
        Format::Local => "*n*:1",
        Format::Increment => "*n*:1 *amount*:1",
        Format::NarrowPool => "*entry*:1",
        Format::Pool => "*entry*:2",
        Format::Interface => "*entry*:2 *slots*:1 0:1",
        Format::Dynamic => "*entry*:2 0:2",
        Format::Dimensions => "*entry*:2 *count*:1",
        Format::ArrayType => "*type*:1",
        Format::Branch => "*distance*:2",
        Format::WideBranch => "*distance*:4",
        Format::TableSwitch => "A range of keys, and a distance for each",
        Format::LookupSwitch => "Sorted pairs of key and distance",
        Format::Wide => "An instruction",
    }
}

/// The name of a type, such as `Kind::Int` or `BasicType::Byte`, as the book spells it.
fn name(kind: impl std::fmt::Debug) -> String {
    format!("{kind:?}").to_lowercase().replace("reference", "ref")
}

fn symbol(operator: Operator) -> &'static str {
    ["+", "-", "*", "/", "%", "<<", ">>", ">>>", "&", "\\|", "^"][operator as usize]
}

/// What an instruction takes from the stack, what it leaves there, and what it does.
fn describe(instruction: Instruction) -> [String; 3] {
    use Instruction::*;
    macro_rules! row {
        ($before:literal => $after:literal, $($does:tt)*) => {
            [format!($before), format!($after), format!($($does)*)]
        };
    }
    let n = |n: i32| if n == OPERAND { "*n*".to_owned() } else { n.to_string() };
    let relation = |condition| ["==", "!=", "<", ">=", ">", "<="][condition as usize];
    let kind = match instruction {
        Load(kind, _) | Store(kind, _) | Arithmetic(_, kind) | Negate(kind) => name(kind),
        Convert(kind, _) | Compare(kind, _) | IfCompare(_, kind, _) => name(kind),
        Return(Some(kind)) => name(kind),
        ArrayLoad(element) | ArrayStore(element) | Narrow(element) => name(element),
        _ => String::new(),
    };
    // On the stack, the small types are all `int`.
    let pushed = if ["byte", "char", "short"].contains(&&*kind) { "int" } else { &kind };
    let element = kind.replace("byte", "byte or boolean");
    match instruction {
        Nop => row!("" => "", "Nothing"),
        ConstNull => row!("" => "ref", "Pushes null"),
        ConstInt(value) => row!("" => "int", "Pushes {}", n(value)),
        ConstLong(value) => row!("" => "long", "Pushes {value}"),
        ConstFloat(value) => row!("" => "float", "Pushes {value:?}"),
        ConstDouble(value) => row!("" => "double", "Pushes {value:?}"),
        Ldc(_) => row!("" => "value", "Pushes a one-slot constant"),
        Ldc2(_) => row!("" => "value", "Pushes a `long` or `double` constant"),
        Load(_, slot) => row!("" => "{kind}", "Pushes local {}", n(slot.into())),
        Store(_, slot) => row!("{kind}" => "", "Pops into local {}", n(slot.into())),
        ArrayLoad(_) => row!("array index" => "{pushed}", "Reads a {element} array"),
        ArrayStore(_) => row!("array index {pushed}" => "", "Writes to a {element} array"),
        Stack(op) => {
            let (taken, kept) = op.pattern();
            let slots = ["a", "b", "c", "d"];
            let before = slots[..taken].join(" ");
            let after = kept.iter().map(|&it| slots[it]).collect::<Vec<_>>().join(" ");
            row!("{before}" => "{after}", "Shuffles slots")
        }
        Arithmetic(operator, _) => {
            let right = if operator.is_shift() { "int" } else { &kind };
            row!("{kind} {right}" => "{kind}", "`a {} b`", symbol(operator))
        }
        Negate(_) => row!("{kind}" => "{kind}", "`-a`"),
        Increment(..) => row!("" => "", "Adds *amount* to local *n*"),
        Convert(_, to) => {
            let to = name(to);
            row!("{kind}" => "{to}", "`({to}) a`")
        }
        Narrow(_) => row!("int" => "int", "`({kind}) a`"),
        Compare(Kind::Long, _) => row!("long long" => "int", "Compares: -1, 0 or 1"),
        Compare(_, nan) => row!("{kind} {kind}" => "int", "Compares: {nan} if either is NaN"),
        If(test, _) => row!("int" => "", "Jumps if `a {} 0`", relation(test)),
        IfCompare(test, ..) => row!("{kind} {kind}" => "", "Jumps if `a {} b`", relation(test)),
        IfNull(_) => row!("ref" => "", "Jumps if `a == null`"),
        IfNonNull(_) => row!("ref" => "", "Jumps if `a != null`"),
        Goto(_) => row!("" => "", "Jumps"),
        Jsr(_) => row!("" => "address", "Jumps to a subroutine"),
        Ret(_) => row!("" => "", "Jumps to the address in local *n*"),
        Switch(_) => row!("int" => "", "Jumps to a case, or to the default"),
        Return(Some(_)) => row!("{kind}" => "", "Returns it"),
        Return(None) => row!("" => "", "Returns"),
        GetStatic(_) => row!("" => "value", "Reads a static field"),
        PutStatic(_) => row!("value" => "", "Writes a static field"),
        GetField(_) => row!("ref" => "value", "Reads a field"),
        PutField(_) => row!("ref value" => "", "Writes a field"),
        Invoke(InvokeKind::Static, _) => row!("arguments" => "result", "Calls a static method"),
        Invoke(how, _) => {
            let how = match how {
                InvokeKind::Virtual => "through the receiver's vtable",
                InvokeKind::Interface => "through the receiver's itables",
                _ => "a constructor, or a method of `super`",
            };
            row!("ref arguments" => "result", "Calls {how}")
        }
        InvokeDynamic(_) => row!("arguments" => "result", "Calls what a bootstrap method chose"),
        New(_) => row!("" => "ref", "Allocates an object"),
        NewArray(_) => row!("length" => "array", "Allocates an array of a primitive type"),
        ANewArray(_) => row!("length" => "array", "Allocates an array of references"),
        MultiANewArray(..) => row!("lengths" => "array", "Allocates *count* levels of arrays"),
        ArrayLength => row!("array" => "int", "`a.length`"),
        Throw => row!("ref" => "", "Throws it"),
        CheckCast(_) => row!("ref" => "ref", "Throws unless it is null or of that class"),
        InstanceOf(_) => row!("ref" => "int", "Pushes 1 if it is of that class, or else 0"),
        MonitorEnter => row!("ref" => "", "Locks it"),
        MonitorExit => row!("ref" => "", "Unlocks it"),
    }
}

fn row(opcode: Opcode) -> String {
    let switch = Default::default();
    let spelling = Spelling { opcode, wide: false, first: OPERAND, second: 1, switch };
    let (stack, does) = match Instruction::of(spelling).map(describe) {
        Some([before, after, does]) if before == after && after.is_empty() => (before, does),
        Some([before, after, does]) => {
            (format!("{before} → {after}"), does.replace("a int", "an int"))
        }
        None => {
            assert_eq!(opcode, Opcode::Wide, "only a prefix has no meaning of its own");
            (String::new(), "Doubles the width of its operands".to_owned())
        }
    };
    let (byte, mnemonic, operands) = (opcode as u8, opcode.mnemonic(), operands(opcode.format()));
    format!("| `{byte:02x}` | `{mnemonic}` | {operands} | {} | {does} |", stack.trim())
}

#[test]
fn the_appendix_has_every_opcode() {
    use Opcode::*;
    let families = [
        (Nop, "Constants", "ch04/stack-machine.md#four-ways-to-say-a-number"),
        (Iload, "Loads", "ch04/stack-machine.md#fetch-decode-execute"),
        (Istore, "Stores", "ch04/stack-machine.md#fetch-decode-execute"),
        (Pop, "Shuffles", "ch04/control.md#shuffles"),
        (Iadd, "Arithmetic", "ch04/numbers.md#integers"),
        (I2l, "Conversions", "ch04/numbers.md#casts"),
        (Lcmp, "Comparisons", "ch04/numbers.md#floating-point"),
        (Ifeq, "Branches and returns", "ch04/control.md"),
        (Getstatic, "Fields, calls and objects", "ch04/objects.md"),
        (Wide, "The rest", "ch01/bytecode.md#one-table"),
    ];
    let mut page = String::new();
    for &opcode in Opcode::ALL {
        if let Some((_, title, lesson)) = families.iter().find(|family| family.0 == opcode) {
            writeln!(page, "\n## {title}\n\nSee [the lesson](../{lesson}).\n").unwrap();
            page += "| Byte | Name | Operands | Stack | Does |\n|---|---|---|---|---|\n";
        }
        writeln!(page, "{}", row(opcode)).unwrap();
    }
    assert_snapshot!("table", page.trim());
}
