import java.util.*;
import java.util.function.IntConsumer;

/** Parties sit down, hear of changes in price, order, pay and leave. */
class Main {
    static final List<IntConsumer> priceListeners = new ArrayList<>();
    static final Set<Tab> openTabs = new HashSet<>();

    static class Tab {
        final int number;
        final byte[] notes = new byte[4_000];
        int pence;

        Tab(int number) { this.number = number; }

        @Override public boolean equals(Object other) { return other instanceof Tab it && it.number == number; }
        @Override public int hashCode() { return Objects.hash(number, pence); }
    }

    static class Table {
        final byte[] cloth = new byte[20_000];
        Tab tab;
        int price;

        void hearPrice(int pence) { price = pence; }

        void sit(int number) {
            tab = new Tab(number);
            openTabs.add(tab);
            priceListeners.add(this::hearPrice);
        }

        int leave() {
            openTabs.remove(tab);
            priceListeners.remove((IntConsumer) this::hearPrice);
            return tab.pence;
        }
    }

    static int run() {
        int takings = 0;
        for (int party = 0; party < 20_000; party++) {
            Table table = new Table();
            table.sit(party);
            for (IntConsumer listener : priceListeners) listener.accept(300);
            table.tab.pence += table.price;
            takings += openTabs.isEmpty() ? 0 : table.leave();
        }
        return takings;
    }

    public static void main(String[] args) {
        System.out.println(run());
    }
}
