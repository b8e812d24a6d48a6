// flags: -XX:MaxDirectMemorySize=8m
// javac: -XDstringConcat=inline
import java.nio.ByteBuffer;

public class DirectLitter {
    public static void main(String[] args) {
        // ANCHOR: litter
        int made = 0;
        try {
            for (; made < 100; made++) ByteBuffer.allocateDirect(1_000_000);
        } catch (OutOfMemoryError e) {
            System.out.print("out of memory after ");
        }
        System.out.println(made + " buffers");
        // ANCHOR_END: litter
    }
}
