// flags: -Xmx16m
import java.util.LinkedList;
import java.util.List;

public class Hoard {
    static void hoard() {
        List<String> kept = new LinkedList<>();
        String padding = "#".repeat(10_000);
        while (true) kept.add((padding + kept.size()).intern());
    }

    public static void main(String[] args) {
        try {
            hoard();
        } catch (OutOfMemoryError error) {
            System.out.println(error);
        }
    }
}
