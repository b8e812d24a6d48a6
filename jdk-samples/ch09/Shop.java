// flags: -Xmx24m
// args: 50000 200000
/** A large catalogue that changes slowly, and many small requests that leave nothing behind. */
public class Shop {
    record Price(long cents) {}
    record Item(int id, Price price, byte[] name) {}

    static Item item(int id) {
        return new Item(id, new Price(id % 997), new byte[40]);
    }

    public static void main(String[] args) {
        int items = Integer.parseInt(args[0]), requests = Integer.parseInt(args[1]);
        var catalogue = new Item[items];
        for (int i = 0; i < items; i++) catalogue[i] = item(i);

        long takings = 0;
        for (int request = 0; request < requests; request++) {
            var page = new long[60];
            page[0] = catalogue[request % items].price().cents();
            takings += page[0];
            if (request % 3 == 0) catalogue[request % items] = item(request);
        }
        System.out.println("took " + takings);
    }
}
