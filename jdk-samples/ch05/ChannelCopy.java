// output: shape
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

public class ChannelCopy {
    static final int SIZE = 256 << 10, BLOCKS = 64;

    // ANCHOR: copy
    static void copy(FileChannel from, FileChannel to, ByteBuffer buffer) throws Exception {
        while (from.read(buffer.clear()) > 0) {
            for (buffer.flip(); buffer.hasRemaining(); ) to.write(buffer);
        }
    }
    // ANCHOR_END: copy

    static ByteBuffer allocate(boolean direct, int size) {
        return direct ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
    }

    public static void main(String[] args) throws Exception {
        Path source = Files.write(Files.createTempFile("source", ""), new byte[SIZE * BLOCKS]);
        Path target = Path.of("/dev/null");
        try (var from = FileChannel.open(source); var to = FileChannel.open(target, StandardOpenOption.WRITE)) {
            for (boolean direct : new boolean[] {false, true}) {
                ByteBuffer buffer = allocate(direct, SIZE);
                long copying = Long.MAX_VALUE, making = Long.MAX_VALUE;
                for (int round = 0; round < 10; round++) {
                    long start = System.nanoTime();
                    copy(from.position(0), to, buffer);
                    long middle = System.nanoTime();
                    for (int i = 0; i < 1000; i++) allocate(direct, 64);
                    copying = Math.min(copying, middle - start);
                    making = Math.min(making, System.nanoTime() - middle);
                }
                System.out.printf("%-6s  copies 16 MB in %5d us, and is allocated in %4d ns%n",
                    direct ? "direct" : "heap", copying / 1000, making / 1000);
            }
        } finally {
            Files.delete(source);
        }
    }
}
