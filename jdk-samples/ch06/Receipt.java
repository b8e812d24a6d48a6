public class Receipt {
    record Item(String name, int cents) {}

    static String line(int count, Item item) {
        return count + " x " + item.name() + " at " + item.cents() / 100.0;
    }

    public static void main(String[] args) {
        Item item = new Item("espresso", 250);
        System.out.println(line(2, item));
        System.out.println(item);
        System.out.println(item.equals(new Item("espresso", 250)));
    }
}
