import java.util.List;

public class ForEach {
    // ANCHOR: sugar
    static void array(Object[] all) { for (Object it : all) show(it); }
    static void list(List<?> all) { for (Object it : all) show(it); }
    // ANCHOR_END: sugar

    static void show(Object it) {
        System.out.println(it);
    }

    public static void main(String[] args) {
        array(new Object[] {"an", "array"});
        list(List.of("a", "list"));
    }
}
