// Floating point in arrays: a fast Fourier transform, and heat spreading over a grid.
public class Waves {
    static final int ROUNDS = 40 * Integer.getInteger("scale", 1), POINTS = 4096, SIDE = 128;

    static void transform(double[] re, double[] im) {
        for (int i = 0; i < POINTS; i++) {
            int j = Integer.reverse(i) >>> Integer.numberOfLeadingZeros(POINTS - 1);
            if (i < j) {
                double a = re[i], b = im[i];
                re[i] = re[j];
                im[i] = im[j];
                re[j] = a;
                im[j] = b;
            }
        }
        for (int half = 1; half < POINTS; half *= 2) {
            for (int k = 0; k < half; k++) {
                double cos = Math.cos(Math.PI * k / half), sin = -Math.sin(Math.PI * k / half);
                for (int i = k; i < POINTS; i += 2 * half) {
                    double a = re[i + half] * cos - im[i + half] * sin, b = re[i + half] * sin + im[i + half] * cos;
                    re[i + half] = re[i] - a;
                    im[i + half] = im[i] - b;
                    re[i] += a;
                    im[i] += b;
                }
            }
        }
    }

    static void spread(double[][] from, double[][] to) {
        for (int y = 1; y < SIDE - 1; y++) {
            for (int x = 1; x < SIDE - 1; x++) {
                to[y][x] = 0.25 * (from[y - 1][x] + from[y + 1][x] + from[y][x - 1] + from[y][x + 1]);
            }
        }
    }

    public static void main(String[] args) {
        double[][] heat = new double[SIDE][SIDE], next = new double[SIDE][SIDE];
        java.util.Arrays.fill(heat[0], 100);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            double[] re = new double[POINTS], im = new double[POINTS];
            for (int i = 0; i < POINTS; i++) re[i] = (i * (round + 3)) % 17;
            transform(re, im);
            for (int step = 0; step < 8; step++) {
                spread(heat, next);
                spread(next, heat);
            }
            checksum = 31 * checksum + Math.round(re[round % POINTS] + Math.PI) + Math.round(heat[9][64] * 1000);
        }
        System.out.println(checksum);
    }
}
