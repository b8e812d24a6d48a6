//! The rules of JVMS 5.4.3.5 and 5.4.3.6 that no output of javac exercises, with HotSpot to judge.

use std::fs;

use jdk_samples::{compile, jdk, run};
use pretty_assertions::assert_eq;

const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

/// A method's name, the type that it returns, and all of its code but the return.
const METHODS: &[(&str, &str, &str)] = &[
    (
        "eachInstruction",
        "I",
        "invokedynamic a()I { COUNT } \n invokedynamic a()I { COUNT } \n imul",
    ),
    (
        "everyArgument",
        "L",
        "invokedynamic a()Ljava/lang/Object; { ECHO 1 2L 3.5f 4.5d \"five\" class [I \
         methodtype (J)V methodhandle getstatic Driver/asked I dynamic yes Z { COMPUTE } }",
    ),
    ("oneNull", "L", "invokedynamic a()Ljava/lang/Object; { ECHO dynamic nothing [I { COMPUTE } }"),
    (
        "oneArray",
        "L",
        "invokedynamic a()Ljava/lang/Object; { ECHO dynamic array [Ljava/lang/Object; { COMPUTE 1 2 } }",
    ),
    ("failureSticks", "I", "invokedynamic throwUp()I { FAIL }"),
    ("exhaustionDoesNot", "I", "invokedynamic runOut()I { FAIL }"),
    ("nullSite", "I", "invokedynamic giveNull()I { FAIL }"),
    ("wrongType", "I", "invokedynamic giveLong()I { FAIL }"),
    ("missingType", "L", "invokedynamic a()LMissing; { ECHO }"),
    ("missingBootstrap", "I", "invokedynamic a()I { invokestatic Driver/missing()V }"),
    ("widenedConstant", "J", "ldc2_w dynamic seven J { COMPUTE }"),
    (
        "sharedConstant",
        "I",
        "ldc dynamic shared I { COMPUTE } \n ldc dynamic shared I { COMPUTE } \n iadd",
    ),
    ("nullConstant", "L", "ldc dynamic nothing Ljava/lang/String; { COMPUTE }"),
    ("nullNumber", "I", "ldc dynamic nothing I { COMPUTE }"),
    ("wrongConstant", "L", "ldc dynamic seven Ljava/lang/String; { COMPUTE }"),
    ("hiddenType", "L", "ldc methodtype (Ljava/lang/AbstractStringBuilder;)V"),
    ("privateHandle", "L", "ldc methodhandle invokestatic Driver/secret()V"),
    ("missingHandle", "L", "ldc methodhandle getfield Driver/missing I"),
    ("notStatic", "L", "ldc methodhandle invokestatic java/lang/String/length()I"),
    ("staticField", "L", "ldc methodhandle getfield Driver/asked I"),
    ("constructor", "L", "ldc methodhandle newinvokespecial java/lang/StringBuilder/<init>(I)V"),
    ("invoker", "L", "ldc methodhandle invokevirtual java/lang/invoke/MethodHandle/invoke(JZ)F"),
    (
        "forgedCall",
        "I",
        "aconst_null \n invokestatic java/lang/invoke/MethodHandle/linkToStatic(Ljava/lang/Object;)I",
    ),
];

fn sites() -> Vec<u8> {
    let mut text = String::from(".class public Sites \n .version 55 \n");
    for (name, result, code) in METHODS {
        let (result, kind) = match *result {
            "L" => ("Ljava/lang/Object;", 'a'),
            "J" => ("J", 'l'),
            int => (int, 'i'),
        };
        text +=
            &format!(".method public static {name}(){result}\n{code}\n{kind}return\n.end method\n");
    }
    let site = |name, more| {
        let types =
            format!("({LOOKUP}Ljava/lang/invoke/MethodType;{more})Ljava/lang/invoke/CallSite;");
        format!("invokestatic Driver/{name}{types}")
    };
    let compute = format!("({LOOKUP}Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;");
    let text = text
        .replace("COUNT", &site("count", ""))
        .replace("ECHO", &site("echo", "[Ljava/lang/Object;"))
        .replace("FAIL", &site("fail", ""))
        .replace("COMPUTE", &format!("invokestatic Driver/compute{compute}"));
    ch01_classfile::assemble(&text).unwrap()
}

#[test]
fn sites_and_constants_link_and_fail_as_on_hotspot() {
    let (driver, folder) = (compile(include_str!("Driver.java")), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("Sites.class"), sites()).unwrap();
    let path = std::env::join_paths([driver.path(), folder.path()]).unwrap();
    let [expected, actual] = [jdk().java(), crate::VM.into()]
        .map(|vm| run(jdk().command(vm).arg("-cp").arg(&path).arg("Driver")).success());
    assert!(expected.contains("eachInstruction: 2\neachInstruction: 2\n"), "{expected}");
    assert_eq!(expected, actual);
}
