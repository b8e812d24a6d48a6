// Search with backtracking: Sudoku by bit masks, and a table of subproblems for a knapsack.
import java.util.*;

public class Sudoku {
    static final int ROUNDS = 3 * Integer.getInteger("scale", 1);
    static final String PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

    final int[] rows = new int[9], columns = new int[9], boxes = new int[9];
    final byte[] cells = new byte[81];
    long tries;

    int allowed(int cell) {
        return ~(rows[cell / 9] | columns[cell % 9] | boxes[cell / 27 * 3 + cell % 9 / 3]) & 0x3FE;
    }

    void flip(int cell, int digit) {
        rows[cell / 9] ^= 1 << digit;
        columns[cell % 9] ^= 1 << digit;
        boxes[cell / 27 * 3 + cell % 9 / 3] ^= 1 << digit;
        cells[cell] ^= (byte) digit;
    }

    boolean solve() {
        int best = -1, fewest = 10;
        for (int cell = 0; cell < 81; cell++) {
            if (cells[cell] == 0 && Integer.bitCount(allowed(cell)) < fewest) fewest = Integer.bitCount(allowed(best = cell));
        }
        if (best < 0) return true;
        for (int options = allowed(best); options != 0; options &= options - 1) {
            int digit = Integer.numberOfTrailingZeros(options);
            tries++;
            flip(best, digit);
            if (solve()) return true;
            flip(best, digit);
        }
        return false;
    }

    static int knapsack(Random random, int room) {
        int[] best = new int[room + 1];
        for (int item = 0; item < 300; item++) {
            int weight = 1 + random.nextInt(200), worth = random.nextInt(1000);
            for (int left = room; left >= weight; left--) best[left] = Math.max(best[left], best[left - weight] + worth);
        }
        return best[room];
    }

    public static void main(String[] args) {
        var random = new Random(2);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            var board = new Sudoku();
            for (int cell = 0; cell < 81; cell++) {
                if (PUZZLE.charAt(cell) != '.') board.flip(cell, (PUZZLE.charAt(cell) - '0' + round) % 9 + 1);
            }
            board.solve();
            checksum = 31 * checksum + board.tries + Arrays.hashCode(board.cells) + knapsack(random, 10_000);
        }
        System.out.println(checksum);
    }
}
