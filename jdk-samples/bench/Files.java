// Input and output: lines of text through a compressor to a file, and back through a digest.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.zip.*;

public class Files {
    static final int ROUNDS = 8 * Integer.getInteger("scale", 1), LINES = 10_000;

    public static void main(String[] args) throws Exception {
        File file = File.createTempFile("lines", ".gz");
        var digest = MessageDigest.getInstance("SHA-256");
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try (var out = new PrintWriter(new GZIPOutputStream(new FileOutputStream(file)), false, StandardCharsets.UTF_8)) {
                for (int line = 0; line < LINES; line++) out.println(line + ",caf\u00e9 " + round + "," + line * 7919L % 1000);
            }
            var bytes = new GZIPInputStream(new FileInputStream(file));
            try (var in = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8))) {
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    checksum += Integer.parseInt(line.split(",")[2]);
                    digest.update(line.getBytes(StandardCharsets.UTF_8));
                }
            }
            checksum = 31 * checksum + java.util.Arrays.hashCode(digest.digest());
        }
        file.delete();
        System.out.println(checksum);
    }
}
