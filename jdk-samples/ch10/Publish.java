public class Publish {
    // ANCHOR: cup
    static class Cup {
        final int size;
        int sugar;

        Cup() { size = 250; sugar = 2; }
    }

    static Cup served;
    // ANCHOR_END: cup

    public static void main(String[] args) throws Exception {
        new Thread(() -> served = new Cup(), "barista").start();
        Cup cup;
        while ((cup = served) == null) Thread.sleep(1);
        System.out.println(cup.size + " ml");
        if (cup.sugar > 2) System.out.println("too sweet");
    }
}
