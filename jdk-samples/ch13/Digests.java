// Checksums, digests and ciphers that the VM does itself, on pieces of every awkward length.
import java.security.MessageDigest;
import java.util.*;
import java.util.zip.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Digests {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[3000];
        new Random(1).nextBytes(data);
        for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            for (int length = 0; length < 300; length++) sum.update(data, length, length * 7);
            System.out.println(Long.toHexString(sum.getValue()));
        }
        for (String name : List.of("SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            for (int length = 0; length < 100; length++) digest.update(data, length, length * 7);
            byte[] first = digest.digest();
            System.out.println(name + " " + HexFormat.of().formatHex(digest.digest(first), 0, 16));
        }
        for (String mode : List.of("CBC/PKCS5Padding", "CTR/NoPadding", "GCM/NoPadding")) {
            for (int size : new int[] {16, 24, 32}) {
                var key = new SecretKeySpec(data, size, size, "AES");
                var start = mode.startsWith("GCM")
                        ? new GCMParameterSpec(128, data, 0, 12) : new IvParameterSpec(data, 0, 16);
                Cipher cipher = Cipher.getInstance("AES/" + mode);
                cipher.init(Cipher.ENCRYPT_MODE, key, start);
                byte[] secret = cipher.doFinal(data, 3, 2001);
                cipher.init(Cipher.DECRYPT_MODE, key, start);
                boolean returns = Arrays.equals(cipher.doFinal(secret), Arrays.copyOfRange(data, 3, 2004));
                System.out.println(mode + " " + size + " " + Arrays.hashCode(secret) + " " + returns);
            }
        }
    }
}
