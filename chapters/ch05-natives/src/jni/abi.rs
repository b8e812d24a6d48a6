//! C's calling convention on x86-64 (the System V ABI): all of JNI, and of the foreign linker,
//! that depends on the processor.
//!
//! The first six integers and pointers go in general registers, and the first eight floating-point
//! numbers in vector registers. The two kinds are counted apart, and what does not fit goes on
//! the stack. A result comes back in `rax` or in `xmm0`.

use std::arch::{asm, naked_asm};
use std::mem::transmute;

use ch03_runtime::prelude::*;

use crate::libjvm::{FromC, IntoC};

// ANCHOR: word
/// A value of any JNI type. C passes and returns such a struct in one register of each kind, so
/// whichever the other side has in mind, that register is here.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Word {
    general: u64,
    vector: f64,
}
// ANCHOR_END: word

impl Word {
    /// The value, given its type. C leaves rubbish above a small one, and this drops it.
    #[inline]
    pub fn read(self, t: &Thread, ty: BasicType) -> Value {
        let is_vector = matches!(ty, BasicType::Float | BasicType::Double);
        decode(t, ty, if is_vector { self.vector.to_bits() } else { self.general })
    }
}

impl From<Value> for Word {
    #[inline]
    fn from(value: Value) -> Word {
        let bits = match value {
            Value::Void => 0,
            Value::Int(int) => int as u64,
            Value::Long(long) => long as u64,
            Value::Float(float) => float.to_bits().into(),
            Value::Double(double) => double.to_bits(),
            // SAFETY: a handle is a `usize` and nothing more.
            Value::Object(handle) => unsafe { transmute::<Handle, u64>(handle) },
        };
        Word { general: bits, vector: f64::from_bits(bits) }
    }
}

impl FromC for Word {
    type Raw = Word;

    fn from_c(raw: Word) -> Word {
        raw
    }
}

impl IntoC for Word {
    const NOTHING: Word = Word { general: 0, vector: 0.0 };
}

/// The value of type `ty` that is in the low bits of a register, or of a `jvalue`.
#[inline]
pub fn decode(t: &Thread, ty: BasicType, bits: u64) -> Value {
    // SAFETY: JNI requires a `jobject` to be one that we made, and other types hold no pointer.
    unsafe {
        match ty {
            BasicType::Reference => Value::Object(transmute::<u64, Handle>(bits)),
            _ => Value::from_bits(t, ty, bits),
        }
    }
}

// ANCHOR: arguments
/// The arguments of a call to C, sorted by where they go.
#[derive(Default)]
#[repr(C)]
pub struct Arguments {
    general: [u64; 6],
    vector: [u64; 8],
    generals: usize,
    vectors: usize,
    stack: Vec<u64>,
}

impl Arguments {
    /// Adds the next argument.
    #[inline]
    pub fn push(&mut self, value: Value) {
        let (registers, used) = match value {
            Value::Float(_) | Value::Double(_) => (&mut self.vector[..], &mut self.vectors),
            _ => (&mut self.general[..], &mut self.generals),
        };
        let bits = Word::from(value).general;
        match registers.get_mut(*used) {
            Some(register) => *register = bits,
            None => self.stack.push(bits),
        }
        *used += 1;
    }
}
// ANCHOR_END: arguments

impl Arguments {
    /// Calls a C function.
    ///
    /// # Safety
    /// The function must take these arguments, and return nothing or a single number or pointer.
    #[inline]
    pub unsafe fn call(&self, function: *const ()) -> Word {
        // SAFETY: the caller's promise, and the last two arguments describe one slice.
        unsafe { trampoline(self, function, self.stack.as_ptr(), self.stack.len()) }
    }
}

// ANCHOR: trampoline
#[unsafe(naked)]
unsafe extern "C" fn trampoline(
    registers: *const Arguments, // rdi
    function: *const (),         // rsi
    stack: *const u64,           // rdx
    count: usize,                // rcx
) -> Word {
    naked_asm!(
        "push rbp; mov rbp, rsp",
        "test cl, 1; jz 2f; push rax", // the stack must end up aligned to 16 bytes
        "2: test rcx, rcx; jz 3f",
        "dec rcx; push qword ptr [rdx + 8 * rcx]; jmp 2b", // the last argument goes first
        "3: mov r10, rdi; mov r11, rsi",
        "mov rdi, [r10]; mov rsi, [r10 + 8]; mov rdx, [r10 + 16]",
        "mov rcx, [r10 + 24]; mov r8, [r10 + 32]; mov r9, [r10 + 40]",
        ".irp n, 0,1,2,3,4,5,6,7; movq xmm\\n, [r10 + 48 + 8 * \\n]; .endr",
        "call r11",
        "leave; ret", // the result is still in rax or xmm0
    )
}
// ANCHOR_END: trampoline

/// The processor's numbers for the general registers that carry arguments, from `rdi` to `r9`.
pub const ARGUMENT_REGISTERS: [usize; 6] = [7, 6, 2, 1, 8, 9];
/// And for those that carry results: `rax`, and `rdx` for the second half of a small struct.
pub const RESULT_REGISTERS: [usize; 2] = [0, 2];

/// Where an argument or a result goes. Each kind is counted from zero, in the order of use.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the module describes them")]
pub enum Place {
    General(usize),
    Vector(usize),
    Stack(usize),
}

/// The registers that carry arguments, or the first two of each kind that carry results.
#[derive(Default)]
#[repr(C)]
pub struct Registers {
    general: [u64; 6],
    vector: [u64; 8],
}

impl Registers {
    /// One of them. The place must not be on the stack.
    pub fn at(&mut self, place: Place) -> &mut u64 {
        match place {
            Place::General(index) => &mut self.general[index],
            Place::Vector(index) => &mut self.vector[index],
            Place::Stack(_) => unreachable!("a stack slot is not a register"),
        }
    }
}

impl Arguments {
    /// Sets an argument whose place somebody else has worked out.
    pub fn put(&mut self, place: Place, bits: u64) {
        match place {
            Place::General(index) => self.general[index] = bits,
            Place::Vector(index) => self.vector[index] = bits,
            Place::Stack(index) => {
                self.stack.resize(self.stack.len().max(index + 1), 0);
                self.stack[index] = bits;
            }
        }
    }

    /// Like [`Arguments::call`], for a function that may be variadic or return a small struct.
    ///
    /// # Safety
    /// The function must take these arguments.
    pub unsafe fn call_for_registers(&self, function: *const ()) -> Registers {
        let mut results = Registers::default();
        // SAFETY: the caller's promise. The trampoline leaves `rax` alone on the way in, where it
        // bounds the number of vector arguments, and leaves every register alone on the way out.
        unsafe {
            asm!(
                "call {}", sym trampoline,
                in("rdi") self, in("rsi") function, in("rcx") self.stack.len(),
                inout("rax") self.vector.len() as u64 => results.general[0],
                inout("rdx") self.stack.as_ptr() as u64 => results.general[1],
                out("xmm0") results.vector[0], out("xmm1") results.vector[1],
                clobber_abi("C"),
            );
        }
        results
    }
}

/// Takes a call of any shape: the address that was called, the registers and the stack slots.
/// It leaves its results in the registers.
pub type Receiver = extern "C" fn(usize, &mut Registers, *const u64);

/// Machine code for a C function that hands each call to `receiver`. It may be put anywhere.
pub fn receive_with(receiver: Receiver) -> Vec<u8> {
    #[unsafe(naked)]
    unsafe extern "C" fn save_and_call() {
        naked_asm!(
            "sub rsp, 120",
            "mov [rsp], rdi; mov [rsp + 8], rsi; mov [rsp + 16], rdx",
            "mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9",
            ".irp n, 0,1,2,3,4,5,6,7; movq [rsp + 48 + 8 * \\n], xmm\\n; .endr",
            "mov rdi, r10; mov rsi, rsp; lea rdx, [rsp + 128]; call r11",
            "mov rax, [rsp]; mov rdx, [rsp + 8]; movq xmm0, [rsp + 48]; movq xmm1, [rsp + 56]",
            "add rsp, 120; ret",
        )
    }
    const LEA_R10_HERE: &[u8] = &[0x4c, 0x8d, 0x15, 0xf9, 0xff, 0xff, 0xff];
    const MOV_R11: &[u8] = &[0x49, 0xbb];
    let [receiver, target] =
        [receiver as *const (), save_and_call as *const ()].map(|it| (it as usize).to_le_bytes());
    [LEA_R10_HERE, MOV_R11, &receiver, MOV_RAX, &target, JMP_RAX].concat()
}

const MOV_RAX: &[u8] = &[0x48, 0xb8];
const JMP_RAX: &[u8] = &[0xff, 0xe0];

/// Machine code that jumps to a C function, having replaced its first two arguments.
pub fn jump_with(function: *const (), [first, second]: [usize; 2]) -> Vec<u8> {
    const MOV_RDI: &[u8] = &[0x48, 0xbf];
    const MOV_RSI: &[u8] = &[0x48, 0xbe];
    let [first, second, target] = [first, second, function as usize].map(usize::to_le_bytes);
    [MOV_RDI, &first, MOV_RSI, &second, MOV_RAX, &target, JMP_RAX].concat()
}

/// C's `va_list`: the registers of a variadic call, saved in memory, and how many have been read.
#[repr(C)]
pub struct VaList {
    general_offset: u32,
    vector_offset: u32,
    stack: *const u64,
    saved: *const u64,
}

impl VaList {
    /// C's `va_arg`.
    ///
    /// # Safety
    /// The next argument must be of this type.
    pub unsafe fn next(&mut self, t: &Thread, ty: BasicType) -> Value {
        // ANCHOR: va_arg
        let (offset, end, step) = match ty {
            BasicType::Float | BasicType::Double => (&mut self.vector_offset, 176, 16),
            _ => (&mut self.general_offset, 48, 8),
        };
        let place = if *offset < end {
            *offset += step;
            self.saved.wrapping_byte_add((*offset - step) as usize)
        } else {
            self.stack = self.stack.wrapping_add(1);
            self.stack.wrapping_sub(1)
        };
        // SAFETY: the caller's promise.
        let bits = unsafe { place.read() };
        // ANCHOR_END: va_arg
        match ty {
            // A `float` that is passed through `...` becomes a `double`.
            BasicType::Float => Value::Float(f64::from_bits(bits) as f32),
            _ => decode(t, ty, bits),
        }
    }
}

/// The address of a variadic function, which stable Rust cannot define. It has `$named` integer
/// parameters, and passes them to `$target` along with a [`VaList`], which goes in `$register`.
macro_rules! variadic {
    ($target:path, $named:literal, $register:literal) => {{
        #[unsafe(naked)]
        unsafe extern "C" fn gather() {
            std::arch::naked_asm!(
                "sub rsp, 200",
                "mov [rsp], rdi; mov [rsp + 8], rsi; mov [rsp + 16], rdx",
                "mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9",
                ".irp n, 0,1,2,3,4,5,6,7; movaps [rsp + 48 + 16 * \\n], xmm\\n; .endr",
                "mov dword ptr [rsp + 176], 8 * {named}; mov dword ptr [rsp + 180], 48",
                "lea rax, [rsp + 208]; mov [rsp + 184], rax; mov [rsp + 192], rsp",
                concat!("lea ", $register, ", [rsp + 176]"),
                "call {target}",
                "add rsp, 200; ret",
                named = const $named,
                target = sym $target,
            )
        }
        gather as *const ()
    }};
}
pub(crate) use variadic;
