import java.util.Arrays;

public class Halves {
    static void fill(int[] cells, int from, int to) {
        for (int i = from; i <= to; i++) cells[i] = i * i;
    }

    public static void main(String[] args) throws Exception {
        int[] cells = new int[9];
        Thread other = new Thread(() -> fill(cells, 0, 4), "other");
        other.start();
        fill(cells, 4, 8);
        other.join();
        System.out.println(Arrays.toString(cells));
    }
}
