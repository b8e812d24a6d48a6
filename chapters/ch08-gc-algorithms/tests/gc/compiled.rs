//! A frame of real machine code between two of the interpreter's. The collector and the stack
//! trace know it only through its [`FrameKind`], which is all that a compiler will have to supply.

use std::ops::ControlFlow;

use ch02_classloader::ClassPath;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, FrameKind, Record};
use ch03_runtime::{Frame, Slot};
use ch08_gc_algorithms::{VERIFY_AFTER_GC, VERIFY_BEFORE_GC};
use jdk_samples::{compile, isolated};
use memmap2::{Mmap, MmapMut};
use pretty_assertions::assert_eq;

use crate::with_collector;

const SOURCE: &str = indoc::indoc! {"
    class Mixed {
        static int calls, failAt;
        int value;
        Mixed(int value) { this.value = value; }

        static int sum(Mixed a) { Mixed b = back();
            inlined();
            return a.value + b.value; }
        static void inlined() { back(); }

        static Mixed back() {
            System.gc();
            if (++calls == failAt) throw new IllegalStateException();
            return new Mixed(2);
        }

        static native int compiledSum(Mixed a);
        static String run(int failAt) {
            Mixed.failAt = failAt;
            Mixed kept = new Mixed(100);
            try {
                return String.valueOf(compiledSum(new Mixed(40)) + kept.value);
            } catch (IllegalStateException e) {
                System.gc();
                return kept.value + java.util.Arrays.toString(e.getStackTrace());
            }
        }
    }
"};

static SUM: KnownMethod = KnownMethod::new("Mixed", "sum", "");
static INLINED: KnownMethod = KnownMethod::new("Mixed", "inlined", "");
static BACK: KnownMethod = KnownMethod::new("Mixed", "back", "");
static RUN: KnownMethod = KnownMethod::new("Mixed", "run", "");
static VALUE: KnownField<i32> = KnownField::new("Mixed", "value");

/// What a compiler records at each call.
struct Safepoint {
    offset: usize,
    frames: Vec<Frame>,
    references: &'static [usize],
}

/// `Mixed.sum`, compiled by hand.
struct Compiled {
    code: Mmap,
    safepoints: [Safepoint; 2],
}

const EPILOGUE: &[u8] = b"\x41\x5d\x41\x5c\x5b\xc3"; // pop r13; pop r12; pop rbx; ret

/// Emits a call to `back`, and returns the offset that it leaves in the record.
fn emit_call(code: &mut Vec<u8>) -> usize {
    code.extend(b"\x48\x8d\x05\0\0\0\0"); // lea rax, [rip]
    let offset = code.len();
    code.extend(b"\x48\x89\x43\x10"); // mov [rbx + pc], rax
    code.extend(b"\x4c\x89\xe7\x41\xff\xd5"); // mov rdi, r12; call r13
    code.extend([0x85, 0xc0, 0x75, EPILOGUE.len() as u8]); // test eax, eax; jnz over the return
    code.extend(EPILOGUE);
    offset
}

impl Compiled {
    fn new(t: &mut Thread) -> Result<Compiled> {
        let value = VALUE.find(t).unwrap().offset.to_le_bytes();
        let mut code = Vec::new();
        code.extend(b"\x53\x41\x54\x41\x55"); // push rbx; push r12; push r13
        code.extend(b"\x48\x89\xf3\x49\x89\xfc\x49\x89\xd5"); // rbx, r12, r13 = record, thread, back
        code.extend(b"\x48\x8b\x4b\x08"); // mov rcx, [rbx + slots]
        code.extend(b"\x48\xc7\x41\x08\x77\x77\0\0"); // mov [rcx + 8], 0x7777: no reference yet
        let first = emit_call(&mut code);
        code.extend(b"\x48\x8b\x4b\x08\x48\x89\x41\x08"); // mov rcx, [rbx + slots]; mov [rcx + 8], rax
        let second = emit_call(&mut code);
        code.extend(b"\x48\x8b\x4b\x08"); // mov rcx, [rbx + slots]
        code.extend(b"\x8b\x01\x8b\x51\x08"); // mov eax, [rcx]; mov edx, [rcx + 8]
        code.extend(b"\x8b\x04\xc5".iter().chain(&value)); // mov eax, [rax * 8 + value]
        code.extend(b"\x03\x04\xd5".iter().chain(&value)); // add eax, [rdx * 8 + value]
        code.extend(EPILOGUE);

        let mut memory = MmapMut::map_anon(code.len()).unwrap();
        memory.copy_from_slice(&code);
        let (sum, inlined) = (SUM.get(t)?, INLINED.get(t)?);
        let at = |method, bci| Frame { method, bci };
        let safepoints = [
            Safepoint { offset: first, frames: vec![at(sum, 0)], references: &[0] },
            Safepoint {
                offset: second,
                frames: vec![at(inlined, 0), at(sum, 4)],
                references: &[0, 1],
            },
        ];
        Ok(Compiled { code: memory.make_exec().unwrap(), safepoints })
    }

    fn safepoint(&self, record: &Record) -> &Safepoint {
        let offset = record.pc.addr() - self.code.as_ptr().addr();
        self.safepoints.iter().find(|it| it.offset == offset).expect("it stops only at its calls")
    }
}

impl FrameKind for Compiled {
    unsafe fn frames(
        &self,
        record: &Record,
        visit: &mut dyn FnMut(Frame) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.safepoint(record).frames.iter().copied().try_for_each(visit)
    }

    unsafe fn roots(&self, record: &Record, _: *mut u64, visit: &mut dyn FnMut(&Slot)) {
        for &slot in self.safepoint(record).references {
            // SAFETY: the frame has two slots, and the code has put a reference in this one.
            visit(unsafe { &*record.slots.add(slot).cast() });
        }
    }
}

/// The way out of compiled code. Zero means that an exception is pending.
extern "C" fn back(t: &mut Thread) -> u64 {
    t.scope(|t| BACK.call(t, &[]).map_or(0, |made| made.to_bits(t)))
}

/// The way in.
fn compiled_sum(t: &mut Thread, a: Handle) -> Result<i32> {
    type Code =
        unsafe extern "C" fn(&mut Thread, *mut Record, extern "C" fn(&mut Thread) -> u64) -> i32;
    let compiled: &Compiled = Box::leak(Box::new(Compiled::new(t)?));
    let body = Body { kind: compiled, frame_slots: 2, method: Some(SUM.get(t)?) };
    let (caller, before) = (t.stack.top(), t.object(a).oop());
    // SAFETY: the code has this signature, and sets the record's `pc` before each safepoint.
    let sum = unsafe {
        let record = t.stack.push(&body, std::ptr::null()).unwrap();
        *(*record).slots = Value::from(a).to_bits(t);
        t.delete(a); // now only the compiled frame keeps it alive
        let sum = std::mem::transmute::<*const u8, Code>(compiled.code.as_ptr())(t, record, back);
        assert_ne!(*(*record).slots << 3, before.address() as u64, "the object has moved");
        t.stack.set_top(caller);
        sum
    };
    t.check_pending().map(|()| sum)
}

fn run_failing_at(call: i32, expected: &'static str) {
    [&VERIFY_BEFORE_GC, &VERIFY_AFTER_GC].iter().for_each(|flag| flag.set(true));
    let mut vm = ch06_invokedynamic::vm().native("Mixed", "compiledSum", compiled_sum);
    vm.options.boot_path = ClassPath::new([compile(SOURCE).path().to_owned()]).unwrap();
    with_collector(vm, move |t| {
        let outcome = RUN.call(t, args![call])?;
        assert_eq!(t.text(outcome.get()), expected);
        Ok(())
    });
}

#[test]
fn objects_move_under_a_compiled_frame() {
    isolated(|| run_failing_at(0, "142"));
}

#[test]
fn an_exception_passes_through_a_compiled_frame() {
    let trace = "100[Mixed.back(Main.java:13), Mixed.inlined(Main.java:9), Mixed.sum(Main.java:7), \
                 Mixed.compiledSum(Native Method), Mixed.run(Main.java:22)]";
    isolated(|| run_failing_at(2, trace));
}
