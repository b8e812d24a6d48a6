// javac: -XDstringConcat=inline
/** Huge angles that are very nearly multiples of a right angle are still good to the last place. */
public class HardAngles {
    static boolean close(double fast, double strict) {
        return Math.abs(fast - strict) <= Math.ulp(strict);
    }

    public static void main(String[] args) {
        for (double x : new double[] {0x1.81ae0dffa3b33p959, 0x1.6ac5b262ca1ffp849,
                0x1.604759040fb6fp68, Math.PI, 1e5 * Math.PI, Double.MIN_VALUE}) {
            System.out.println(Double.toHexString(x) + " " + close(Math.sin(x), StrictMath.sin(x))
                + " " + close(Math.cos(x), StrictMath.cos(x)) + " " + close(Math.tan(x), StrictMath.tan(x)));
        }
    }
}
