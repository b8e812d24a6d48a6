//! Generic signatures (JVMS §4.7.9.1), turned back into Java. A descriptor is a signature with no
//! generics in it, so this reads those too.

use crate::BasicType;

/// Type arguments nest, and each level is a Rust call.
const MAX_DEPTH: usize = 255;

/// The parts of a class's or a method's signature.
#[derive(Default)]
pub(super) struct Signature {
    /// Such as `<K, V extends Number>`, or empty.
    pub type_parameters: String,
    /// A method's parameters.
    pub parameters: Vec<String>,
    /// A field's type, a method's result, or a class's superclass and then its interfaces.
    pub types: Vec<String>,
    /// What a method throws.
    pub throws: Vec<String>,
}

impl Signature {
    /// `extends Object` is implied, and is shown only if `verbose`. None if `text` is malformed.
    pub fn parse(text: &str, verbose: bool) -> Option<Signature> {
        let mut parser = Parser { rest: text, depth: 0 };
        let mut signature = Signature::default();
        if parser.eat('<') {
            let parameters = parser.until('>', |parser| parser.type_parameter(verbose))?;
            signature.type_parameters = format!("<{}>", parameters.join(", "));
        }
        if parser.eat('(') {
            signature.parameters = parser.until(')', Parser::java_type)?;
        }
        while !parser.rest.is_empty() {
            let list = if parser.eat('^') { &mut signature.throws } else { &mut signature.types };
            list.push(parser.java_type()?);
        }
        (!signature.types.is_empty()).then_some(signature)
    }
}

struct Parser<'s> {
    rest: &'s str,
    depth: usize,
}

impl<'s> Parser<'s> {
    fn eat(&mut self, c: char) -> bool {
        self.rest.strip_prefix(c).map(|rest| self.rest = rest).is_some()
    }

    /// Everything before the first of `stops`.
    fn name(&mut self, stops: &[char]) -> Option<&'s str> {
        let name;
        (name, self.rest) = self.rest.split_at(self.rest.find(stops)?);
        Some(name)
    }

    fn until(
        &mut self,
        end: char,
        item: impl Fn(&mut Self) -> Option<String>,
    ) -> Option<Vec<String>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn type_parameter(&mut self, verbose: bool) -> Option<String> {
        let (name, mut bounds) = (self.name(&[':'])?, Vec::new());
        while self.eat(':') {
            // The first bound is a class, and is left empty if the others are all interfaces.
            if !self.rest.starts_with(':') {
                bounds.push(self.java_type()?);
            }
        }
        bounds.retain(|bound| verbose || bound != "java/lang/Object");
        let extends = if bounds.is_empty() { "" } else { " extends " };
        Some(format!("{name}{extends}{}", bounds.join(" & ")))
    }

    /// One type. Its packages keep their slashes.
    fn java_type(&mut self) -> Option<String> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_DEPTH + 1)?;
        let letter = *self.rest.as_bytes().first()?;
        self.rest = self.rest.get(1..)?;
        let java = match letter {
            b'[' => self.java_type()? + "[]",
            b'*' => "?".into(),
            b'+' => format!("? extends {}", self.java_type()?),
            b'-' => format!("? super {}", self.java_type()?),
            b'L' | b'T' => {
                let mut java = String::new();
                while !self.eat(';') {
                    java += self.name(&['<', ';'])?;
                    if self.eat('<') {
                        java += &format!("<{}>", self.until('>', Self::java_type)?.join(", "));
                    }
                }
                java
            }
            _ => BasicType::from_letter(letter)?.java_name().into(),
        };
        self.depth -= 1;
        Some(java)
    }
}
