/** A shelf in a shop. Shop and Screen are in labs/Shop.java. */
class Shelf {
    private final int number;
    private int items = 100;

    /** No two shelves have the same number. */
    Shelf(int number) { this.number = number; }

    synchronized int items() { return items; }

    /** Shows this shelf's count in the window. A timer calls it too. */
    void refresh() { Shop.SCREEN.redraw(this::items); }

    // SOLUTION
    void sell() {
        synchronized (this) {
            Shop.journal();
            items--;
        }
        refresh();
    }
    // STARTER
    // synchronized void sell() {
    //     Shop.journal();
    //     items--;
    //     refresh();
    // }
    // END

    // SOLUTION
    void moveOneTo(Shelf other) {
        synchronized (number < other.number ? this : other) {
            synchronized (number < other.number ? other : this) {
                Shop.journal();
                items--;
                other.items++;
            }
        }
    }
    // STARTER
    // synchronized void moveOneTo(Shelf other) {
    //     Shop.journal();
    //     items--;
    //     other.receive();
    // }
    //
    // private synchronized void receive() { items++; }
    // END
}
