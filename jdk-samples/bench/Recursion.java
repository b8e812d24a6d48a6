// Static calls and little else: Fibonacci, Takeuchi's function and the queens problem.
public class Recursion {
    static final int ROUNDS = 14 * Integer.getInteger("scale", 1);

    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    static int tak(int x, int y, int z) {
        return y >= x ? z : tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
    }

    static int queens(int all, int columns, int rising, int falling) {
        if (columns == all) return 1;
        int ways = 0;
        for (int free = all & ~(columns | rising | falling); free != 0; free &= free - 1) {
            int bit = free & -free;
            ways += queens(all, columns | bit, (rising | bit) << 1, (falling | bit) >> 1);
        }
        return ways;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            checksum += fib(28 + round % 2) + tak(22, 16, 8 + round % 2) + queens(4095, 0, 0, 0);
        }
        System.out.println(checksum);
    }
}
