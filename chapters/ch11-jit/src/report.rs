//! The flags that print: `PrintCompilation`, `PrintInlining`, disassembly, and the map for `perf`.

use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

use ch03_runtime::Vm;
use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

use crate::command::Order;
use crate::events::{Compilation, Inlining};
use crate::flags;
use crate::jit::Jit;

/// Prints a line. A closed pipe is no reason to stop the program.
pub(crate) fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Tells whoever is listening of a compilation.
pub(crate) fn compilation(vm: &Vm, event: Compilation, decisions: &[Inlining]) {
    let _in_one_piece = flags::PRINT_INLINING.get().then(|| std::io::stdout().lock());
    if flags::PRINT_COMPILATION.get() {
        say(format_args!("{:7} {event}", vm.started.elapsed().as_millis()));
    }
    vm.emit(|| event);
    for decision in decisions {
        flags::PRINT_INLINING.get().then(|| say(format_args!("{:14}{decision}", "")));
        vm.emit(|| decision.clone());
    }
}

/// Tells whoever is listening of some new machine code.
pub(crate) fn code(vm: &Vm, event: &Compilation, address: usize, code: &[u8]) {
    static MAP: LazyLock<Option<File>> = LazyLock::new(|| {
        let path = format!("/tmp/perf-{}.map", std::process::id());
        _ = std::fs::remove_file(&path);
        File::create_new(&path).inspect_err(|it| eprintln!("Siphon warning: {path}: {it}")).ok()
    });
    let Compilation { method, tier, loop_bci, .. } = *event;
    if let Some(mut map) = flags::WRITE_PERF_MAP.get().then(|| MAP.as_ref()).flatten() {
        let place = loop_bci.map_or(String::new(), |bci| format!(" @ {bci}"));
        let name = format!("{}::{}{place}", method.class, method.name()).replace('\n', " ");
        _ = map
            .write_all(format!("{address:x} {:x} {name} (tier {tier})\n", code.len()).as_bytes());
    }
    if Jit::of(vm).commands().says(Order::Print, method) {
        say(format_args!("--- {method}: machine code at tier {tier}\n{}", disassemble(code)));
    }
}

/// Machine code as text, with offsets for addresses.
pub fn disassemble(code: &[u8]) -> String {
    let (mut text, mut formatter) = (String::new(), IntelFormatter::new());
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);
    options.set_space_after_operand_separator(true);
    for instruction in Decoder::with_ip(64, code, 0, DecoderOptions::NONE) {
        text += &format!("{:5X}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        text.push('\n');
    }
    text
}
