// Conway's Game of Life, from five cells that take a long time to settle. At a terminal it moves.
// Give it a number of generations, such as 500, to watch for longer.
public class Life {
    static final int WIDTH = 72, HEIGHT = 22;

    static boolean[][] step(boolean[][] world) {
        var next = new boolean[HEIGHT][WIDTH];
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                int around = 0;
                for (int i = 0; i < 9; i++) {
                    int row = Math.floorMod(y + i / 3 - 1, HEIGHT);
                    if (i != 4 && world[row][Math.floorMod(x + i % 3 - 1, WIDTH)]) around++;
                }
                next[y][x] = around == 3 || around == 2 && world[y][x];
            }
        }
        return next;
    }

    static String draw(boolean[][] world) {
        var picture = new StringBuilder();
        for (boolean[] row : world) {
            picture.append('|');
            for (boolean alive : row) picture.append(alive ? 'O' : ' ');
            picture.append("|\n");
        }
        return picture.toString();
    }

    public static void main(String[] args) throws InterruptedException {
        var world = new boolean[HEIGHT][WIDTH];
        for (int cell : new int[] {1, 2, 3, 4, 7}) world[10 + cell / 3][35 + cell % 3] = true;
        boolean watched = System.console() != null;
        for (int left = args.length > 0 ? Integer.parseInt(args[0]) : 100; left > 0; left--) {
            if (watched) {
                System.out.print(draw(world) + "\033[" + HEIGHT + "A");
                Thread.sleep(50);
            }
            world = step(world);
        }
        System.out.print(draw(world));
    }
}
