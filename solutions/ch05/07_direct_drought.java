import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;

/** Passes messages on. Wire is in labs/Exchange.java. */
class Relay {
    // SOLUTION
    private static final int SIZE = 64 << 10;
    private static final Queue<ByteBuffer> idle = new ConcurrentLinkedQueue<>();

    // END
    static void send(byte[] message, Wire wire) {
        // SOLUTION
        ByteBuffer buffer = idle.poll();
        if (buffer == null) buffer = ByteBuffer.allocateDirect(SIZE);
        try {
            for (int sent = 0; sent < message.length; sent += SIZE) {
                buffer.clear().put(message, sent, Math.min(SIZE, message.length - sent)).flip();
                while (buffer.hasRemaining()) wire.write(buffer);
            }
        } finally {
            idle.add(buffer);
        }
        // STARTER
        // ByteBuffer buffer = ByteBuffer.allocateDirect(message.length);
        // buffer.put(message).flip();
        // while (buffer.hasRemaining()) wire.write(buffer);
        // END
    }
}
