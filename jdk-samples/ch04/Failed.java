// javac: -XDstringConcat=inline
// ANCHOR: program
public class Failed {
    static class Config {
        static int workers = 0;
        static int share = 100 / workers;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            try {
                Out.println(Config.share);
            } catch (LinkageError e) {
                Out.println(e);
            }
        }
    }
}
// ANCHOR_END: program

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
