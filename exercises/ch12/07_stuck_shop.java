/** A shelf in a shop. Shop and Screen are in labs/Shop.java. */
class Shelf {
    private final int number;
    private int items = 100;

    /** No two shelves have the same number. */
    Shelf(int number) { this.number = number; }

    synchronized int items() { return items; }

    /** Shows this shelf's count in the window. A timer calls it too. */
    void refresh() { Shop.SCREEN.redraw(this::items); }

    synchronized void sell() {
        Shop.journal();
        items--;
        refresh();
    }

    synchronized void moveOneTo(Shelf other) {
        Shop.journal();
        items--;
        other.receive();
    }

    private synchronized void receive() { items++; }
}
