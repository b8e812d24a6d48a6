//! Random bytecode that verifies, and that javac would never write.
//!
//! It leaves locals and constants deep in the stack while it shuffles, stores, branches, loops,
//! calls and throws above them, for that is where a translator goes wrong. Whatever it discards
//! goes into a checksum, which each method returns.

use fastrand::Rng;

/// A type is the first letter of its opcodes. `a` is an array, or now and then null.
const TYPES: [char; 5] = ['i', 'l', 'f', 'd', 'a'];
const CONDITIONS: [&str; 6] = ["eq", "ne", "lt", "ge", "gt", "le"];
/// For each type of array: its name, the letter of its opcodes, and the type of an element.
const ARRAYS: [(&str, char, char); 8] = [
    ("boolean", 'b', 'i'),
    ("byte", 'b', 'i'),
    ("char", 'c', 'i'),
    ("short", 's', 'i'),
    ("int", 'i', 'i'),
    ("long", 'l', 'l'),
    ("float", 'f', 'f'),
    ("double", 'd', 'd'),
];
/// Each shuffle, with the slots that it moves and the slots that it moves them beneath.
const SHUFFLES: [(&str, usize, usize); 9] = [
    ("pop", 1, 0),
    ("pop2", 2, 0),
    ("dup", 1, 0),
    ("dup_x1", 1, 1),
    ("dup_x2", 1, 2),
    ("dup2", 2, 0),
    ("dup2_x1", 2, 1),
    ("dup2_x2", 2, 2),
    ("swap", 1, 1),
];
const CHECKSUM: usize = 20;

/// What the methods call. A double's bits are mixed in by arithmetic, since NaN's may vary.
const HELPERS: &str = "
.method static mix(JJ)J
    lload_0; lload_2; ldc2_w 1000003L; lmul; ladd; lreturn
.end method
.method static bits(D)J
    dload_0; d2l; dload_0; ldc2_w 1e9d; dmul; d2l; invokestatic Random/mix(JJ)J
    dconst_1; dload_0; ddiv; d2l; invokestatic Random/mix(JJ)J; lreturn
.end method
.method static three(III)B
    iload_0; iload_1; iload_2; isub; iinc 0 9; imul; iload_0; iadd; ireturn
.end method
.method static many(IJDF)D
    iload_0; i2d; lload_1; l2d; dsub; dload_3; fload 5; f2d; dsub; ddiv; dreturn
.end method
.method static first(FJI)F
    fload_0; lload_1; iload_3; lshr; l2f; fadd; freturn
.end method
";

fn slots(ty: char) -> usize {
    if matches!(ty, 'l' | 'd') { 2 } else { 1 }
}

/// The text of a class `Random`, with a case `seedN` for each seed.
pub fn class(seeds: std::ops::Range<u64>) -> String {
    let methods: String = seeds.map(method).collect();
    format!("\n.class public Random{HELPERS}{methods}").replace("; ", "\n")
}

fn method(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut types = [TYPES, TYPES].concat();
    rng.shuffle(&mut types);
    let place = |next: &mut usize, ty| Some((ty, std::mem::replace(next, *next + slots(ty))));
    let mut locals: Vec<_> = types.into_iter().scan(0, place).collect();
    if seed % 8 == 1 {
        locals.extend(TYPES.into_iter().scan(300, place));
    }
    let array = ARRAYS[rng.usize(..ARRAYS.len())];
    let (text, stack) = Default::default();
    let mut it = Generator { rng, text, stack, locals, array, names: 0, in_try: false };
    it.emit(format!("lconst_0; lstore {CHECKSUM}"));
    for local in it.locals.clone() {
        it.constant(local.0);
        it.access("store", local);
    }
    // Every fourth method is one straight line.
    it.block(40, if seed.is_multiple_of(4) { 0 } else { 2 });
    it.conform(&[]);
    for local in it.locals.clone() {
        it.access("load", local);
        it.absorb();
    }
    let Generator { text, .. } = it;
    format!(
        ".method public static seed{seed}()J; .limit stack 64; {text}lload {CHECKSUM}; lreturn
        .end method\n"
    )
}

struct Generator {
    rng: Rng,
    text: String,
    stack: Vec<char>,
    locals: Vec<(char, usize)>,
    array: (&'static str, char, char),
    /// How many labels and scratch locals have been named.
    names: usize,
    in_try: bool,
}

impl Generator {
    fn emit(&mut self, code: impl AsRef<str>) {
        self.text += code.as_ref();
        self.text.push('\n');
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self) -> usize {
        self.names += 1;
        CHECKSUM + 1 + self.names
    }

    /// Emits an instruction, after pushing whichever of its operands are not there already.
    fn apply(&mut self, takes: &[char], code: impl AsRef<str>, gives: &[char]) {
        let ready = (0..=takes.len()).rev().find(|&n| self.stack.ends_with(&takes[..n]));
        takes[ready.unwrap_or(0)..].iter().for_each(|&ty| self.push(ty));
        self.stack.truncate(self.stack.len() - takes.len());
        self.emit(code);
        self.stack.extend(gives);
    }

    fn constant(&mut self, ty: char) {
        let new_array = format!("iconst_4; newarray {}", self.array.0);
        let choices = match ty {
            'i' => {
                "iconst_m1,iconst_0,iconst_1,iconst_2,iconst_3,iconst_5,bipush -128,bipush 33,\
                 sipush 32767,ldc 32768,ldc -2147483648,ldc_w 2147483647,ldc 19088743"
            }
            'l' => {
                "lconst_0,lconst_1,ldc2_w -1L,ldc2_w 40000L,ldc2_w 2147483648L,\
                 ldc2_w -9223372036854775808L,ldc2_w 81985529216486895L"
            }
            'f' => "fconst_0,fconst_1,fconst_2,ldc -0.0f,ldc 0.1f,ldc -3e9f,ldc NaNf,ldc 1e-44f",
            'd' => {
                "dconst_0,dconst_1,ldc2_w -0.0d,ldc2_w 0.1d,ldc2_w -2.5d,ldc2_w NaNd,\
                 ldc2_w Infinityd,ldc2_w 1e300d"
            }
            _ if self.rng.u8(..50) == 0 => "aconst_null",
            _ => &new_array,
        };
        let choice = self.pick(&choices.split(',').collect::<Vec<_>>());
        self.apply(&[], choice, &[ty]);
    }

    fn local(&mut self, ty: char) -> (char, usize) {
        let fitting: Vec<_> = self.locals.iter().copied().filter(|it| it.0 == ty).collect();
        self.pick(&fitting)
    }

    fn access(&mut self, verb: &str, (ty, slot): (char, usize)) {
        let code = format!("{ty}{verb}{}{slot}", if slot < 4 { '_' } else { ' ' });
        if verb == "load" { self.apply(&[], code, &[ty]) } else { self.apply(&[ty], code, &[]) }
    }

    fn push(&mut self, ty: char) {
        let local = self.local(ty);
        if self.rng.u8(..3) == 0 { self.constant(ty) } else { self.access("load", local) }
    }

    /// Pops the top value into the checksum.
    fn absorb(&mut self) {
        let (_, letter, element) = self.array;
        match self.stack.pop().expect("there is a value") {
            'i' => self.emit("i2l"),
            'f' => self.emit("f2d; invokestatic Random/bits(D)J"),
            'd' => self.emit("invokestatic Random/bits(D)J"),
            'a' => {
                self.apply(&[], format!("iconst_1; {letter}aload"), &[element]);
                return self.absorb();
            }
            _ => {}
        }
        self.emit(format!("lload {CHECKSUM}; invokestatic Random/mix(JJ)J; lstore {CHECKSUM}"));
    }

    /// Makes the stack hold these types, as it must where paths meet.
    fn conform(&mut self, wanted: &[char]) {
        while !wanted.starts_with(&self.stack) {
            self.absorb();
        }
        wanted[self.stack.len()..].iter().for_each(|&ty| self.push(ty));
    }

    fn block(&mut self, length: usize, nesting: u8) {
        for _ in 0..self.rng.usize(..=length) {
            match self.rng.u8(..10) {
                _ if self.stack.len() > 8 => self.absorb(),
                0 if nesting > 0 => self.control(nesting - 1),
                1..=3 => self.shuffle(),
                _ => self.simple(),
            }
        }
    }

    fn shuffle(&mut self) {
        let (name, count, under) = self.pick(&SHUFFLES);
        let start_of = |slot_count: usize| {
            let above = |at: &usize| self.stack[*at..].iter().map(|&ty| slots(ty)).sum::<usize>();
            (0..self.stack.len()).find(|at| above(at) == slot_count)
        };
        let (Some(top), Some(bottom)) = (start_of(count), start_of(count + under)) else {
            let ty = self.pick(&TYPES);
            return self.push(ty);
        };
        let moved = self.stack.split_off(top);
        if !name.starts_with("pop") {
            self.stack.splice(bottom..bottom, moved.clone());
        }
        if name.starts_with("dup") {
            self.stack.extend(moved);
        }
        self.emit(name);
    }

    /// Masks the index or divisor on top, unless this is a time to take the risk.
    fn tame(&mut self, ty: char, code: &str) {
        if self.rng.u8(..if self.in_try { 2 } else { 40 }) != 0 {
            self.apply(&[ty], code, &[ty]);
        }
    }

    fn simple(&mut self) {
        let (any, (_, letter, element)) = (self.pick(&TYPES), self.array);
        let ty = self.stack.last().copied().unwrap_or(any);
        let (local, counter, other) = (self.local(ty), self.local('i').1, self.pick(&TYPES[..4]));
        let is_whole = matches!(ty, 'i' | 'l');
        match (self.rng.u8(..16), ty) {
            (0..=3, _) => self.push(any),
            (4 | 5, _) => self.access("store", local),
            (6, _) => {
                let amount = self.pick(&[1, -1, 127, 128, -32768]);
                self.emit(format!("nop; iinc {counter} {amount}"));
            }
            (7, 'a') => self.apply(&['a'], "arraylength", &['i']),
            (choice, 'a') => {
                self.apply(&['a', 'i'], "", &['a', 'i']);
                self.tame('i', "iconst_3; iand");
                if choice % 2 == 0 {
                    self.apply(&['a', 'i'], format!("{letter}aload"), &[element]);
                } else {
                    self.apply(&['a', 'i', element], format!("{letter}astore"), &[]);
                }
            }
            (7, _) => match self.rng.u8(..3) {
                0 => self.apply(&['i'; 3], "invokestatic Random/three(III)B", &['i']),
                1 => self.apply(&['f', 'l', 'i'], "invokestatic Random/first(FJI)F", &['f']),
                _ => self.apply(&['i', 'l', 'd', 'f'], "invokestatic Random/many(IJDF)D", &['d']),
            },
            (8 | 9, _) if other != ty => self.apply(&[ty], format!("{ty}2{other}"), &[other]),
            (8 | 9, _) => self.apply(&[ty], format!("{ty}neg"), &[ty]),
            (10, 'i') => {
                let code = self.pick(&["i2b", "i2c", "i2s"]);
                self.apply(&['i'], code, &['i']);
            }
            (10, _) => self.compare(ty),
            (11, _) if is_whole => {
                let shift = self.pick(&["shl", "shr", "ushr"]);
                self.apply(&[ty, 'i'], format!("{ty}{shift}"), &[ty]);
            }
            _ => {
                let all = ["add", "sub", "mul", "div", "rem", "and", "or", "xor"];
                let operator = self.pick(&all[..if is_whole { 8 } else { 5 }]);
                self.apply(&[ty, ty], "", &[ty, ty]);
                if is_whole && matches!(operator, "div" | "rem") {
                    self.tame(ty, &format!("{ty}const_1; {ty}or"));
                }
                self.apply(&[ty, ty], format!("{ty}{operator}"), &[ty]);
            }
        }
    }

    fn compare(&mut self, ty: char) {
        let nan = if ty == 'l' { "" } else { self.pick(&["l", "g"]) };
        self.apply(&[ty, ty], format!("{ty}cmp{nan}"), &['i']);
    }

    fn branch(&mut self, to: &str) {
        let (ty, condition) = (self.pick(&TYPES), self.pick(&CONDITIONS));
        match (ty, self.rng.bool()) {
            ('a', true) => {
                let test = self.pick(&["ifnull", "ifnonnull"]);
                self.apply(&['a'], format!("{test} {to}"), &[]);
            }
            ('a', false) => {
                let condition = self.pick(&CONDITIONS[..2]);
                self.apply(&['a', 'a'], format!("if_acmp{condition} {to}"), &[]);
            }
            ('i', true) => self.apply(&['i', 'i'], format!("if_icmp{condition} {to}"), &[]),
            _ => {
                if ty != 'i' {
                    self.compare(ty);
                }
                self.apply(&['i'], format!("if{condition} {to}"), &[]);
            }
        }
    }

    /// A block that starts and ends with the stacks given.
    fn arm(&mut self, label: &str, (start, end): (&[char], &[char]), nesting: u8) {
        self.stack = start.to_vec();
        self.emit(format!("{label}:"));
        // An arm with no steps of its own shares its place with whatever follows.
        if self.rng.u8(..4) != 0 {
            self.block(8, nesting);
        }
        self.conform(end);
    }

    fn control(&mut self, nesting: u8) {
        let n = self.name();
        let [a, b, c, end] = ["a", "b", "c", "end"].map(|it| format!("{it}{n}"));
        let (before, wide) = (self.stack.clone(), self.pick(&["", "", "_w"]));
        let same = (&before[..], &before[..]);
        match self.rng.u8(..7) {
            0 | 1 => {
                self.branch(&a);
                let start = self.stack.clone();
                self.block(8, nesting);
                if self.rng.bool() {
                    self.conform(&start);
                }
                let joined = self.stack.clone();
                self.emit(format!("goto{wide} {end}"));
                self.arm(&a, (&start, &joined), nesting);
            }
            2 => {
                let low = self.pick(&[-1, 0, 1, i32::MIN, i32::MAX - 1]);
                let table = format!("tableswitch {low} {a} {b} default {c}");
                let lookup = format!("lookupswitch {}: {a} 2: {b} default: {c}", low.min(1));
                let code = self.pick(&[&table, &lookup]);
                self.apply(&['i'], code, &[]);
                let start = self.stack.clone();
                self.arm(&a, (&start, &start), nesting);
                self.arm(&b, (&start, &before), nesting);
                self.emit(format!("goto {end}"));
                self.arm(&c, (&start, &before), nesting);
            }
            3 => {
                self.emit(format!("iconst_3; istore {n}"));
                self.arm(&a, same, nesting);
                self.emit(format!("iinc {n} -1; iload {n}; ifgt {a}"));
            }
            4 => {
                self.emit(format!("iconst_3; istore {n}; {a}: iinc {n} -1; iload {n}; iflt {end}"));
                self.arm(&b, same, nesting);
                self.emit(format!("goto {a}"));
            }
            5 => {
                self.emit(format!("goto {b}; {a}: astore {n}"));
                self.arm(&c, same, nesting);
                self.emit(format!("ret {n}; {b}: jsr{wide} {a}"));
                self.arm(&format!("again{n}"), same, 0);
                self.emit(format!("jsr {a}"));
            }
            _ => {
                let outer = std::mem::replace(&mut self.in_try, true);
                self.emit(format!("{a}: nop"));
                self.block(16, nesting);
                self.in_try = outer;
                let joined = self.stack.clone();
                self.emit(format!("goto {end}; {b}: pop; .catch all from {a} to {b} using {b}"));
                self.arm(&c, (&[], &joined), 0);
            }
        }
        self.emit(format!("{end}:"));
    }
}
