// javac: -XDstringConcat=inline
// ANCHOR: program
class Base {
    static { Out.println("Base static"); }
    { Out.println("Base instance block"); }
    Base() { Out.println("Base constructor"); }
}

public class Order extends Base {
    static { Out.println("Order static, first"); }
    static Order early = new Order();
    static int answer = 42;
    static { Out.println("Order static, last"); }

    Order() { Out.println("Order constructor sees " + answer); }

    public static void main(String[] args) {
        Out.println("main");
        new Order();
    }
}
// ANCHOR_END: program

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
