// An exception that is part of the day's work.
public class Refusal {
    // ANCHOR: refusal
    static final class SoldOut extends Exception {}

    static final SoldOut SOLD_OUT = new SoldOut();

    static int take(int stock) throws SoldOut {
        if (stock == 0) throw SOLD_OUT;
        return stock - 1;
    }

    static int sell(int stock) {
        try {
            return take(stock);
        } catch (SoldOut e) {
            return 9;
        }
    }
    // ANCHOR_END: refusal

    public static void main(String[] args) {
        int stock = 3;
        for (int i = 0; i < 20_000; i++) stock = sell(stock);
        System.out.println(stock);
    }
}
