// flags: -Xbatch -Xmn4m
public class Temporary {
    static class Range {
        int low, high;
    }

    static int width(int a, int b) {
        Range range = new Range();
        range.low = a;
        range.high = b;
        if (a > b) {
            range.low = b;
            range.high = a;
        }
        return range.high - range.low;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 3_000_000; i++) total += width(i % 7, i % 5);
        System.out.println(total);
    }
}
