// Bit twiddling and buffers: records written through streams, read from a ByteBuffer, encoded and hashed.
import java.io.*;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Base64;

public class Bytes {
    static final int ROUNDS = 28 * Integer.getInteger("scale", 1);

    public static void main(String[] args) throws Exception {
        long state = 9, checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            var bytes = new ByteArrayOutputStream();
            try (var out = new DataOutputStream(new BufferedOutputStream(bytes))) {
                for (int i = 0; i < 5000; i++) {
                    state ^= state << 13;
                    state ^= state >>> 7;
                    state ^= state << 17;
                    out.writeLong(state);
                    out.writeInt(Long.bitCount(state));
                    out.writeShort(i);
                }
            }
            byte[] text = Base64.getEncoder().encode(bytes.toByteArray());
            for (var in = ByteBuffer.wrap(Base64.getDecoder().decode(text)); in.hasRemaining(); ) {
                checksum += Long.rotateLeft(in.getLong(), in.getInt()) ^ in.getShort();
            }
            checksum += ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text)).getLong();
        }
        System.out.println(checksum);
    }
}
