//! The moving figure of `Hello.class`: a tour of the pieces into which the parser cuts it.

use book_trace::{Trace, Value, json};
use ch01_classfile::ClassFile;
use ch01_classfile::dump::{Piece, pieces};

use crate::HELLO;

/// Each stop: how the note of its first piece begins, how many pieces it takes in, and what to say.
/// The search for each begins where the last one ended.
const TOUR: &[(&str, usize, &str)] = &[
    ("magic", 1, "Every class file opens with these four bytes. They say only that it is one."),
    ("version", 1, "Next comes the version of the format. Hexadecimal `3d` is 61, for Java 17."),
    (
        "constant pool count",
        1,
        "Now a long list begins, the constant pool. Its entries are numbered from 1, so a count of \
         29 promises 28 of them.",
    ),
    (
        "#4 Utf8",
        1,
        "An entry's first byte says what kind it is. `01` is text: two bytes of length, and then \
         that many bytes.",
    ),
    (
        "#8 Class",
        1,
        "Other entries hold only the numbers of other entries. `07` is a class, and its name is in \
         entry `00 0a`, which is 10. The dashed bytes are where the number leads.",
    ),
    (
        "#15 Methodref",
        1,
        "Numbers can lead to more numbers. These five bytes mean a method, by way of five other \
         entries: its class, its name, and the types that it takes and returns.",
    ),
    (
        "flags",
        3,
        "Only after the pool do we learn what this class is called and what it extends. From here \
         on there is no text, and every name is a number in the pool.",
    ),
    ("interfaces", 3, "Three counts follow. There are no interfaces, no fields and two methods."),
    (
        "flags",
        3,
        "We wrote only one method. This is the other, a constructor that javac has added. The JVM \
         calls every constructor `<init>`.",
    ),
    ("0: aload_0", 3, "Its five bytes of code call the constructor of `Object`, and return."),
    (
        "flags",
        3,
        "Here is `main`. The bits of `00 09` say `public` and `static`, and the pool supplies its \
         name and its types.",
    ),
    (
        "#23 Code",
        3,
        "Its code comes in a labelled parcel, called an attribute, which first says how much room \
         the method needs in order to run.",
    ),
    (
        "0: getstatic",
        1,
        "At last, the program. The instruction `b2` fetches a static field. Follow the 7 and you \
         find that the field is `System.out`.",
    ),
    ("3: ldc", 1, "`12` fetches a constant. The greeting is two hops away."),
    (
        "5: invokevirtual",
        1,
        "`b6` calls the method that we saw in the pool. The file doesn't say where `println` is. \
         The JVM will have to find it by name.",
    ),
    ("8: return", 1, "`b1` returns. That was all of `main`, in nine bytes."),
    (
        "#24 LineNumberTable",
        4,
        "Another attribute says which line of source each instruction came from.",
    ),
    (
        "#27 SourceFile",
        2,
        "The last one names the source file. With the line numbers, it is what lets a stack trace \
         say `Hello.java:3`.",
    ),
];

/// Whether this piece is an entry of the pool, and which.
fn entry_number(class: &ClassFile, piece: &Piece) -> Option<u16> {
    class.pool.indexes().find(|&index| class.pool.offset(index) == piece.bytes.start)
}

fn is_text(class: &ClassFile, piece: &Piece) -> bool {
    entry_number(class, piece).is_some_and(|index| class.pool.utf8(index).is_ok())
}

/// Adds the entries of the pool that a piece mentions, and those that they mention.
fn follow(class: &ClassFile, all: &[Piece], from: usize, found: &mut Vec<usize>) {
    let own_number = usize::from(entry_number(class, &all[from]).is_some());
    for mention in all[from].note.split('#').skip(1 + own_number) {
        let digits = mention.split(|c: char| !c.is_ascii_digit()).next().unwrap();
        let number = digits.parse().ok();
        let entry = all.iter().position(|piece| entry_number(class, piece) == number).unwrap();
        found.push(entry);
        follow(class, all, entry, found);
    }
}

fn describe(class: &ClassFile, piece: &Piece) -> Value {
    let (bytes, note) = (&HELLO[piece.bytes.clone()], piece.note.trim_end());
    let part = match piece.depth {
        0 if piece.bytes.end <= 8 => "header",
        _ if note.starts_with("constant pool") || entry_number(class, piece).is_some() => "pool",
        _ if note.starts_with(|c: char| c.is_ascii_digit()) => "code",
        0 => "class",
        _ if note.contains("SourceFile") || note.starts_with("value") => "class",
        _ => "methods",
    };
    json!({ "bytes": bytes, "note": note, "part": part, "isText": is_text(class, piece) })
}

#[test]
fn hello_is_toured_from_end_to_end() {
    let class = ClassFile::parse(HELLO).unwrap();
    let all = pieces(&class).unwrap();
    let described: Vec<_> = all.iter().map(|piece| describe(&class, piece)).collect();
    let mut trace = Trace::new(json!({ "pieces": described }));
    let opening =
        format!("All {} bytes, coloured by the part of the file that they belong to.", HELLO.len());
    trace.step(opening, json!({ "focus": [], "leads": [] }));

    let mut end = 0;
    for &(note, count, sentence) in TOUR {
        let start = (end..all.len()).find(|&at| all[at].note.starts_with(note)).expect(note);
        end = start + count;
        let mut leads = Vec::new();
        (start..end).for_each(|at| follow(&class, &all, at, &mut leads));
        trace.step(sentence, json!({ "focus": Vec::from_iter(start..end), "leads": leads }));
    }
    assert_eq!(end, all.len());
    insta::assert_snapshot!("hello", trace);
}
