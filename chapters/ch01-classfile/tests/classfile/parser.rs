//! Text, descriptors and instructions, and the parser against its plain version.

use ch01_classfile::operands::Spelling;
use ch01_classfile::{ClassFile, Constant, FieldType, Instruction, Instructions, Kind, Member};
use ch01_classfile::{MethodDescriptor, Opcode, Reader, text};
use pretty_assertions::assert_eq;

use crate::steps::plain;

#[test]
fn any_java_string_survives_the_trip_through_rust() {
    let units = [0, 0x41, 0xE9, 0x4E2D, 0xD83D, 0xDBFE, 0xDBFF, 0xDC00, 0xDE00, 0xDFFF, 0xFFFF];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let java: Vec<u16> = (0..random.usize(..6)).filter_map(|_| random.choice(units)).collect();
        let file = text::to_modified_utf8(&text::from_utf16(&java)).into_owned();
        assert!(file.iter().all(|&byte| byte != 0 && byte < 0xF0));
        let rust = text::from_modified_utf8(&file).unwrap();
        assert_eq!(text::to_utf16(&rust).collect::<Vec<_>>(), java);
    }
}

#[test]
fn descriptors_parse_or_are_refused() {
    let method = MethodDescriptor::parse("(J[[DLa/B;)[I").unwrap();
    assert_eq!(method.external("f"), "int[] f(long, double[][], a.B)");
    assert_eq!(method.parameter_slots(), 4);
    for bad in ["", "V", "[", "L;", "La", "II", "é"] {
        assert_eq!(FieldType::parse(bad), None, "{bad}");
    }
    for bad in ["", "(", "()", "(V)V", "()VV", "()[V"] {
        assert_eq!(MethodDescriptor::parse(bad), None, "{bad}");
    }
}

/// The decoder finds a family's members by arithmetic. Their names say what the answer must be.
#[test]
fn each_typed_opcode_means_what_its_name_says() {
    use Instruction::*;
    let letter = |kind: Kind| ["i", "l", "f", "d", "a"][kind as usize];
    let mut checked = 0;
    for &opcode in Opcode::ALL {
        let bytes = [opcode as u8, 0, 0, 0, 0];
        let decoded = Spelling::read(&mut Reader::new(&bytes)).ok().and_then(Instruction::of);
        let slot =
            |slot| if opcode.mnemonic().contains('_') { format!("_{slot}") } else { String::new() };
        let name = match decoded {
            Some(Load(kind, index)) => format!("{}load{}", letter(kind), slot(index)),
            Some(Store(kind, index)) => format!("{}store{}", letter(kind), slot(index)),
            Some(Arithmetic(operator, kind)) => format!("{}{operator:?}", letter(kind)),
            Some(Negate(kind)) => format!("{}neg", letter(kind)),
            Some(Convert(from, to)) => format!("{}2{}", letter(from), letter(to)),
            Some(If(condition, _)) => format!("if{condition:?}"),
            Some(IfCompare(condition, kind, _)) => format!("if_{}cmp{condition:?}", letter(kind)),
            Some(Return(Some(kind))) => format!("{}return", letter(kind)),
            _ => continue,
        };
        assert_eq!(name.to_lowercase(), opcode.mnemonic());
        checked += 1;
    }
    assert_eq!(checked, 117);
}

#[test]
fn decoding_stops_at_the_first_bad_instruction() {
    for (code, message) in [
        (&[0, 0xFE, 0][..], "Bad instruction: fe"),
        (&[0, 0x11, 0], "Code ends within an instruction"),
        (&[0, 0xA7, 0, 9, 0], "Illegal target of jump or branch"),
        (&[0, 0xC4, 0x60, 0], "Bad wide instruction"),
    ] {
        let decoded: Vec<_> = Instructions::new(code).collect();
        let [Ok(_), Err(error)] = &decoded[..] else { panic!("{decoded:?}") };
        assert_eq!((error.offset(), error.message()), (1, message));
    }
}

#[test]
fn the_plain_parser_finds_the_same_parts() {
    let copy = |all: ch01_classfile::Attributes| -> Vec<_> {
        all.iter().map(|it| (it.name_index, it.bytes().to_vec())).collect()
    };
    let member = |it: &Member| plain::Member {
        header: [it.access.bits(), it.name_index, it.descriptor_index],
        attributes: copy(it.attributes),
    };
    for bytes in crate::java_base().iter().step_by(10) {
        let (class, plain) = (ClassFile::parse(bytes).unwrap(), plain::parse(bytes).unwrap());
        assert_eq!(class.pool.len(), plain.pool.len());
        for (index, constant) in (0..).zip(&plain.pool) {
            match constant {
                plain::Constant::Unusable => assert_eq!(class.pool.tag(index), None),
                plain::Constant::Text(it) => {
                    assert_eq!(class.pool.get(index), Ok(Constant::Utf8(it)))
                }
                plain::Constant::Other(tag, _) => assert_eq!(class.pool.tag(index), Some(*tag)),
            }
        }
        assert_eq!([class.access.bits(), class.this_class, class.super_class], plain.header);
        assert_eq!(class.interfaces.iter().collect::<Vec<_>>(), plain.interfaces);
        assert_eq!(class.fields.iter().map(member).collect::<Vec<_>>(), plain.fields);
        assert_eq!(class.methods.iter().map(member).collect::<Vec<_>>(), plain.methods);
        assert_eq!(copy(class.attributes), plain.attributes);
    }
}
