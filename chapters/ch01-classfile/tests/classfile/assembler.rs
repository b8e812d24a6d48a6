//! The assembler writes what it is told, and blames the right line when it cannot.

use ch01_classfile::attribute::{FrameKind, VerificationType};
use ch01_classfile::{ClassFile, Constant, HandleKind, Instruction, assemble};
use indoc::{formatdoc, indoc};
use pretty_assertions::assert_eq;

/// A class whose one method has this body, starting on line 3.
fn with_body(body: &str) -> String {
    format!(".class A\n.method static f(J)V\n{body}\n.end method")
}

fn bytecode(body: &str) -> Vec<u8> {
    let bytes = assemble(&with_body(body)).unwrap();
    let class = ClassFile::parse(&bytes).unwrap();
    class.methods[0].code(&class.pool).unwrap().unwrap().bytecode.to_vec()
}

#[test]
fn branches_count_from_their_own_opcode() {
    assert_eq!(
        bytecode("top: nop\nifeq end\njsr top\ngoto_w top+1\nend: return"),
        [0, 0x99, 0, 11, 0xa8, 0xff, 0xfc, 0xc8, 0xff, 0xff, 0xff, 0xfa, 0xb1]
    );
}

#[test]
fn wide_is_added_when_needed_and_kept_when_written() {
    assert_eq!(bytecode("iload 255"), [0x15, 255]);
    assert_eq!(bytecode("ret 256"), [0xc4, 0xa9, 1, 0]);
    assert_eq!(bytecode("wide iload 1"), [0xc4, 0x15, 0, 1]);
    assert_eq!(bytecode("iinc 1 -1"), [0x84, 1, 0xff]);
    assert_eq!(bytecode("iinc 1 128"), [0xc4, 0x84, 0, 1, 0, 128]);
    assert_eq!(bytecode("ldc #256"), [0x13, 1, 0]);
}

#[test]
fn switches_decode_to_their_cases_at_every_alignment() {
    for padding in 0..4 {
        for switch in ["tableswitch 7 a\nb\ndefault: a", "lookupswitch 7: a 8: b default a"] {
            let code = bytecode(&format!("{}{switch}\na: nop\nb: return", "nop\n".repeat(padding)));
            let decoded = ch01_classfile::Instructions::at(&code, padding).next();
            let Some(Ok((_, Instruction::Switch(switch)))) = decoded else { panic!("{decoded:?}") };
            let (a, b) = (code.len() - 2, code.len() - 1);
            assert_eq!(switch.cases().collect::<Vec<_>>(), [(7, a), (8, b)]);
            assert_eq!(switch.default_target(), a);
        }
    }
}

#[test]
fn a_number_takes_the_type_of_its_suffix_or_its_field() {
    for (field, literal, expected) in [
        ("I", "-7", Constant::Integer(-7)),
        ("I", "0xffffffff", Constant::Integer(-1)),
        ("I", "7L", Constant::Long(7)),
        ("J", "7", Constant::Long(7)),
        ("F", "7", Constant::Float(7.0)),
        ("D", "7", Constant::Double(7.0)),
        ("I", "1.5", Constant::Float(1.5)),
        ("I", "-Infinityd", Constant::Double(f64::NEG_INFINITY)),
    ] {
        let bytes = assemble(&format!(".class A\n.field static x {field} = {literal}")).unwrap();
        let class = ClassFile::parse(&bytes).unwrap();
        let index = class.fields[0].attributes.constant_value(&class.pool).unwrap().unwrap();
        assert_eq!(class.pool.get(index), Ok(expected), "{field} = {literal}");
    }
}

#[test]
fn a_member_has_several_spellings() {
    let spellings = ["p/B/g(I)V", "p/B.g:(I)V", "p/B/g (I)V", r#""p/B" "g" "(I)V""#];
    let classes = spellings.map(|it| assemble(&with_body(&format!("invokestatic {it}"))).unwrap());
    assert!(classes.iter().all(|class| *class == classes[0]));
}

#[test]
fn dynamic_constants_nest_and_share_bootstrap_rows() {
    let inner = "dynamic x I { invokestatic B/inner()I 1 }";
    let bytes = assemble(&with_body(&formatdoc! {"
        invokedynamic run()V {{ newinvokespecial B/<init>()V
            {inner} {inner} \"text\" }}
    "}))
    .unwrap();
    let class = ClassFile::parse(&bytes).unwrap();
    let rows = class.attributes.bootstrap_methods(&class.pool).unwrap().unwrap();
    assert_eq!(rows.iter().map(|row| row.arguments.len()).collect::<Vec<_>>(), [1, 3]);
    let handle = class.pool.get(rows.get(1).unwrap().method).unwrap();
    assert!(matches!(handle, Constant::MethodHandle { kind: HandleKind::NewInvokeSpecial, .. }));
}

#[test]
fn a_methods_tables_follow_its_labels() {
    let bytes = assemble(&with_body(indoc! {"
        .catch all from start to end using end
        .var 0 n J from end to last
        .line 10
        start: new A
        .line 11
        .frame locals long stack uninitialized start
        end: dstore 4
        last:
    "}))
    .unwrap();
    let class = ClassFile::parse(&bytes).unwrap();
    let code = class.methods[0].code(&class.pool).unwrap().unwrap();
    let row = code.exception_table.get(0).unwrap();
    assert_eq!((row.start, row.end, row.handler, row.catch_type), (0, 3, 3, 0));
    let variable = code.attributes.local_variables(&class.pool).next().unwrap();
    assert_eq!((variable.start, variable.length, code.max_locals), (3, 2, 6));
    assert_eq!([2, 3].map(|pc| code.line_at(&class.pool, pc)), [Some(10), Some(11)]);
    let frame = code.attributes.stack_map_table(&class.pool).unwrap().unwrap().get(0).unwrap();
    let FrameKind::Full { locals, stack } = frame.kind else { panic!("{frame:?}") };
    assert_eq!(frame.offset_delta, 3);
    assert_eq!(locals.get(0), Some(VerificationType::Long));
    assert_eq!(stack.get(0), Some(VerificationType::Uninitialized(0)));
}

#[test]
fn errors_name_their_line() {
    for (body, expected) in [
        ("nop\niaddd", "line 4: `iaddd` is not an instruction"),
        ("goto nowhere\nnop", "line 3: there is no label `nowhere`"),
        ("a:\na:", "line 4: the label `a` is defined twice"),
        ("bipush 128", "line 3: 128 is out of range here"),
        ("nop 1", "line 3: unexpected `1`"),
        ("ldc \"open", "line 3: a string has no closing quote"),
        ("tableswitch 0 a", "line 4: a switch must end with `default LABEL`"),
        (".method g()V", "line 2: the method `f` has no `.end method`"),
    ] {
        assert_eq!(assemble(&with_body(body)).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text = with_body("ldc \"你好 ; \\ud800\" ; a comment");
    assert_eq!(assemble(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), assemble(&text));
    let bytes = assemble(&text).unwrap();
    assert!(bytes.windows(5).any(|it| it == b"; \xed\xa0\x80"));
}
