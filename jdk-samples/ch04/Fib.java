// output: none
// ANCHOR: program
public class Fib {
    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    static native void print(int value);

    public static void main(String[] args) {
        print(fib(30));
    }
}
// ANCHOR_END: program
