public class Surprise {
    static class Order {
        int price;

        synchronized void add(int amount) {
            if (amount < 0) refund(this);
            price += amount;
        }
    }

    static void refund(Order order) {
        System.out.println("price " + order.price + ", locked " + Thread.holdsLock(order));
        for (var frame : new Throwable().getStackTrace()) System.out.println("  at " + frame);
    }

    static int total(int amount) {
        Order order = new Order();
        order.price = 100;
        order.add(amount);
        return order.price;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 7000; i++) total(i);
        System.out.println(total(-30));
    }
}
