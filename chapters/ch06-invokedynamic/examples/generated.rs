//! Step 4: disassemble code that the library has generated, and that no compiler ever saw.

mod lab;

use ch01_classfile::HandleKind;
use ch01_classfile::javap::{Options, javap};
use ch03_runtime::prelude::*;
use ch06_invokedynamic::{constant, select};

static INVOKE_EXACT: KnownMethod =
    KnownMethod::new("java/lang/invoke/MethodHandle", "invokeExact", "");

/// Prints the `adapter` of an `invokeExact`, the `entry` of a handle or the class of a `lambda`.
pub fn show(what: &str) {
    let find = match what {
        "adapter" => adapter,
        "entry" => entry,
        "lambda" => lambda,
        _ => return eprintln!("choose adapter, entry or lambda"),
    };
    let classes = jdk_samples::sample("ch06/Adder").classes();
    let listing = lab::boot(ch06_invokedynamic::vm(), Some(&classes), find);
    for line in
        listing.lines().filter(|line| !line.contains("descriptor:") && line.trim() != "Code:")
    {
        // Pool indexes only take up room.
        match line.split_once('#').zip(line.split_once("// ")) {
            Some(((opcode, _), (_, meaning))) => {
                println!(
                    "{opcode}{}",
                    lab::short(meaning.split_once(' ').map_or(meaning, |it| it.1))
                );
            }
            None => println!("{}", lab::short(line)),
        }
    }
}

fn adapter(t: &mut Thread) -> Result<String> {
    let (caller, method) = (lab::load(t, "Adder")?, INVOKE_EXACT.get(t)?);
    Ok(method_listing(t.vm.linker.polymorphic(t, caller, method, "(I)I")?.method))
}

fn entry(t: &mut Thread) -> Result<String> {
    let class = lab::define(t, ".class Holder \n .const method java/lang/Math/abs(I)I")?;
    let pool = &class.file().expect("it was assembled").pool;
    let index = pool.indexes().find(|&it| pool.member_ref(it).is_ok()).expect("there is one");
    let handle = constant::method_handle(t, class, HandleKind::InvokeStatic, index)?;
    Ok(method_listing(select::entry_of(t.object(handle)).expect("every handle has one")))
}

fn lambda(t: &mut Thread) -> Result<String> {
    let adder = lab::load(t, "Adder")?;
    lab::call(t, adder, "adder").map(|lambda| listing(t.class_of(lambda.get())))
}

fn listing(class: ClassRef) -> String {
    let options = Options { private: true, code: true, descriptors: true, ..Options::default() };
    javap(class.file().expect("it is no array"), options).expect("it is well formed")
}

fn method_listing(method: MethodRef) -> String {
    let marks = [format!(" {}(", method.name()), format!("descriptor: {}\n", method.descriptor())];
    let whole = listing(method.class);
    let part = whole.split("\n\n").find(|part| marks.iter().all(|mark| part.contains(mark)));
    part.expect("the class has the method").into()
}

fn main() {
    show(&std::env::args().nth(1).unwrap_or_default());
}
