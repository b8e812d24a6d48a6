// Draws the Mandelbrot set. Give it a centre and a width to zoom in, as in -0.745 0.113 0.02.
public class Mandelbrot {
    static final String SHADES = " .,:;-=+*#%";
    static final int COLUMNS = 78, ROWS = 29, LIMIT = 500;

    /** How many steps the point takes to escape. */
    static int escape(double re, double im) {
        double x = 0, y = 0;
        int steps = 0;
        for (; steps < LIMIT && x * x + y * y <= 4; steps++) {
            double next = x * x - y * y + re;
            y = 2 * x * y + im;
            x = next;
        }
        return steps;
    }

    public static void main(String[] args) {
        String[] view = args.length == 3 ? args : new String[] {"-0.7", "0", "3.1"};
        double re = Double.parseDouble(view[0]), im = Double.parseDouble(view[1]);
        double cell = Double.parseDouble(view[2]) / COLUMNS;
        for (int row = -ROWS / 2; row <= ROWS / 2; row++) {
            var line = new StringBuilder();
            for (int column = -COLUMNS / 2; column < COLUMNS / 2; column++) {
                int steps = escape(re + column * cell, im - 2 * row * cell);
                line.append(steps == LIMIT ? '@' : SHADES.charAt(steps / 3 % SHADES.length()));
            }
            System.out.println(line.toString().stripTrailing());
        }
    }
}
