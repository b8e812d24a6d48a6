public class Capture {
    // ANCHOR: sugar
    static Runnable greeter(String name) {
        return new Runnable() {
            public void run() { System.out.println(name); }
        };
    }
    // ANCHOR_END: sugar

    public static void main(String[] args) {
        Runnable greeter = greeter("Duke");
        greeter.run();
        System.out.println(greeter.getClass().getName());
    }
}
