// output: shape
public class Warm {
    record Point(int x, int y) {
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }
        int distance() { return Math.abs(x) + Math.abs(y); }
    }

    static int score(int i) {
        return new Point(i, -i).plus(new Point(3, 4)).distance();
    }

    static int batch() {
        int sum = 0;
        for (int i = 0; i < 100_000; i++) sum += score(i);
        return sum;
    }

    public static void main(String[] args) {
        long[] times = new long[10];
        int total = 0;
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            total += batch();
            times[i] = (System.nanoTime() - start) / 1000;
        }
        System.out.println("microseconds: " + java.util.Arrays.toString(times));
        System.out.println("total: " + total);
    }
}
