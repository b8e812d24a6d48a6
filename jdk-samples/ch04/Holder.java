// ANCHOR: program
public class Holder {
    static class Lazy {
        static final Object INSTANCE = build();
    }

    static Object build() {
        System.out.println("building");
        try { Thread.sleep(200); } catch (InterruptedException e) {}
        System.out.println("built");
        return "the only one";
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) {
            new Thread(() -> System.out.println("got " + Lazy.INSTANCE)).start();
        }
    }
}
// ANCHOR_END: program
