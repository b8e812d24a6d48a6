// javac: -XDstringConcat=inline
// recompile: Stale.v2
// ANCHOR: program
public class Stale {
    public static void main(String[] args) {
        Out.println("open");
        Door.open();
        try {
            Out.println("close");
            Door.close();
        } catch (LinkageError e) {
            Out.println(e);
        }
    }
}

class Door {
    static void open() {}
    static void close() {}
}
// ANCHOR_END: program

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
