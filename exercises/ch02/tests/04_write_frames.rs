use super::*;
use ch02_classloader::lab::{Lab, Loader};
use pretty_assertions::assert_eq;

const MAIN: &str = "
    .method public static main([Ljava/lang/String;)V
        getstatic java/lang/System/out Ljava/io/PrintStream;
        aconst_null
        invokestatic Sum/sum([Ljava/lang/Long;)J
        invokevirtual java/io/PrintStream/println(J)V
        return
    .end method";

fn class() -> Vec<u8> {
    let fill = |text: String, frame: &&str| text.replacen("{}", &format!("\n{frame}"), 1);
    let sum = frames().iter().fold(SUM.to_owned(), fill);
    ch01_classfile::assemble(&format!(".class public Sum \n .version 61 {sum} {MAIN}")).unwrap()
}

#[test]
fn the_method_verifies() {
    let mut lab = Lab::new().unwrap();
    let app = lab.loader("app", |lab, _, name| lab.ask(Loader::BOOT, name));
    let sum = lab.define(app, "Sum", &class()).unwrap();
    lab.link(&sum).unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn it_runs_on_the_jdk() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Sum.class"), class()).unwrap();
    let mut java = jdk_samples::jdk().tool("java");
    assert_eq!(
        jdk_samples::run(java.arg("-cp").arg(folder.path()).arg("Sum")).success().trim(),
        "7"
    );
}
