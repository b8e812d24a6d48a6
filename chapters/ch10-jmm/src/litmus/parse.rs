//! Reading a litmus test. Each line is one statement, with spaces between its words.

use super::{Kind, Op, Test, Variable};

#[derive(Default)]
struct Parser {
    test: Test,
    /// The lines of the current thread whose blocks have yet to be closed.
    open: Vec<usize>,
}

impl Test {
    /// Reads a test, or says what is wrong with it.
    pub fn parse(text: &str) -> Result<Test, String> {
        let mut parser = Parser::default();
        for (line, number) in text.lines().zip(1..) {
            let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
            let words: Vec<_> = words.collect();
            parser.line(&words).map_err(|problem| format!("line {number}: {problem}"))?;
        }
        parser.check_closed()?;
        if parser.test.threads.is_empty() || parser.test.watched.is_empty() {
            return Err("a test needs a `thread`, and something to `watch`".into());
        }
        Ok(parser.test)
    }
}

impl Parser {
    fn line(&mut self, words: &[&str]) -> Result<(), String> {
        match words {
            [] => {}
            [kind @ ("shared" | "volatile"), names @ ..] => {
                let kind = if *kind == "shared" { Kind::Plain } else { Kind::Volatile };
                names.iter().try_for_each(|name| self.declare(name, kind).map(drop))?;
            }
            ["watch", names @ ..] => {
                for name in names {
                    let found = self.test.find(name).ok_or(format!("there is no `{name}`"))?;
                    self.test.watched.push(found);
                }
            }
            ["thread"] => self.check_closed().map(|()| self.test.threads.push(Vec::new()))?,
            _ if self.test.threads.is_empty() => return Err("expected `thread`".into()),
            _ => self.statement(words).map(|op| self.code().push(op))?,
        }
        Ok(())
    }

    fn statement(&mut self, words: &[&str]) -> Result<Op, String> {
        let (here, target) = (self.code().len(), self.test.shared(words[0]));
        Ok(match (words, target) {
            (["fence"], _) => Op::Fence,
            (["if", local, "==", value, "{"], _) => {
                self.open.push(here);
                Op::If(self.local(local)?, number(value)?, here)
            }
            (["synchronized", "{"], _) => {
                if self.open.clone().iter().any(|&line| self.code()[line] == Op::Lock) {
                    return Err("this thread has the lock already".into());
                }
                self.open.push(here);
                Op::Lock
            }
            (["}"], _) => {
                let opening = self.open.pop().ok_or("there is nothing to close")?;
                let Op::If(_, _, end) = &mut self.code()[opening] else { return Ok(Op::Unlock) };
                *end = here;
                Op::EndIf
            }
            ([_, "=", local, "+", it], Some(to)) => {
                Op::Store(to, Some(self.local(local)?), number(it)?)
            }
            ([_, "=", value], Some(to)) => match number(value) {
                Ok(constant) => Op::Store(to, None, constant),
                Err(_) => Op::Store(to, Some(self.local(value)?), 0),
            },
            ([local, "=", from], None) => {
                let from = self.test.shared(from).ok_or(format!("`{from}` is not shared"))?;
                Op::Load(self.local(local)?, from)
            }
            _ => return Err(format!("`{}` is not a statement", words.join(" "))),
        })
    }

    fn code(&mut self) -> &mut Vec<Op> {
        self.test.threads.last_mut().expect("statements come after `thread`")
    }

    fn check_closed(&self) -> Result<(), String> {
        if self.open.is_empty() { Ok(()) } else { Err("a `}` is missing".into()) }
    }

    fn declare(&mut self, name: &str, kind: Kind) -> Result<Variable, String> {
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric());
        if !is_name || self.test.find(name).is_some() {
            return Err(format!("`{name}` cannot be a new variable"));
        }
        self.test.variables.push((name.into(), kind));
        Ok(self.test.variables.len() - 1)
    }

    /// A local of the current thread, which its first use declares.
    fn local(&mut self, name: &str) -> Result<Variable, String> {
        let kind = Kind::Local(self.test.threads.len() - 1);
        match self.test.find(name) {
            Some(found) if self.test.variables[found].1 == kind => Ok(found),
            Some(_) => Err(format!("`{name}` is not a local of this thread")),
            None => self.declare(name, kind),
        }
    }
}

fn number(word: &str) -> Result<i32, String> {
    word.parse().map_err(|_| format!("`{word}` is not an int"))
}
