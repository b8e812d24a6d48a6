// Solves a sudoku. Give it your own as 81 characters, row by row, with a dot for each gap.
public class Sudoku {
    static final String PUZZLE = "..3.....94...8...6.8...24.." + ".1...5...6..8.....7..2...3."
            + "....4.9...4...8..19.2...5..";

    /** The digits that could go in this cell, as bits 1 to 9. */
    static int choices(char[] cells, int at) {
        int free = 0b1111111110, box = at / 27 * 27 + at % 9 / 3 * 3;
        for (int i = 0; i < 9; i++) {
            for (int other : new int[] {at / 9 * 9 + i, i * 9 + at % 9, box + i / 3 * 9 + i % 3}) {
                if (other != at && cells[other] != '.') free &= ~(1 << cells[other] - '0');
            }
        }
        return free;
    }

    /** Fills the cell with the fewest choices first. */
    static boolean solve(char[] cells) {
        int best = -1, fewest = 10;
        for (int at = 0; at < 81; at++) {
            int count = cells[at] == '.' ? Integer.bitCount(choices(cells, at)) : 10;
            if (count < fewest) {
                best = at;
                fewest = count;
            }
        }
        if (best < 0) return true;
        for (int left = choices(cells, best); left != 0; left &= left - 1) {
            cells[best] = (char) ('0' + Integer.numberOfTrailingZeros(left));
            if (solve(cells)) return true;
        }
        cells[best] = '.';
        return false;
    }

    static boolean cluesAgree(char[] cells) {
        for (int at = 0; at < 81; at++) {
            if (cells[at] != '.' && (choices(cells, at) >> cells[at] - '0' & 1) == 0) return false;
        }
        return true;
    }

    static String row(String cells, int row) {
        return cells.substring(row * 9, row * 9 + 9).replaceAll("(.)(.)(.)", "| $1 $2 $3 ") + "|";
    }

    public static void main(String[] args) {
        String puzzle = args.length > 0 ? args[0] : PUZZLE;
        char[] cells = puzzle.toCharArray();
        if (!puzzle.matches("[1-9.]{81}") || !cluesAgree(cells) || !solve(cells)) {
            System.err.println("That is not 81 digits and dots with a solution.");
            System.exit(1);
        }
        String rule = "+-------".repeat(3) + "+";
        for (int row = 0; row <= 9; row++) {
            if (row % 3 == 0) System.out.println(rule + "    " + rule);
            if (row < 9) System.out.println(row(puzzle, row) + "    " + row(new String(cells), row));
        }
    }
}
