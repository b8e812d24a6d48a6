// output: none
// ANCHOR: all
public class Firsts {
    static int n = 1;

    static Runnable anonymous() { return new Runnable() { public void run() {} }; }
    static Runnable lambda() { return () -> {}; }
    static Runnable secondLambda() { return () -> {}; }
    static String concat() { return "n is " + n; }
    static String secondConcat() { return "and still " + n; }
}
// ANCHOR_END: all
