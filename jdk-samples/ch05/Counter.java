// output: none
// ANCHOR: java
public class Counter {
    private int count = 40;

    native int add(int step);
    native void reset();

    void changed(int now) {
        System.out.println(now);
    }

    public static void main(String[] args) {
        System.loadLibrary("Counter");
        Counter counter = new Counter();
        counter.add(2);
        counter.reset();
    }
}
// ANCHOR_END: java
