// Digs a maze and walks it. Give it any word for another maze.
import java.util.*;

public class Maze {
    static final int WIDTH = 39, HEIGHT = 13;
    static final char[][] grid = new char[HEIGHT][WIDTH];

    record Step(int dx, int dy) {}

    static final List<Step> STEPS =
            List.of(new Step(1, 0), new Step(0, 1), new Step(-1, 0), new Step(0, -1));

    static boolean is(int x, int y, char what) {
        return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT && grid[y][x] == what;
    }

    static void dig(int x, int y, Random random) {
        grid[y][x] = ' ';
        var steps = new ArrayList<>(STEPS);
        Collections.shuffle(steps, random);
        for (Step step : steps) {
            if (is(x + 2 * step.dx, y + 2 * step.dy, '#')) {
                grid[y + step.dy][x + step.dx] = ' ';
                dig(x + 2 * step.dx, y + 2 * step.dy, random);
            }
        }
    }

    static boolean walk(int x, int y) {
        if (!is(x, y, ' ')) return false;
        grid[y][x] = '.';
        if (x == WIDTH - 1 || STEPS.stream().anyMatch(s -> walk(x + s.dx, y + s.dy))) return true;
        grid[y][x] = ' ';
        return false;
    }

    public static void main(String[] args) {
        for (char[] row : grid) Arrays.fill(row, '#');
        dig(1, 1, new Random(args.length > 0 ? args[0].hashCode() : 17));
        grid[1][0] = grid[HEIGHT - 2][WIDTH - 1] = ' ';
        walk(0, 1);
        for (char[] row : grid) System.out.println(new String(row).replace("#", "##")
                .replace(" ", "  ").replace(".", ". ").stripTrailing());
    }
}
