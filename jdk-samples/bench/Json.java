// Writing and parsing JSON by hand: StringBuilder, charAt, substrings, maps and lists.
import java.util.*;

public class Json {
    static final int ROUNDS = 100 * Integer.getInteger("scale", 1);

    final String text;
    int at;

    Json(String text) { this.text = text; }

    Object value() {
        char first = text.charAt(at++);
        int start = at;
        switch (first) {
            case '{' -> {
                var map = new LinkedHashMap<String, Object>();
                while (text.charAt(at) != '}') {
                    String key = (String) value();
                    at++;
                    map.put(key, value());
                    if (text.charAt(at) == ',') at++;
                }
                at++;
                return map;
            }
            case '[' -> {
                var list = new ArrayList<>();
                while (text.charAt(at) != ']') {
                    list.add(value());
                    if (text.charAt(at) == ',') at++;
                }
                at++;
                return list;
            }
            case '"' -> {
                at = text.indexOf('"', at) + 1;
                return text.substring(start, at - 1);
            }
            default -> {
                while (Character.isDigit(text.charAt(at))) at++;
                return Long.parseLong(text.substring(start - 1, at));
            }
        }
    }

    static StringBuilder write(StringBuilder out, Object value) {
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            map.forEach((key, inner) -> write(write(out, key).append(':'), inner).append(','));
            return out.append('}');
        }
        if (value instanceof List<?> list) {
            out.append('[');
            for (Object inner : list) write(out, inner).append(',');
            return out.append(']');
        }
        return value instanceof String string ? out.append('"').append(string).append('"') : out.append(value);
    }

    public static void main(String[] args) {
        var random = new Random(3);
        var people = new ArrayList<Object>();
        for (long id = 0; id < 300; id++) {
            var scores = random.longs(4, 0, 100_000).boxed().toList();
            people.add(new TreeMap<>(Map.of("id", id, "name", "person " + id, "scores", scores)));
        }
        Object document = people;
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            document = new Json(write(new StringBuilder(), document).toString()).value();
            checksum = 31 * checksum + document.hashCode();
        }
        System.out.println(checksum);
    }
}
