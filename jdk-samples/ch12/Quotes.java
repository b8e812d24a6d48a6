// output: none
import java.util.*;
// ANCHOR: quotes
/** Prices orders, and remembers each price so as to work it out only once. */
public class Quotes {
    static final class Order {
        final String drink;
        final int cups;

        Order(String drink, int cups) {
            this.drink = drink;
            this.cups = cups;
        }
    }

    record Quote(long pence, String text) {}

    static final String[] DRINKS = {"espresso", "filter", "mocha", "tea"};
    static final Map<Order, Quote> QUOTES = new HashMap<>();

    static Quote price(Order order) {
        return new Quote(280L * order.cups, order.cups + " x " + order.drink);
    }

    static String ledger;

    static void writeLedger(long pence) {
        ledger = new StringBuilder(4_000_000).append(pence).toString();
    }

    public static void main(String[] args) {
        int orders = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
        long pence = 0;
        for (int i = 0; i < orders; i++) {
            Order order = new Order(DRINKS[i % 4], 1 + i % 3);
            pence += QUOTES.computeIfAbsent(order, Quotes::price).pence;
            if (i % 10_000 == 0) writeLedger(pence);
        }
        System.out.println(orders + " orders, " + pence + " pence");
    }
}
// ANCHOR_END: quotes
