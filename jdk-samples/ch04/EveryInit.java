// javac: -XDstringConcat=inline
/** The corners of class initialisation: interfaces, cycles and failures. */
public class EveryInit {
    static int note(String what) {
        Out.println("  " + what);
        return 1;
    }

    interface Bare { int X = note("Bare"); }
    interface Top { int X = note("Top"); default void top() {} }
    interface Middle extends Top { int X = note("Middle"); static void only() {} }
    interface Low extends Middle { int X = note("Low"); private void low() {} }
    interface Unused { int X = note("Unused"); default void unused() {} }
    interface Alone extends Unused { int X = note("Alone"); }
    static class Parent { static int x = note("Parent"); static void inherited() {} }
    static class Child extends Parent implements Bare, Low { static int y = note("Child"); }
    static class Written { static int x = note("Written"); }

    static class Hen { static int eggs = Egg.hens + 10; }
    static class Egg { static int hens = Hen.eggs + 1; }
    static class Upper { static Lower made = new Lower(); static int x = note("Upper"); }
    static class Lower extends Upper { static int y = note("Lower, with " + Upper.x); }

    /** Its instructions run while it is being initialised, and must not forget that it then failed. */
    static class Doomed {
        static int value = 5;
        static void call() {}
        static {
            for (int way = 0; way < 4; way++) use(way);
            if (value > 0) throw new IllegalStateException("doomed");
        }
    }
    static class Heir extends Doomed { static int x = note("Heir"); }
    static class Fatal { static int x = 1; static { if (x > 0) throw new Error("as it is"); } }

    static void use(int way) {
        switch (way) {
            case 0 -> note("read " + Doomed.value);
            case 1 -> Doomed.value = 6;
            case 2 -> Doomed.call();
            case 3 -> new Doomed();
            case 4, 5 -> new Heir();
            default -> Fatal.x++;
        }
    }

    public static void main(String[] args) {
        Child.inherited();
        Out.println("a class");
        new Child();
        Out.println("an interface " + Alone.X);
        Middle.only();
        Written.x = note("the value comes first");
        Out.println("a cycle " + Hen.eggs + " " + Egg.hens);
        Out.println("from below " + Lower.y);
        for (int way : new int[] {0, 0, 1, 2, 3, 4, 5, 6, 7}) {
            try {
                use(way);
            } catch (Error e) {
                Out.println(e + ", from " + e.getCause());
            }
        }
    }
}

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
