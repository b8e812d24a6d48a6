//! Annotations. Each is shown twice: as pool indexes on one line, and then spelt out.

use super::Printer;
use crate::attribute::{Annotation, ElementValue, ShortTable, Target, TypeAnnotation};
use crate::error::Result;
use crate::{Attribute, Constant, FieldType, Table};

/// An annotation with its references left as numbers.
fn stored(annotation: Annotation) -> String {
    let elements = annotation.elements.iter();
    let pairs: Vec<_> =
        elements.map(|it| format!("#{}={}", it.name_index, stored_value(it.value))).collect();
    format!("#{}({})", annotation.type_index, pairs.join(","))
}

fn stored_value(value: ElementValue) -> String {
    match value {
        ElementValue::Constant(letter, index) => format!("{letter}#{index}"),
        ElementValue::Enum(class, name) => format!("e#{class}.#{name}"),
        ElementValue::Class(class) => format!("c#{class}"),
        ElementValue::Annotation(inner) => format!("@{}", stored(inner)),
        ElementValue::Array(values) => {
            format!("[{}]", values.iter().map(stored_value).collect::<Vec<_>>().join(","))
        }
    }
}

/// What a type annotation is on, and the numbers that say which one (JVMS §4.7.20.1).
fn target(Target { target_type, mut info }: Target) -> Result<String> {
    const TYPE_ARGUMENT: &[(&str, usize)] = &[("offset", 2), ("type_index", 1)];
    const BOUND: &[(&str, usize)] = &[("param_index", 1), ("bound_index", 1)];
    let (name, fields): (_, &[_]) = match target_type {
        0x00 => ("CLASS_TYPE_PARAMETER", &[("param_index", 1)]),
        0x01 => ("METHOD_TYPE_PARAMETER", &[("param_index", 1)]),
        0x10 => ("CLASS_EXTENDS", &[("type_index", 2)]),
        0x11 => ("CLASS_TYPE_PARAMETER_BOUND", BOUND),
        0x12 => ("METHOD_TYPE_PARAMETER_BOUND", BOUND),
        0x13 => ("FIELD", &[]),
        0x14 => ("METHOD_RETURN", &[]),
        0x15 => ("METHOD_RECEIVER", &[]),
        0x16 => ("METHOD_FORMAL_PARAMETER", &[("param_index", 1)]),
        0x17 => ("THROWS", &[("type_index", 2)]),
        0x40 => ("LOCAL_VARIABLE", &[]),
        0x41 => ("RESOURCE_VARIABLE", &[]),
        0x42 => ("EXCEPTION_PARAMETER", &[("exception_index", 2)]),
        0x43 => ("INSTANCEOF", &[("offset", 2)]),
        0x44 => ("NEW", &[("offset", 2)]),
        0x45 => ("CONSTRUCTOR_REFERENCE", &[("offset", 2)]),
        0x46 => ("METHOD_REFERENCE", &[("offset", 2)]),
        0x47 => ("CAST", TYPE_ARGUMENT),
        0x48 => ("CONSTRUCTOR_INVOCATION_TYPE_ARGUMENT", TYPE_ARGUMENT),
        0x49 => ("METHOD_INVOCATION_TYPE_ARGUMENT", TYPE_ARGUMENT),
        0x4A => ("CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT", TYPE_ARGUMENT),
        _ => ("METHOD_REFERENCE_TYPE_ARGUMENT", TYPE_ARGUMENT),
    };
    let mut text = name.to_string();
    for &(field, size) in fields {
        let value: u16 = if size == 1 { info.read::<u8>()?.into() } else { info.read()? };
        text += &format!(", {field}={value}");
    }
    if matches!(target_type, 0x40 | 0x41) {
        let mut ranges = Vec::new();
        for _ in 0..info.read::<u16>()? {
            let (start, length, slot): (u16, u16, u16) = (info.read()?, info.read()?, info.read()?);
            ranges.push(format!("start_pc={start}, length={length}, index={slot}"));
        }
        text += &format!(", {{{}}}", ranges.join("; "));
    }
    Ok(text)
}

impl Printer<'_> {
    /// Prints the body of an attribute that holds annotations. False if this is not one.
    pub(super) fn annotation_attribute(&mut self, name: &str, it: Attribute) -> Result<bool> {
        let pool = self.pool;
        match name {
            "RuntimeVisibleAnnotations" | "RuntimeInvisibleAnnotations" => {
                self.annotations(it.decode_as(pool)?)?;
            }
            "RuntimeVisibleParameterAnnotations" | "RuntimeInvisibleParameterAnnotations" => {
                let parameters: ShortTable<Table<Annotation>> = it.decode_as(pool)?;
                for (number, annotations) in parameters.iter().enumerate() {
                    self.section(&format!("parameter {number}:"), |this| {
                        this.annotations(annotations)
                    })?;
                }
            }
            "RuntimeVisibleTypeAnnotations" | "RuntimeInvisibleTypeAnnotations" => {
                self.type_annotations(it.decode_as(pool)?)?;
            }
            "AnnotationDefault" => {
                let value = it.decode_as(pool)?;
                let heading = format!("default_value: {}", stored_value(value));
                self.twice(&heading, &self.spelt_value(value)?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn twice(&mut self, heading: &str, spelt: &str) {
        self.page.line(heading);
        spelt.split('\n').for_each(|line| self.page.line(format!("  {line}")));
    }

    fn annotations(&mut self, annotations: Table<Annotation>) -> Result<()> {
        for (number, annotation) in annotations.iter().enumerate() {
            self.twice(&format!("{number}: {}", stored(annotation)), &self.spelt(annotation)?);
        }
        Ok(())
    }

    fn type_annotations(&mut self, annotations: Table<TypeAnnotation>) -> Result<()> {
        for (number, it) in annotations.iter().enumerate() {
            let mut heading =
                format!("{number}: {}: {}", stored(it.annotation), target(it.target)?);
            let steps = it.path.iter().map(|step| match step.kind {
                0 => "ARRAY".into(),
                1 => "INNER_TYPE".into(),
                2 => "WILDCARD".into(),
                _ => format!("TYPE_ARGUMENT({})", step.argument),
            });
            if !it.path.is_empty() {
                heading += &format!(", location=[{}]", steps.collect::<Vec<_>>().join(", "));
            }
            self.twice(&heading, &self.spelt(it.annotation)?);
        }
        Ok(())
    }

    /// An annotation with its references followed, and a line for each element.
    fn spelt(&self, annotation: Annotation) -> Result<String> {
        let descriptor = self.pool.utf8(annotation.type_index)?;
        let mut text = FieldType::parse(descriptor).map_or(descriptor.into(), |it| it.to_string());
        if !annotation.elements.is_empty() {
            text += "(";
            for element in annotation.elements {
                let value = self.spelt_value(element.value)?.replace('\n', "\n  ");
                text += &format!("\n  {}={value}", self.value(element.name_index)?);
            }
            text += "\n)";
        }
        Ok(text)
    }

    fn spelt_value(&self, value: ElementValue) -> Result<String> {
        Ok(match value {
            ElementValue::Constant(letter, index) => match (letter, self.pool.get(index)?) {
                ('B', _) => format!("(byte) {}", self.value(index)?),
                ('S', _) => format!("(short) {}", self.value(index)?),
                ('s', _) => format!("\"{}\"", self.value(index)?),
                ('Z', Constant::Integer(value)) => (value != 0).to_string(),
                ('C', Constant::Integer(unit)) => {
                    format!("'{}'", super::printable(&crate::text::from_utf16(&[unit as u16])))
                }
                _ => self.value(index)?,
            },
            ElementValue::Enum(class, name) => {
                format!("{}.{}", self.value(class)?, self.value(name)?)
            }
            ElementValue::Class(class) => format!("class {}", self.value(class)?),
            ElementValue::Annotation(inner) => format!("@{}", self.spelt(inner)?),
            ElementValue::Array(values) => {
                let values: Result<Vec<_>> = values.iter().map(|it| self.spelt_value(it)).collect();
                format!("[{}]", values?.join(","))
            }
        })
    }
}
