// output: none
// ANCHOR: java
public class Sandwich {
    static native void c(int layers);

    static void java(int layers) {
        if (layers == 0) throw new IllegalStateException("full");
        c(layers - 1);
    }

    public static void main(String[] args) {
        System.loadLibrary("Sandwich");
        java(2);
    }
}
// ANCHOR_END: java
