import java.util.List;

public class Erasure {
    // ANCHOR: sugar
    static String first(List<String> names) {
        return names.get(0);
    }
    // ANCHOR_END: sugar

    public static void main(String[] args) throws Exception {
        var first = Erasure.class.getDeclaredMethod("first", List.class);
        System.out.println(first.getParameterTypes()[0]);
        System.out.println(first.getGenericParameterTypes()[0]);
    }
}
