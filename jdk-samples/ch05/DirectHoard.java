// flags: -XX:MaxDirectMemorySize=8m -Xmx64m
// javac: -XDstringConcat=inline
import java.nio.ByteBuffer;
import java.util.ArrayList;

public class DirectHoard {
    public static void main(String[] args) {
        // ANCHOR: hoard
        var kept = new ArrayList<ByteBuffer>();
        try {
            while (true) kept.add(ByteBuffer.allocateDirect(1_000_000));
        } catch (OutOfMemoryError e) {
            Runtime heap = Runtime.getRuntime();
            long used = heap.totalMemory() - heap.freeMemory();
            System.out.println(kept.size() + " buffers: " + e.getMessage().split(" \\(")[0]);
            System.out.println("heap mostly empty: " + (used < heap.maxMemory() / 4));
        }
        // ANCHOR_END: hoard
    }
}
