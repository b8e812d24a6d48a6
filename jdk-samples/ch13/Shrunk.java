import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;

/** A file is cut short while it is mapped. Using the lost part is an error, but not a fatal one. */
public class Shrunk {
    static void attempt(String name, Runnable access) throws InterruptedException {
        // HotSpot throws a little after the access, and at the latest when the thread next sleeps.
        try {
            access.run();
            Thread.sleep(1);
            System.out.println(name + " worked");
        } catch (InternalError e) {
            System.out.println(name + " threw InternalError");
        }
    }

    public static void main(String[] args) throws Exception {
        int size = 1 << 18, lost = size / 2;
        try (var file = new RandomAccessFile("shrunk.bin", "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, size);
            file.setLength(lost);
            attempt("the last byte", () -> buffer.put(lost - 1, (byte) 7));
            attempt("get", () -> buffer.get(lost));
            attempt("put", () -> buffer.putLong(lost, 1));
            attempt("a long over the edge", () -> buffer.getLong(lost - 4));
            attempt("a copy over the edge", () -> buffer.get(lost - 50, new byte[100]));
            attempt("a copy up to the edge", () -> buffer.get(lost - 100, new byte[100]));
            file.setLength(size);
            attempt("get, when it has grown again", () -> buffer.get(lost));
            System.out.println(buffer.get(lost - 1));
        }
    }
}
