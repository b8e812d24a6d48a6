//! Makes up Java methods. They mean nothing, but they use all that a compiler can get wrong.
//!
//! The grammar is a table of patterns. In one, `$i` stands for any `int` expression, `$l` for a
//! `long`, `$d` for a `double`, `$o` for an object, `$c` for a condition and `$s` for statements.
//! `$k` is an index, `$n` a fresh name and `$v` the last such name.

const METHODS: usize = 12;
const PARAMETERS: &str = "int a, long p, double x, int[] array, Base o";

const INT_LEAVES: &[&str] = &[
    "a", "b", "c", "a", "b", "c", "0", "1", "-1", "7", "33", "255", "0x7fffffff", "0x80000000",
    "counter", "phase", "o.i", "q.i", "q.getI()", "q.b", "q.c", "array.length", "shared.i", "q.v",
];
const INTS: &[&str] = &[
    "($i + $i)", "($i - $i)", "($i * $i)", "($i / ($i | 1))", "($i % ($i | 1))", "($i / b)",
    "($i & $i)", "($i | $i)", "($i ^ $i)", "($i << $i)", "($i >> $i)", "($i >>> $i)", "(- $i)",
    "($i / 7)", "($i % 8)", "((byte) $i)", "((char) $i)", "((short) $i)", "((int) $l)",
    "((int) $d)", "((int) (float) $d)", "($c ? $i : $i)", "array[$k]", "bytes[$k]", "small[$i & 3]",
    "small[2]", "TABLE[$i & 7]", "grid[$i & 1][$i & 1]", "Math.min($i, $i)", "Math.max($i, $i)",
    "Math.abs($i)", "Integer.bitCount($i)", "Long.numberOfLeadingZeros($l)",
    "Integer.rotateLeft($i, $i)", "Integer.reverseBytes($i)", "Long.compare($l, $l)",
    "Double.compare($d, $d)", "$o.weigh($i)", "((Shape) $o).weigh($i)", "$o.rare($i)", "$o.i",
    "$o.locked($i | 1)", "viaHandle($o, $i)", "apply(adder($i), $i)", "new Pair($i, $l).first()",
    "((int) FIELD.getAndAdd(q, (int) $i))", "WORDS[$i & phase + 1].length()", "Integer.valueOf($i).hashCode()",
    "WORDS[phase == 0 ? 0 : $i & 3].charAt($i & 1)", "(b = $i)", "c++",
];
const LONG_LEAVES: &[&str] = &["p", "r", "p", "r", "-1L", "5L", "0x8000000000000000L", "1L << 40", "q.l"];
const LONGS: &[&str] = &[
    "($l + $l)", "($l - $l)", "($l * $l)", "($l / ($l | 1))", "($l % ($l | 1))", "($l ^ $l)",
    "($l << $i)", "($l >>> $i)", "($l >> $i)", "((long) $i)", "((long) $d)", "($c ? $l : $l)",
    "Math.multiplyHigh($l, $l)", "((Shape) $o).twice($l)", "new Pair($i, $l).second()",
    "many($i, $l, $d, $o, (float) $d, $i, $l)", "Double.doubleToLongBits($d)", "Math.abs($l)",
];
const DOUBLE_LEAVES: &[&str] = &["x", "y", "x", "y", "0.0", "-0.0", "0.1", "2.0", "q.d"];
const DOUBLES: &[&str] = &[
    "($d + $d)", "($d - $d)", "($d * $d)", "($d / $d)", "($d % $d)", "(- $d)", "((double) $i)",
    "((double) $l)", "((double) ((float) $d * (float) $i))", "((double) ((float) $l % 3.5f))",
    "Math.sqrt($d)", "Math.abs($d)", "Math.floor($d)", "Math.rint($d)", "Math.max($d, $d)",
    "($c ? $d : $d)",
];
const OBJECT_LEAVES: &[&str] = &["o", "q", "o", "q", "shared", "local"];
const OBJECTS: &[&str] = &[
    "new Base($i)", "new Left($i)", "($c ? $o : $o)", "(phase == 2 && $c ? $o.next : q)",
    "(phase > 0 && $c ? (Left) (Base) $o : q)", "objects[$i & 1]", "((Base) (Object) $o)",
];
const CONDITION_LEAVES: &[&str] = &["phase == 0", "phase > 0", "a < b", "o == null", "(c & 1) == 0", "flags[1]"];
const CONDITIONS: &[&str] = &[
    "($i < $i)", "($i >= $i)", "($i == $i)", "($i != 0)", "($l > $l)", "($l <= $l)", "($d < $d)",
    "($d >= $d)", "($d == $d)", "($d != $d)", "(!($d > $d))", "((float) $d <= 2f)", "($c && $c)",
    "($c || $c)", "((Object) $o == $o)", "((Object) $o instanceof Left)",
    "((Object) $o instanceof Comparable)", "((Object) $o.getClass() == Base.class)",
    "FIELD.compareAndSet(q, (int) $i, (int) $i)",
];
const SIMPLE: &[&str] = &[
    "a = $i;", "b += $i;", "c ^= $i;", "r += $l;", "y = $d;", "note($i);", "note($l);", "counter += $i;",
    "array[$k] += $i;", "bytes[$k] = (byte) $i;", "small[1] = $i;", "flags[$i & 1] = $c;",
    "grid[1][$i & 1] = $i;", "$o.i = $i;", "q.l += $l;", "q.b = (byte) $i;", "q.c += $i;", "q.d = $d;",
    "q.v = $i;", "q = $o;", "q.next = $o;", "local.i += $i;", "local.b += $i;", "objects[$i & 1] = $o;",
    "if (phase == 2 && $c) shared = anObject(); if (shared == null) shared = q;",
    "if (phase > 0 && $c) note(local);", "if (phase > 0 && $c) ((Object[]) objects)[0] = WORDS;",
    "if (phase > 0 && $c) throw new IllegalStateException();", "if ($c && $c) return $l;",
    "System.arraycopy(array, $i & 7, array, 1, $i & 7);", "$call", "$lanes", "$lanes", "$lanes",
];
const COMPOUND: &[&str] = &[
    "if ($c) { $s }", "if ($c) { $s } else { $s }",
    "for (int $n = 0; $v < array.length; $v++) { $s }",
    "for (int $n = $i & 7; $v <= (a & 31); $v += 3) { $s }",
    "for (int $n = $i & 31; $v >= 0; $v--) { $s if ($c) break; }",
    "for (int $n = 0, end = b & 63; $v < end; $v++) { r += array[$v] * $v; }",
    "for (int $n = 1; $v < array.length - 1; $v++) { array[$v] += array[$v - 1] ^ array[$v + phase]; }",
    "for (int $n = 40; $v > (c & 3); $v -= 2) { b += bytes[$v]; }",
    "for (int $n = 0x7ffffff0; $v > 0; $v += 5) { b += array[$v - 0x7ffffff0]; }",
    "{ int $n = 0; do { $s if ($c) continue; $s } while (++$v < 4); }",
    "{ int $n = 0; while (true) { if ($c) { $s } else { $s } if (++$v > 5) break; } }",
    "switch ($i & 7) { case 0: $s case 1: $s break; case 2: case 4: b++; break; default: $s }",
    "switch (0 + $i) { case -1: $s break; case 1: case 255: case 4000: case 0x80000000: $s }",
    "try { $s } catch (ArithmeticException | NullPointerException $n) { caught($v); $s }",
    "try { $s } catch (RuntimeException $n) { b++; }", "try { $s } finally { c += local.i; }",
    "try { $s b += picky($i); $s } catch (UnsupportedOperationException $n) { $s }",
    "try { synchronized (local) { c += guarded($i); } } catch (ArithmeticException $n) { b--; } catch (RuntimeException other) { c++; }",
    "for (int $n = 0; $v < 6; $v++) { try { $s if ($c) throw SIGNAL; a += picky($v); } catch (UnsupportedOperationException e$v) { b++; } }",
    "synchronized ($o) { $s }", "synchronized (local) { $s }",
    "synchronized (q) { b++; } synchronized (q) { c--; }",
    "{ Base $n = new Base($i); $v.next = new Left($i); $s b += $v.next.weigh($v.i); }",
];
/// For loops that could be vectorised. `T` is the type of the elements, and `_` an expression.
const LANE_LEAVES: &[&str] = &[
    "from[at]", "from[at]", "to[at]", "from[at - 1]", "from[at + phase]", "to[at + 1]", "from[3]",
    "(T) a", "(T) 3", "(T) at",
];
const ANY_LANES: &[&str] = &["(_ + _)", "(_ - _)", "(_ * _)", "(- _)", "((T) _)", "Math.abs(_)", "Math.min(_, _)"];
const INTEGER_LANES: &[&str] = &["(_ & _)", "(_ ^ _)", "(_ | _)", "(_ << a)", "(_ >> 3)", "(_ >>> b)", "(_ << _)"];
const FLOAT_LANES: &[&str] = &["(_ / _)", "(_ % _)", "Math.sqrt(_)"];
const LANE_STEPS: &[&str] = &[
    "to[at] = (T) _;", "to[at] += _;", "to[at] = (T) _; from[at] = (T) _;", "to[at + 1] = (T) _;",
    "total += _;", "total += _; to[at] = total;", "to[at] = (T) _; total += _;",
];

struct Generator {
    random: fastrand::Rng,
    /// The method that is being written. It may call only earlier ones.
    method: usize,
    names: usize,
    /// The loop variables that are in scope.
    indexes: Vec<String>,
}

/// The class `Generated`, for a seed.
pub fn program(seed: u64) -> String {
    let mut it = Generator { random: fastrand::Rng::with_seed(seed), method: 0, names: 0, indexes: Vec::new() };
    let mut text = format!("class Generated extends Prelude {{\nstatic final int COUNT = {METHODS};\n");
    for method in 0..METHODS {
        it.method = method;
        let modifier = if it.random.u8(..8) == 0 { "synchronized" } else { "" };
        let body = it.expand("$s $s", 3);
        text += &format!("static {modifier} long m{method}({PARAMETERS}) {{\n");
        text += "int b = a + 1, c = 3; long r = p; double y = x; Base q = new Base(2), local = new Base(a);\n";
        let locals = [
            ("bytes", "byte[] bytes = new byte[48];"),
            ("small", "int[] small = {a, 2, b, 4};"),
            ("flags", "boolean[] flags = new boolean[2];"),
            ("grid", "int[][] grid = new int[2][2];"),
            ("objects", "Base[] objects = {q, q};"),
        ];
        text.extend(locals.iter().filter(|it| body.contains(it.0)).map(|it| it.1));
        text += &format!("\n{body}\nreturn r + a + b + c + (long) y + local.i + local.b;\n}}\n");
    }
    text += &format!("static long call(int method, {PARAMETERS}) {{\nswitch (method) {{\n");
    text.extend((0..METHODS).map(|it| format!("case {it}: return m{it}(a, p, x, array, o);\n")));
    text + "default: return 0;\n}\n}\n}\n"
}

impl Generator {
    /// Fills in a pattern. Once `depth` runs out, only leaves are chosen.
    fn expand(&mut self, pattern: &str, depth: u32) -> String {
        let (mut parts, mut name, scope) = (pattern.split('$'), String::new(), self.indexes.len());
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (letter, rest) = part.split_at(1);
            text += &match letter {
                _ if part == "call" => return self.call(),
                _ if part == "lanes" => return self.lanes(),
                "i" => self.choose(INT_LEAVES, INTS, depth),
                "l" => format!("({})", self.choose(LONG_LEAVES, LONGS, depth)),
                "d" => format!("({})", self.choose(DOUBLE_LEAVES, DOUBLES, depth)),
                "o" => self.choose(OBJECT_LEAVES, OBJECTS, depth),
                "c" => format!("({})", self.choose(CONDITION_LEAVES, CONDITIONS, depth)),
                "k" => self.index(depth),
                "s" => {
                    self.indexes.extend(pattern.starts_with("for").then(|| name.clone()));
                    (0..self.random.u8(1..4)).map(|_| self.statement(depth) + "\n").collect()
                }
                "n" => {
                    self.names += 1;
                    name = format!("v{}", self.names);
                    name.clone()
                }
                _ => name.clone(),
            };
            text += rest;
        }
        self.indexes.truncate(scope);
        text
    }

    fn pick(&mut self, patterns: &[&'static str]) -> &'static str {
        patterns[self.random.usize(..patterns.len())]
    }

    fn choose(&mut self, leaves: &[&'static str], others: &[&'static str], depth: u32) -> String {
        let is_leaf = depth == 0 || self.random.u8(..3) == 0;
        let pattern = self.pick(if is_leaf { leaves } else { others });
        self.expand(pattern, depth.saturating_sub(1))
    }

    fn statement(&mut self, depth: u32) -> String {
        let is_simple = depth == 0 || self.random.bool();
        let pattern = self.pick(if is_simple { SIMPLE } else { COMPOUND });
        self.expand(pattern, if is_simple { 2 } else { depth - 1 })
    }

    fn index(&mut self, depth: u32) -> String {
        match self.random.choice(&self.indexes).cloned().filter(|_| self.random.u8(..4) > 0) {
            Some(index) => index + self.pick(&["", "", " + phase", " - (phase >> 1)"]),
            None => self.expand("$i & 31", depth.min(1)),
        }
    }

    fn lanes(&mut self) -> String {
        let ty = self.pick(&["byte", "short", "char", "int", "int", "long", "float", "double"]);
        let special = if matches!(ty, "float" | "double") { FLOAT_LANES } else { INTEGER_LANES };
        let (mut step, operations) = (self.pick(LANE_STEPS).to_owned(), [ANY_LANES, special].concat());
        for patterns in [&operations[..], &[&operations, LANE_LEAVES, LANE_LEAVES].concat(), LANE_LEAVES] {
            let (first, rest) = step.split_once('_').unwrap_or((&step, ""));
            let filled = rest.split('_').filter(|_| step.contains('_')).map(|text| self.pick(patterns).to_owned() + text);
            step = first.to_owned() + &filled.collect::<String>();
        }
        let each = format!("for (int at = 1 + (a & 3), end = 78 - (b & 15); at < end; at++) {{ {step} }}");
        format!("{{ T[] to = T0, from = T1; T total = 0; {each} r += (long) total; }}").replace('T', ty)
    }

    /// A call from inside a loop, or too many of them, would take too long.
    fn call(&mut self) -> String {
        match self.method.checked_sub(self.random.usize(4..9)).filter(|_| self.indexes.is_empty()) {
            Some(callee) => self.expand(&format!("r += m{callee}($i, $l, $d, array, $o);"), 1),
            None => String::new(),
        }
    }
}
