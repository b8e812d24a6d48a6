// javac: -XDstringConcat=inline
// ANCHOR: program
public class Unwind {
    static int divide(int by) {
        return 100 / by;
    }

    static int tidy(int by) {
        try {
            return divide(by);
        } finally {
            Out.println("finally, with " + by);
        }
    }

    public static void main(String[] args) {
        try {
            Out.println("got " + tidy(5));
            Out.println("got " + tidy(0));
        } catch (ArithmeticException e) {
            Out.println("caught " + e.getMessage());
        }
    }
}
// ANCHOR_END: program

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
