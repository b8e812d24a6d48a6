// Regular expressions: searching, splitting and replacing in a long text, and counting its words.
import java.util.*;
import java.util.regex.*;

public class Patterns {
    static final int ROUNDS = 6 * Integer.getInteger("scale", 1);
    static final Pattern MAIL = Pattern.compile("([a-z]+)@([a-z]+)\\.(com|org)\\b");
    static final Pattern DOUBLED = Pattern.compile("\\b(\\w)\\w*\\1\\b", Pattern.CASE_INSENSITIVE);
    static final Pattern GAP = Pattern.compile("[\\s,.@]+");

    public static void main(String[] args) {
        var random = new Random(8);
        var builder = new StringBuilder();
        for (int word = 0; word < 12_000; word++) {
            for (int letters = 2 + random.nextInt(5); letters > 0; letters--) builder.append("etaoinshrd".charAt(random.nextInt(10)));
            builder.append(List.of(" ", " ", " ", ", ", "@", ".com ", "\n").get(random.nextInt(7)));
        }
        String text = builder.toString();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (Matcher mail = MAIL.matcher(text); mail.find(); ) checksum += mail.group(2).length();
            var counts = new HashMap<String, Integer>();
            for (String word : GAP.split(text)) counts.merge(word.toUpperCase(Locale.ROOT), 1, Integer::sum);
            checksum = 31 * checksum + counts.hashCode() + DOUBLED.matcher(text).replaceAll("<$1>").hashCode();
        }
        System.out.println(checksum);
    }
}
