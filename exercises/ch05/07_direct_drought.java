import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;

/** Passes messages on. Wire is in labs/Exchange.java. */
class Relay {
    static void send(byte[] message, Wire wire) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(message.length);
        buffer.put(message).flip();
        while (buffer.hasRemaining()) wire.write(buffer);
    }
}
