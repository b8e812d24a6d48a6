public class Trace {
    static void countDown(int n) {
        if (n == 0) new Exception("lift-off").printStackTrace();
        else countDown(n - 1);
    }

    public static void main(String[] args) {
        countDown(2);
    }
}
