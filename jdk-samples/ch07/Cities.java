// flags: -Xmx128m
// output: shape
import java.util.function.UnaryOperator;

public class Cities {
    static long used() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    static long weigh(int different, UnaryOperator<String> keep) {
        long before = used();
        String[] column = new String[200_000];
        for (int row = 0; row < column.length; row++) {
            column[row] = keep.apply("city ".concat(Integer.toString(row % different)));
        }
        return Math.round((double) (used() - before) / column.length);
    }

    public static void main(String[] args) {
        for (int different : new int[] {500, 200_000}) {
            long plain = weigh(different, city -> city);
            long interned = weigh(different, String::intern);
            System.out.printf(
                "%6d cities: %d bytes a row, or %d interned%n", different, plain, interned);
        }
    }
}
