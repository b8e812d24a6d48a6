// javac: -XDstringConcat=inline
// ANCHOR: program
public class Edges {
    public static void main(String[] args) {
        int max = Integer.MAX_VALUE, wide = 300, zero = 0, one = 1;
        double huge = 1e20, nan = 0.0 / zero;
        Out.println("max + 1     = " + (max + 1));
        Out.println("(byte) 300  = " + (byte) wide);
        Out.println("1 << 33     = " + (one << 33));
        Out.println("-7 / 2      = " + (-7 * one / 2));
        Out.println("(int) 1e20  = " + (int) huge);
        Out.println("(int) NaN   = " + (int) nan);
        Out.println("NaN < 1     = " + (nan < 1) + ", NaN >= 1 = " + (nan >= 1));
        try {
            Out.println(one / zero);
        } catch (ArithmeticException e) {
            Out.println("1 / 0 throws " + e);
        }
    }
}
// ANCHOR_END: program

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
