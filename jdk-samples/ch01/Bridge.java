// ANCHOR: sugar
class Shop {
    Object sell() { return "something"; }
}

class Cafe extends Shop {
    @Override String sell() { return "coffee"; }
}
// ANCHOR_END: sugar

public class Bridge {
    public static void main(String[] args) {
        Shop shop = new Cafe();
        System.out.println(shop.sell());
    }
}
