//! A test as a Java program: `Runner.java`, and a class `Trial` that holds one run's variables.

use super::{Kind, Op, Test, Variable};

impl Test {
    /// The source of a class `Runner`, whose argument is the number of times to run the test.
    pub fn to_java(&self) -> String {
        let runner = include_str!("Runner.java").lines().filter(|line| !line.contains("ANCHOR"));
        let mut lines: Vec<String> = runner.map(String::from).collect();
        let names = || self.watched.iter().map(|&it| self.name(it));
        let format: Vec<_> = names().map(|name| format!("{name}=%s")).collect();
        let values: Vec<_> = names().map(|name| format!("${name}")).collect();
        lines.push(format!(
            "\nfinal class Trial {{\n    static final int THREADS = {};",
            self.threads.len()
        ));
        lines.push(format!("    static final String FORMAT = \"{}\";", format.join(" ")));
        // The dollars keep a test's names apart from Java's keywords, and from ours.
        for (name, kind) in &self.variables {
            let modifier = if *kind == Kind::Volatile { "volatile " } else { "" };
            lines.push(format!("    {modifier}int ${name};"));
        }
        lines.push(format!(
            "\n    List<Integer> outcome() {{ return List.of({}); }}",
            values.join(", ")
        ));
        lines.push("\n    void run(int thread) {".into());
        for (thread, code) in self.threads.iter().enumerate() {
            lines.push(format!("        if (thread == {thread}) {{"));
            let mut depth = 3;
            for &op in code {
                depth -= usize::from(matches!(op, Op::EndIf | Op::Unlock));
                lines.push("    ".repeat(depth) + &self.statement(op));
                depth += usize::from(matches!(op, Op::If(..) | Op::Lock));
            }
            lines.push("        }".into());
        }
        lines.join("\n") + "\n    }\n}\n"
    }

    fn statement(&self, op: Op) -> String {
        let name = |variable: Variable| format!("${}", self.name(variable));
        match op {
            Op::Load(local, from) => format!("{} = {};", name(local), name(from)),
            Op::Store(to, None, constant) => format!("{} = {constant};", name(to)),
            Op::Store(to, Some(local), it) => format!("{} = {} + {it};", name(to), name(local)),
            Op::If(local, wanted, _) => format!("if ({} == {wanted}) {{", name(local)),
            Op::Lock => "synchronized (this) {".into(),
            Op::EndIf | Op::Unlock => "}".into(),
            Op::Fence => "java.lang.invoke.VarHandle.fullFence();".into(),
        }
    }
}
