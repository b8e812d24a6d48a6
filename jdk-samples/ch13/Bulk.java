// The library methods that the VM does itself, on inputs of every awkward length.
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.*;

public class Bulk {
    public static void main(String[] args) throws Exception {
        var random = new Random(4);
        long arrays = 0, strings = 0, numbers = 0;
        var digest = MessageDigest.getInstance("SHA-256");
        for (int length = 0; length < 150; length++) {
            byte[] bytes = new byte[length];
            long[] longs = new long[length];
            Arrays.fill(bytes, (byte) -length);
            Arrays.fill(longs, -1L << length);
            long[] other = longs.clone();
            if (length > 0) other[random.nextInt(length)] ^= length % 2;
            arrays = 31 * arrays + Arrays.hashCode(bytes) + Arrays.hashCode(longs) + Arrays.mismatch(longs, other);
            arrays += Arrays.mismatch(longs, length / 3, length, other, length / 3, length);
            digest.update(bytes);

            for (String alphabet : List.of("ab\u00e9", "a\u8679\u0100")) {
                var text = new StringBuilder();
                while (text.length() < length) text.append(alphabet.charAt(random.nextInt(3)));
                String a = text.toString(), b = a.substring(0, length / 2) + alphabet;
                strings = 31 * strings + a.compareTo(b) + a.indexOf(alphabet, length / 4 - 2) + a.indexOf('\u00e9', 3);
                strings += a.indexOf(0x161) + (a.equals(text.toString()) ? 1 : 0) + (b.startsWith(a) ? 2 : 0);
                strings += a.getBytes("UTF-8").length;
            }

            var x = new BigInteger(1 + length * 16, random);
            var modulus = BigInteger.ONE.shiftLeft(2 + length * 8).subtract(BigInteger.valueOf(length % 2 * 2 + 1));
            numbers = 31 * numbers + x.multiply(modulus).hashCode() + x.multiply(x).hashCode();
            numbers += x.modPow(BigInteger.valueOf(65537 + length), modulus).hashCode();
        }
        System.out.println(arrays + " " + strings + " " + numbers);
        System.out.println(HexFormat.of().formatHex(digest.digest()));
    }
}
