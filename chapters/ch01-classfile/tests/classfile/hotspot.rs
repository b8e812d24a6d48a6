//! Asking HotSpot what it makes of a batch of class files.

use ch01_classfile::{ClassFile, FormatError, Version};
use jdk_samples::{compile, jdk};

const DEFINE: &str = r#"
    import java.io.*;

    class Define extends ClassLoader {
        public static void main(String[] args) throws IOException {
            var in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])));
            while (in.available() > 0) {
                byte[] bytes = in.readNBytes(in.readInt());
                try {
                    new Define().defineClass(null, bytes, 0, bytes.length);
                    System.out.println("ok");
                } catch (LinkageError | RuntimeException e) {
                    System.out.println(e.toString().replaceAll("[^ -~]", "?"));
                }
            }
        }
    }"#;

/// For each class, `ok` or the error that defining it throws.
pub fn verdicts(classes: &[Vec<u8>]) -> Vec<String> {
    let batch = tempfile::NamedTempFile::new().unwrap();
    let framed = classes.iter().flat_map(|it| [&(it.len() as u32).to_be_bytes()[..], it].concat());
    std::fs::write(&batch, framed.collect::<Vec<_>>()).unwrap();
    let output = compile(DEFINE).run_on(jdk().java(), &["Define", batch.path().to_str().unwrap()]);
    let verdicts: Vec<_> = output.success().lines().map(String::from).collect();
    assert_eq!(verdicts.len(), classes.len());
    verdicts
}

/// What Siphon does with a class before it looks at any other.
pub fn ours(bytes: &[u8]) -> Result<(), FormatError> {
    Version::of(bytes)?.check(jdk().feature() as u16 + 44, false)?;
    ClassFile::parse(bytes)?.check()
}
