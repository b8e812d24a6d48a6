/** Something that is done to a price, in pence. */
interface Rule {
    int apply(int pence);
}

final class Sale implements Rule { public int apply(int pence) { return pence - pence / 10; } }
final class Coupon implements Rule { public int apply(int pence) { return pence - 20; } }
final class Tax implements Rule { public int apply(int pence) { return pence + pence / 5; } }
final class Bag implements Rule { public int apply(int pence) { return pence + 7; } }
final class Rounding implements Rule { public int apply(int pence) { return pence / 5 * 5; } }

record Item(String name, int pence, int count, int grams, int aisle) {}

class Main {
    static final Item[] BASKET = {new Item("tea", 300, 2, 250, 4), new Item("jam", 215, 1, 340, 7)};
    static Till usual = till(new Sale(), new Coupon(), new Tax(), new Bag(), new Rounding());
    static Till abroad = till(new Tax(), new Tax(), new Rounding(), new Coupon(), new Sale());

    static Till till(Rule... rules) { return new Till(java.util.List.of(rules)); }

    static void warm(int round) { usual.total(BASKET); }

    static int bill(boolean isAbroad) { return (isAbroad ? abroad : usual).total(BASKET); }

    /** The hash of the complaint about an item, or 0 if there is none. */
    static int complaint(int pence, int count, int grams, int aisle) {
        try {
            usual.total(new Item[] {new Item("oats", pence, count, grams, aisle)});
            return 0;
        } catch (IllegalArgumentException refusal) {
            return refusal.getMessage().hashCode();
        }
    }
}
