// javac: --release 8
/** Arrays of a megabyte and more, a few alive at a time. An argument multiplies their number. */
public class BigArrays {
    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        long[][] window = new long[12 * scale][];
        long sum = 0;
        for (int i = 0; i < 1500 * scale; i++) {
            long[] array = new long[(1 + i % 5) << 17];
            for (int at = 0; at < array.length; at += 512) array[at] = i;
            long[] oldest = window[i % window.length];
            if (oldest != null) sum += oldest[512];
            window[i % window.length] = array;
        }
        System.out.println(sum);
    }
}
