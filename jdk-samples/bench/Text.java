// Strings: writing log lines, then taking them apart with a regular expression and String's methods.
import java.util.*;
import java.util.regex.*;

public class Text {
    static final int ROUNDS = 12000 * Integer.getInteger("scale", 1);
    static final String[] WORDS = "coffee water glass filter flame café grind bloom".split(" ");
    static final Pattern LINE = Pattern.compile("(\\d+(?:\\.\\d+){3}) (GET|POST) (/\\S+) (\\d{3})");

    public static void main(String[] args) {
        var random = new Random(6);
        var hits = new TreeMap<String, Integer>();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            var path = new StringBuilder();
            for (int i = random.nextInt(4); i >= 0; i--) {
                path.append('/').append(WORDS[random.nextInt(WORDS.length)]);
            }
            String line = "10.0." + random.nextInt(256) + "." + random.nextInt(256)
                    + String.format(" %s %s %d", round % 3 == 0 ? "POST" : "GET", path, 200 + round % 5);

            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) throw new AssertionError(line);
            for (String word : parts.group(3).substring(1).split("/")) {
                hits.merge(word.toUpperCase(Locale.ROOT), 1, Integer::sum);
            }
            checksum += Integer.parseInt(parts.group(4)) + line.indexOf("glass");
            checksum += line.replace("coffee", "tea").hashCode();
        }
        System.out.println(checksum + hits.toString().hashCode());
    }
}
