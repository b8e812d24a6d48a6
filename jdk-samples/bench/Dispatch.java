// Virtual, interface and default calls and type tests, at call sites that see several classes.
public class Dispatch {
    static final int ROUNDS = 14_000 * Integer.getInteger("scale", 1);

    interface Taxed {
        int price();

        default int tax() { return price() / 5; }
    }

    abstract static class Item implements Taxed {
        private final int base;

        Item(int base) { this.base = base; }

        public int price() { return base; }

        abstract int weight();
    }

    static class Book extends Item {
        Book(int base) { super(base); }

        public int tax() { return 0; }

        int weight() { return 400; }
    }

    static class Atlas extends Book {
        Atlas(int base) { super(base); }

        int weight() { return 3 * super.weight(); }
    }

    static class Coffee extends Item {
        Coffee(int base) { super(base); }

        public int price() { return super.price() * weight() / 100; }

        int weight() { return 250; }
    }

    static class Kettle extends Item {
        Kettle(int base) { super(base); }

        int weight() { return 900; }
    }

    public static void main(String[] args) {
        var random = new java.util.Random(2);
        Taxed[] basket = new Taxed[1000];
        for (int i = 0; i < basket.length; i++) {
            int base = random.nextInt(5000);
            basket[i] = switch (random.nextInt(5)) {
                case 0 -> new Book(base);
                case 1 -> new Atlas(base);
                case 2 -> new Coffee(base);
                case 3 -> new Kettle(base);
                default -> () -> base;
            };
        }
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (Taxed line : basket) {
                checksum += line.price() + line.tax();
                if (line instanceof Item item) checksum ^= item.weight();
            }
        }
        System.out.println(checksum);
    }
}
