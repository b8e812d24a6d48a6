// Array kernels over bytes, ints and doubles: a sieve, an edit distance and a matrix product.
public class ArrayKernels {
    static final int ROUNDS = 8 * Integer.getInteger("scale", 1);

    static int primesBelow(int limit) {
        byte[] composite = new byte[limit];
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (composite[n] != 0) continue;
            count++;
            for (int multiple = 2 * n; multiple < limit; multiple += n) composite[multiple] = 1;
        }
        return count;
    }

    static int editDistance(int[] a, int[] b) {
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                } else {
                    int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                    cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                }
            }
        }
        return cost[a.length][b.length];
    }

    static double[][] square(double[][] m) {
        int n = m.length;
        double[][] product = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < n; k++) {
                for (int j = 0; j < n; j++) product[i][j] += m[i][k] * m[k][j];
            }
        }
        return product;
    }

    public static void main(String[] args) {
        var random = new java.util.Random(1);
        int[] a = new int[700], b = new int[700];
        for (int i = 0; i < a.length; i++) {
            a[i] = random.nextInt(4);
            b[i] = random.nextInt(4);
        }
        double[][] m = new double[130][130];
        for (double[] row : m) {
            for (int j = 0; j < row.length; j++) row[j] = random.nextDouble();
        }
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            a[round] = 4;
            checksum += primesBelow(1_500_000 + round) + editDistance(a, b);
            checksum += (long) (square(m)[round % 100][round % 100] * 1000);
        }
        System.out.println(checksum);
    }
}
