//! Each rule of the format check, broken alone. HotSpot must agree with every verdict.

use std::fs;

use ch01_classfile::{ClassFile, ErrorKind, assemble};
use pretty_assertions::assert_eq;

use crate::hotspot::{ours, verdicts};

/// A class in assembly text, with `|` for a new line, and then `=> ok` or the start of the error.
/// `CODE` opens a method whose body is `nop`, `return`. The class is `A` unless it says otherwise.
const CASES: &str = r#"
    .const raw 07 0063 => Invalid constant pool index 99 for class name
    .const raw 08 0002 => Invalid constant pool index 2 for a string
    .const raw 09 0001 0001 => Invalid constant pool index 1 for a member's class
    .const raw 09 0002 0002 => Invalid constant pool index 2 for a name and type
    .const 1L | .const raw 08 0004 => Invalid constant pool index 4
    .const raw 01 0002 c181 => Illegal UTF8 string
    .version 47 | .const raw 01 0002 c181 => ok
    .const raw 01 0001 00 => Illegal UTF8 string
    .const raw 02 => Unknown constant tag 2
    .version 53 | .const module m => Unknown constant tag 19
    .version 50 | .const methodtype ()V => Class file version does not support constant tag 16
    .version 51 | .const methodtype I => Illegal method signature "I"
    .const class a.b => Illegal class name "a.b"
    .const class a//b => Illegal class name
    .const class "" => Illegal class name
    .const class [V => Illegal class name
    .const class [La.b; => Illegal class name
    .const class "a b-c" => ok
    .version 48 | .const class a-b => Illegal class name
    .version 48 | .const class a/1b => ok
    .const field A/x ()V => Field "x" has illegal signature "()V"
    .const method A/x I => Method "x" has illegal signature "I"
    .const method A/<clinit>()V => Bad method name
    .const method A/<init>()I => Method "<init>" has illegal signature
    .const method A/<x>()V => Illegal method name "<x>"
    .const field A/<x> I => ok
    .version 51 | .const methodhandle invokestatic A/<init>()V => Bad method name
    .version 51 | .const methodhandle newinvokespecial A/f()V => Bad constructor name
    .version 51 | .const methodhandle invokestatic interface A/f()V => Invalid constant pool index
    .version 52 | .const methodhandle invokestatic interface A/f()V => ok
    .version 52 | .const methodhandle getfield #2 => Invalid constant pool index 2
    .version 52 | .const raw 0f 0a 0002 => Bad method handle kind
    .version 54 | .const dynamic x I { invokestatic A/f()V } => Class file version does not
    .version 55 | .const dynamic x I { invokestatic A/f()V 1 2L class A } => ok
    .version 55 | .const dynamic x()I { invokestatic A/f()V } => Field "x" has illegal signature
    .version 55 | .const dynamic x I { #2 } => Invalid constant pool index 2 for a bootstrap
    .version 55 | .const dynamic x I { invokestatic A/f()V #1 } => argument_index 1 has bad
    .version 55 | .const raw 11 0000 { nameandtype x I } => Missing BootstrapMethods
    .version 55 | .const raw 11 0001 { nameandtype x I } | .const dynamic x I { getstatic A/x I } => Bootstrap method index 1
    .class final abstract A => Illegal class modifiers 0x430
    .class annotation A => Illegal class modifiers
    .class interface A => ok
    .class interface A | .version 50 => Illegal class modifiers
    .interface super A => Illegal class modifiers
    .interface super A | .version 48 => ok
    .class module A | .version 53 => is not a class
    .class module A | .version 52 => ok
    .class [I => Bad class name
    .super #0 => Invalid superclass index 0
    .super [I => Bad superclass name
    .interface A | .super java/lang/Number => Interfaces must have java.lang.Object
    .implements [I => Bad interface name
    .implements java/lang/Cloneable java/lang/Cloneable => Duplicate interface name
    .field public private x I => Illegal field modifiers 0x3
    .field final volatile x I => Illegal field modifiers
    .interface A | .field public static x I => Illegal field modifiers
    .field a.b I => Illegal field name "a.b"
    .field x V => Illegal field signature "V"
    .field x I | .field x J => ok
    .field x I | .field x I => Duplicate field name "x" with signature "I"
    .const raw 01 0001 41 | .field A I | .field #1 I => Duplicate field name "A"
    .field static x I = 1L => Inconsistent constant value type
    .field x I = 1L => ok
    .field static x Ljava/lang/Object; = "s" => Bad string initial value
    .field static x I = 1 | .fieldattribute ConstantValue { 1 } => Multiple 'ConstantValue'
    .field static x I | .fieldattribute ConstantValue 00 => Wrong ConstantValue attribute length 1
    .field x I | .fieldattribute Synthetic 00 => Wrong Synthetic attribute length 1
    .field x I | .fieldattribute Signature { 1 } => Invalid constant pool index
    .version 48 | .field x I | .fieldattribute Signature { 1 } => ok
    .method f()V | .end method => Absent Code attribute
    .method native f()V | return | .end method => Code attribute in native or abstract
    .method abstract private f()V | .end method => Method f has illegal modifiers 0x402
    .version 60 | .method abstract strict f()V | .end method => Method f has illegal modifiers
    .version 61 | .method abstract strict f()V | .end method => ok
    .method static <init>()V | return | .end method => Method <init> has illegal modifiers
    .interface A | .method <init>()V | return | .end method => Interface cannot have a method
    .interface A | .method public f()V | return | .end method => Method f has illegal modifiers
    .interface A | .version 52 | .method public f()V | return | .end method => ok
    .method <clinit>()V | return | .end method => ok
    .version 51 | .method <clinit>()V | return | .end method => Method <clinit> is not static
    .version 51 | .method static <clinit>(I)V | return | .end method => Method "<clinit>" has
    .constructor | .constructor => Duplicate method name "<init>"
    .method native f()I | .end method | .method native f()J | .end method => ok
    .method f(J)V | .limit locals 2 | return | .end method => Arguments can't fit into locals
    .method f()V | .limit locals 1 | .end method => Invalid method Code length 0
    CODE .catch all from 1 to 1 using 0 => Illegal exception table range
    CODE .catch all from 0 to 3 using 0 => Illegal exception table range
    CODE .catch all from 0 to 2 using 2 => Illegal exception table handler
    CODE .catch #1 from 0 to 2 using 1 => Invalid constant pool index 1 for a catch type
    CODE .line 7 => Invalid pc in LineNumberTable
    CODE .var 0 x I from 2 to 2 => Invalid pc 2 in LocalVariableTable
    CODE .var 0 x I from 0 to 3 => Invalid length 3 in LocalVariableTable
    CODE .var 0 x J from 0 to 2 => Invalid index 0 in LocalVariableTable
    CODE .var 0 x I from 0 to 2 | .var 0 x F from 0 to 2 => Duplicated LocalVariableTable
    CODE .var 0 x I from 0 to 2 | .codeattribute LocalVariableTypeTable 0001 0000 0001 { utf8 x } { utf8 TT; } 0000 => No LocalVariableTable entry
    CODE .throws #1 => Invalid constant pool index 1 for Exceptions
    CODE .attribute MethodParameters 01 => Wrong MethodParameters attribute length 1
    CODE .attribute RuntimeVisibleAnnotations ff => ok
    .attribute Anything cafe | .attribute Anything => ok
    .source a | .source b => Multiple 'SourceFile' attributes
    .version 55 | .nesthost B | .nestmembers C => Conflicting NestHost and NestMembers
    .version 54 | .nesthost B | .nestmembers C => ok
    .class final A | .version 61 | .permits B => PermittedSubclasses attribute in final class
    .inner A A x => Class is both outer and inner class
    .inner B [I x => Outer class is an array class
    .inner final abstract B A x => Illegal class modifiers
    .inner B A x | .inner B A x => Duplicate entry in InnerClasses
    .attribute EnclosingMethod 0000 0000 => Invalid constant pool index 0 for EnclosingMethod
    .version 60 | .attribute Record 0001 { utf8 x } { utf8 V } 0000 => Illegal field signature
    .version 44 => (class file version 44.0) was compiled with an invalid major version
    .version 99 => has been compiled by a more recent version
    .version 56 1 => (class file version 56.1) was compiled with an invalid non-zero minor
    .version 55 1 => ok
"#;

fn class(text: &str) -> Vec<u8> {
    let text = match text.strip_prefix("CODE") {
        Some(rest) => format!(".method f()V | nop | return | {rest} | .end method"),
        None => text.into(),
    };
    let named = text.starts_with(".class") || text.starts_with(".interface");
    let text = if named { text } else { format!(".class A | {text}") };
    assemble(&text.replace(" | ", "\n")).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn each_rule_rejects_what_hotspot_rejects() {
    let table = CASES.trim().lines().map(|line| line.trim().split_once(" => ").unwrap());
    let mut cases: Vec<_> = table.map(|(text, expected)| (text.to_string(), expected)).collect();
    let longs = "J".repeat(127);
    cases.extend([
        (format!(".method static native f({longs}I)V | .end method"), "ok"),
        (format!(".method native f({longs}I)V | .end method"), "Too many arguments"),
        (format!(".field x {}I", "[".repeat(255)), "ok"),
        (format!(".field x {}I", "[".repeat(256)), "Illegal field signature"),
        (format!("CODE .bytes {}", "00".repeat(65533)), "ok"),
        (format!("CODE .bytes {}", "00".repeat(65534)), "Invalid method Code length 65536"),
    ]);
    let classes: Vec<_> = cases.iter().map(|(text, _)| class(text)).collect();
    let mut faults = Vec::new();
    for (((text, expected), bytes), hotspot) in cases.iter().zip(&classes).zip(verdicts(&classes)) {
        let (java_class, message) = match ours(bytes) {
            Ok(()) => ("ok".into(), "ok".into()),
            Err(error) => {
                (error.kind().java_class().replace('/', "."), error.message().to_string())
            }
        };
        if !message.starts_with(expected) || !hotspot.starts_with(&java_class) {
            faults.push(format!("{text:.90}\n  ours: {message:.90}\n  HotSpot: {hotspot:.140}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_error_points_at_the_bytes_to_blame() {
    let bytes = class("CODE .catch all from 0 to 2 using 4660");
    let at = ours(&bytes).unwrap_err().offset();
    assert_eq!(bytes[at..at + 2], [0x12, 0x34]);
}

/// Reading the string once for each use would be 4 GB of work, and the test would seem to hang.
#[test]
fn a_long_descriptor_may_be_shared_by_every_field() {
    let fields: String = (0..60_000).map(|n| format!(".field f{n} #3\n")).collect();
    let text = format!(".class A\n.const utf8 L{};\n{fields}", "x".repeat(65_000));
    assert_eq!(ours(&assemble(&text).unwrap()), Ok(()));
}

#[test]
fn every_class_of_the_jdk_passes_and_its_modules_are_not_classes() {
    let files = crate::jdk_files();
    assert!(files.len() > 5000);
    for path in files {
        let bytes = fs::read(&path).unwrap();
        let outcome = ClassFile::parse(&bytes).unwrap().check().map_err(|error| error.kind());
        let is_module = path.ends_with("module-info.class");
        assert_eq!(outcome, if is_module { Err(ErrorKind::NotAClass) } else { Ok(()) }, "{path:?}");
    }
}
