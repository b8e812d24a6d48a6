use super::read;
use exercises_ch01::owned::Constant::{Double, Float, Int, Long, Nothing, Other, Utf8};
use exercises_ch01::owned::{Class, Code, Constant, Handler, Malformed, Member};
use pretty_assertions::assert_eq;
use std::io::{self, Read};

/// A stream that gives one byte at a time, as a socket may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(buffer.len() < 1 << 24, "you made room for {} bytes, on trust", buffer.len());
        (&mut self.0).take(1).read(buffer)
    }
}

fn parse(bytes: &[u8]) -> Result<Class, Malformed> {
    read(&mut &bytes[..])
}

/// An empty class whose pool has its name at 1 and 2, and then these entries from 3 on.
fn with_pool(entries: &[&[u8]]) -> Vec<u8> {
    let wide = entries.iter().filter(|entry| matches!(entry[0], 5 | 6)).count();
    let count = (3 + entries.len() + wide) as u16;
    let head = [0xCA, 0xFE, 0xBA, 0xBE, 0, 3, 0, 61];
    let name = [1, 0, 1, b'A', 7, 0, 1];
    let tail = [0, 0x21, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    [&head[..], &count.to_be_bytes(), &name, &entries.concat(), &tail].concat()
}

/// What you make of these entries, which are numbered from 3.
fn constants(entries: &[&[u8]]) -> Result<Vec<Constant>, Malformed> {
    parse(&with_pool(entries)).map(|class| class.constants.into_iter().skip(3).collect())
}

fn assemble(text: &str) -> Vec<u8> {
    ch01_classfile::assemble(&format!(".class A\n{}", text.replace(" | ", "\n"))).unwrap()
}

fn hello() -> Vec<u8> {
    std::fs::read(jdk_samples::root().join("jdk-samples/ch01/Hello.class")).unwrap()
}

#[test]
fn the_header_gives_the_version() {
    let mut bytes = with_pool(&[]);
    assert_eq!(parse(&bytes).map(|class| class.major), Ok(61));
    bytes[3] = 0xBF;
    assert_eq!(parse(&bytes), Err(Malformed::Magic));
}

#[test]
fn numbers_are_signed_and_big_endian() {
    let found = constants(&[&[3, 0xFF, 0xFF, 0xFF, 0xFE], &[4, 0x3F, 0xC0, 0, 0]]);
    assert_eq!(found, Ok(vec![Int(-2), Float(1.5)]));
    assert_eq!(parse(&with_pool(&[])).unwrap().constants.first(), Some(&Nothing));
}

#[test]
fn a_long_or_a_double_uses_two_indexes() {
    let (long, double) = ([5, 0, 0, 0, 1, 0x80, 0, 0, 0], [6, 0x40, 4, 0, 0, 0, 0, 0, 0]);
    assert_eq!(
        constants(&[&long, &[3, 0, 0, 0, 7], &double]),
        Ok(vec![Long(0x1_8000_0000), Nothing, Int(7), Double(2.5), Nothing])
    );
}

#[test]
fn every_kind_of_entry_is_stepped_over() {
    let text = [&[1, 1, 1][..], &[b'x'; 257]].concat();
    let rare: [&[u8]; 6] = [
        &[15, 6, 0, 6],
        &[16, 0, 1],
        &[17, 0, 0, 0, 3],
        &[18, 0, 0, 0, 3],
        &[19, 0, 1],
        &[20, 0, 1],
    ];
    let common: [&[u8]; 6] = [
        &[12, 0, 1, 0, 1],
        &[8, 0, 1],
        &[9, 0, 2, 0, 3],
        &[10, 0, 2, 0, 3],
        &[11, 0, 2, 0, 3],
        &text,
    ];
    let found = constants(&[&common[..], &rare, &[&[3, 0, 0, 0, 7]]].concat()).unwrap();
    assert_eq!(found[6..12], [15, 16, 17, 18, 19, 20].map(Other));
    assert_eq!(found[12..], [Int(7)]);
    for tag in [0, 2, 13, 14, 21] {
        assert_eq!(constants(&[&[tag, 0, 0, 0, 0]]), Err(Malformed::Tag(tag)));
    }
}

#[test]
fn a_stream_may_be_slow_or_end_too_soon() {
    let bytes = with_pool(&[&[1, 0, 2, b'h', b'i'], &[5, 1, 2, 3, 4, 5, 6, 7, 8], &[16, 0, 1]]);
    assert_eq!(read(&mut Trickle(&bytes)), Ok(parse(&bytes).unwrap()));
    for length in 0..bytes.len() - 14 {
        assert_eq!(parse(&bytes[..length]), Err(Malformed::Truncated), "cut at {length}");
    }
}

// STAGE 2

/// What you make of a `Utf8` entry with these bytes.
fn text(bytes: &[u8]) -> Result<Constant, Malformed> {
    let entry = [&[1, 0, bytes.len() as u8], bytes].concat();
    constants(&[&entry]).map(|found| found[0].clone())
}

#[test]
fn a_char_takes_one_two_or_three_bytes() {
    for sample in ["", "Hello", "café", "5 €", "\u{1}\u{7f}\u{80}\u{7ff}\u{800}\u{ffff}"] {
        assert_eq!(text(sample.as_bytes()), Ok(Utf8(sample.into())));
    }
}

#[test]
fn zero_takes_two_bytes_and_an_emoji_six() {
    assert_eq!(text(&[b'a', 0xC0, 0x80, b'b']), Ok(Utf8("a\0b".into())));
    assert_eq!(text(&[0xED, 0xA0, 0xBD, 0xED, 0xB8, 0x80]), Ok(Utf8("\u{1f600}".into())));
}

#[test]
fn half_an_emoji_is_legal() {
    assert_eq!(text(&[0xED, 0xA0, 0xBD, b'!']), Ok(Utf8("\u{fffd}!".into())));
}

#[test]
fn other_bytes_are_not_text() {
    let true_utf8 = "\u{1f600}".as_bytes();
    let cut: [&[u8]; 5] =
        [&[0xC3], &[0xC3, b'a'], &[0xC3, 0xC3], &[0xE2, 0x82], &[0xE2, 0x82, b'a']];
    for bytes in
        [&[0][..], &[0x80], &[0xBF, 0x80], &[0xF0, 0x9F, 0x98], true_utf8].iter().chain(&cut)
    {
        assert_eq!(text(bytes), Err(Malformed::Text), "{bytes:02x?}");
    }
}

// STAGE 3

#[test]
fn hello_refers_to_println() {
    let constants = parse(&hello()).unwrap().constants;
    assert_eq!(constants[2], Constant::Class("java/lang/Object".into()));
    assert_eq!(constants[13], Constant::String("Hello, world!".into()));
    let (name, descriptor) = ("println".to_owned(), "(Ljava/lang/String;)V".to_owned());
    let rest = Constant::NameAndType { name: name.clone(), descriptor: descriptor.clone() };
    assert_eq!(constants[17], rest);
    let class = "java/io/PrintStream".into();
    assert_eq!(constants[15], Constant::Member { class, name, descriptor });
}

#[test]
fn references_may_point_forwards_and_backwards() {
    for tag in [9, 10, 11] {
        let found = constants(&[&[tag, 0, 2, 0, 4], &[12, 0, 1, 0, 5], &[1, 0, 1, b'I']]).unwrap();
        let [class, name, descriptor] = ["A", "A", "I"].map(String::from);
        assert_eq!(found[0], Constant::Member { class, name, descriptor });
    }
}

#[test]
fn a_reference_must_lead_to_the_right_kind() {
    let long: &[u8] = &[5, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(constants(&[&[7, 0, 0]]), Err(Malformed::Index(0)));
    assert_eq!(constants(&[&[7, 0, 4]]), Err(Malformed::Index(4)), "past the end");
    assert_eq!(constants(&[long, &[8, 0, 4]]), Err(Malformed::Index(4)), "half a long");
    assert_eq!(constants(&[&[8, 0, 2]]), Err(Malformed::Index(2)), "a Class is not a Utf8");
    assert_eq!(constants(&[&[12, 0, 1, 0, 2]]), Err(Malformed::Index(2)));
    let found = constants(&[&[12, 0, 1, 0, 1], &[10, 0, 1, 0, 3]]);
    assert_eq!(found, Err(Malformed::Index(1)), "a Utf8 is not a Class");
}

#[test]
fn a_circle_is_an_error_and_not_a_crash() {
    jdk_samples::isolated(|| {
        assert_eq!(constants(&[&[7, 0, 3]]), Err(Malformed::Index(3)));
        assert_eq!(constants(&[&[10, 0, 2, 0, 3]]), Err(Malformed::Index(3)));
    });
}

// STAGE 4

#[test]
fn a_class_names_itself_and_its_supertypes() {
    let class = parse(&assemble(".super B | .implements I J | .source A.java")).unwrap();
    assert_eq!((class.name, class.superclass), ("A".into(), Some("B".into())));
    assert_eq!(class.interfaces, ["I", "J"]);
    assert_eq!(class.source_file.as_deref(), Some("A.java"));
    assert_eq!(parse(&assemble(".super #0")).unwrap().superclass, None);
}

#[test]
fn only_a_static_field_has_a_constant_value() {
    let class = parse(&assemble(
        ".field static a I = 7 | .field private b I = 8 | .field public static c LS; = \"tea\" \
         | .method static native d()V | .attribute ConstantValue { 9 } | .end method",
    ))
    .unwrap();
    let member = |access, name: &str, descriptor: &str, value| Member {
        access,
        name: name.into(),
        descriptor: descriptor.into(),
        value,
        code: None,
    };
    let tea = Some(Constant::String("tea".into()));
    assert_eq!(
        class.fields,
        [member(8, "a", "I", Some(Int(7))), member(2, "b", "I", None), member(9, "c", "LS;", tea)]
    );
    assert_eq!(class.methods, [member(0x108, "d", "()V", None)]);
    let not_a_literal = assemble(".field static a I | .fieldattribute ConstantValue 0001");
    assert_eq!(parse(&not_a_literal), Err(Malformed::Index(1)));
}

#[test]
fn a_known_attribute_must_have_the_right_length() {
    for body in ["00", "{ 7 } 00"] {
        let bytes = assemble(&format!(".field static a I | .fieldattribute ConstantValue {body}"));
        assert_eq!(parse(&bytes), Err(Malformed::Length), "{body}");
    }
}

#[test]
fn the_stream_is_left_at_the_next_class() {
    let odd = assemble(".field a I | .fieldattribute Odd 010203 | .attribute Odd 04 | .source A.j");
    let bytes = [hello(), odd, vec![42]].concat();
    let mut rest = &bytes[..];
    let files =
        [(); 2].map(|()| read(&mut rest).map(|class| class.source_file.unwrap_or_default()));
    assert_eq!(files, [Ok("Hello.java".into()), Ok("A.j".into())]);
    assert_eq!(rest, [42]);
}

#[test]
fn no_length_is_taken_on_trust() {
    let hello = hello();
    for length in 0..hello.len() {
        assert_eq!(parse(&hello[..length]), Err(Malformed::Truncated), "cut at {length}");
    }
    // The last attribute is empty, and now claims two gigabytes.
    let mut bytes = assemble(".attribute Odd");
    *bytes.iter_mut().nth_back(3).unwrap() = 0x7F;
    assert_eq!(read(&mut Trickle(&bytes)), Err(Malformed::Truncated));
}

// STAGE 5

/// What you make of a method's `Code`, given as bytes.
fn code(body: &str) -> Result<Option<Code>, Malformed> {
    let bytes = assemble(&format!(".method static f()V | .attribute Code {body} | .end method"));
    parse(&bytes).map(|class| class.methods[0].code.clone())
}

#[test]
fn a_method_has_code_and_handlers() {
    let found =
        code("0002 0003 00000003 0000b1 0002 0000 0001 0002 { class E } 0001 0002 0000 0000 0000");
    let handlers = vec![
        Handler { start: 0, end: 1, target: 2, catches: Some("E".into()) },
        Handler { start: 1, end: 2, target: 0, catches: None },
    ];
    let bytecode = vec![0, 0, 0xB1];
    let expected = Code { max_stack: 2, max_locals: 3, bytecode, handlers, lines: vec![] };
    assert_eq!(found, Ok(Some(expected)));
    let field = parse(&assemble(".field a I | .fieldattribute Code 00")).unwrap().fields.remove(0);
    assert_eq!(field.code, None, "on a field, `Code` is just an unknown attribute");
}

#[test]
fn lines_may_come_in_several_tables_and_any_order() {
    let bytes = assemble(
        ".method static f()V | nop | nop | return \
         | .codeattribute LineNumberTable 0002 0002 0005 0000 0009 | .codeattribute Odd 01 \
         | .codeattribute LineNumberTable 0001 0001 0007 | .end method",
    );
    let code = parse(&bytes).unwrap().methods.remove(0).code;
    assert_eq!(code.map(|code| code.lines), Some(vec![(0, 9), (1, 7), (2, 5)]));
}

#[test]
fn code_stays_inside_its_attribute() {
    assert_eq!(code("0000 0000 00000001 b1 0000 0000 ff"), Err(Malformed::Length));
    assert_eq!(code("0000 0000 00000006 b1 0000 0000"), Err(Malformed::Length));
    let bytes = assemble(
        ".method static f()V | return | .codeattribute LineNumberTable 0000 0000 0001 | .end method",
    );
    assert_eq!(parse(&bytes), Err(Malformed::Length));
}

#[test]
fn you_agree_with_the_chapter_about_the_jdk() {
    for bytes in exercises_ch01::java_base().iter().step_by(25) {
        let theirs = ch01_classfile::ClassFile::parse(bytes).unwrap();
        let yours = parse(bytes).unwrap_or_else(|e| panic!("{e:?} in {:?}", theirs.name()));
        let found =
            yours.methods.iter().map(|it| (&*it.name, it.code.as_ref().map(|it| &*it.bytecode)));
        let expected = theirs.methods.iter().map(|it| {
            (it.name(&theirs.pool).unwrap(), it.code(&theirs.pool).unwrap().map(|it| it.bytecode))
        });
        assert!(found.eq(expected), "the methods of {:?} differ", theirs.name());
    }
}

#[test]
fn java_runs_on_what_you_read() {
    let source = r#"class Main {
        static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        static int share(int cups, int guests) {
            return cups / guests;
        }
        public static void main(String[] args) {
            System.out.println("caf\u00e9 \u2615");
            System.out.println(9_000_000_000L);
            System.out.println(0.25);
            System.out.println(fib(15) + 100_000);
            int each;
            try { each = share(1, 0); } catch (ArithmeticException e) { System.out.println("none"); }
            try { each = share(2, 0); } catch (IllegalStateException e) { each = 0; }
        }
    }"#;
    let class = parse(&jdk_samples::compile(source).bytes("Main")).unwrap();
    assert_eq!(
        exercises_ch01::pocket::run(&class),
        "café \u{2615}\n9000000000\n0.25\n100610\nnone\n\
         Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\
         \tat Main.share(Main.java:4)\n\tat Main.main(Main.java:13)\n"
    );
}
