// A loop that does the same to every element.
public class Lanes {
    // ANCHOR: shift
    static void shift(double[] from, double[] to, double weight) {
        for (int i = 0; i < to.length - 1; i++) to[i + 1] = from[i] * weight;
    }
    // ANCHOR_END: shift

    public static void main(String[] args) {
        double[] a = new double[100], b = new double[100];
        java.util.Arrays.fill(a, 1);
        for (int i = 0; i < 7000; i++) shift(a, b, 2);
        shift(a, a, 2);
        System.out.println(b[50] + " " + a[50]);
    }
}
