// javac: -XDstringConcat=inline
// ANCHOR: program
public class Checks {
    static Object attempt(int which, int[] numbers, Object[] texts, Checks nobody) {
        return switch (which) {
            case 0 -> numbers[3];
            case 1 -> new long[-1];
            case 2 -> nobody.hashCode();
            case 3 -> (String) (Object) numbers;
            case 4 -> texts[0] = numbers;
            default -> (String) (Object) nobody;
        };
    }

    public static void main(String[] args) {
        for (int which = 0; which < 6; which++) {
            try {
                Out.println("fine: " + attempt(which, new int[3], new String[1], null));
            } catch (RuntimeException e) {
                Out.println(e.getClass().getName());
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
