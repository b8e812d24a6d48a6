import java.nio.ByteBuffer;
import java.util.Arrays;

/** Sends messages through the Relay, in one of four ways, and checks what arrives. */
class Exchange {
    static byte[] message(int length) {
        byte[] message = new byte[length];
        for (int i = 0; i < length; i += 97) message[i] = (byte) (i * 31 + length);
        return message;
    }

    static void send(byte[] message, Runnable meanwhile) {
        Wire wire = new Wire(message, meanwhile);
        Relay.send(message, wire);
        if (wire.arrived < message.length) throw new AssertionError("the end never arrived");
    }

    public static void main(String[] args) throws InterruptedException {
        byte[] large = message(100_000), small = message(700);
        Runnable nothing = () -> {};
        switch (args[0]) {
            case "steady" -> {
                for (int i = 0; i < 600; i++) send(i % 2 == 0 ? large : small, nothing);
            }
            case "huge" -> send(message(6 << 20), nothing);
            case "overlapping" -> {
                for (int i = 0; i < 300; i++) send(large, () -> send(small, nothing));
            }
            default -> {
                for (int i = 0; i < 300; i++) {
                    Thread visitor = new Thread(() -> send(large, nothing));
                    visitor.setUncaughtExceptionHandler((thread, failure) -> {
                        failure.printStackTrace();
                        System.exit(1);
                    });
                    visitor.start();
                    visitor.join();
                }
            }
        }
        System.out.println("all arrived");
    }
}

/** Like a socket, it takes only direct memory, and may take less than it is offered. */
class Wire {
    private final byte[] expected;
    private final Runnable meanwhile;
    private static final byte[] packet = new byte[40_000];
    private int writes;
    int arrived;

    Wire(byte[] expected, Runnable meanwhile) {
        this.expected = expected;
        this.meanwhile = meanwhile;
    }

    void write(ByteBuffer buffer) {
        if (!buffer.isDirect()) throw new AssertionError("that buffer is in the heap");
        if (++writes > expected.length / 16_000 + 1) throw new AssertionError("too many small writes");
        meanwhile.run();
        int count = Math.min(buffer.remaining(), packet.length), end = arrived + count;
        buffer.get(packet, 0, count);
        if (end > expected.length || !Arrays.equals(packet, 0, count, expected, arrived, end)) {
            throw new AssertionError("the wrong bytes arrived");
        }
        arrived = end;
    }
}
