// flags: -Xmx16m
// output: none
import java.util.*;

/** Keeps everything, until there is no more room. */
public class Hoard {
    // ANCHOR: main
    record Receipt(long number, byte[] scan) {}

    public static void main(String[] args) {
        List<Receipt> receipts = new ArrayList<>();
        for (long number = 0; ; number++) {
            receipts.add(new Receipt(number, new byte[10_000]));
        }
    }
    // ANCHOR_END: main
}
