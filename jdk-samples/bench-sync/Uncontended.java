// One thread locks an old object, a new object, and an object that it holds already.
public class Uncontended {
    long total;

    synchronized void add(int amount) { total += amount; }

    synchronized void addTwice(int amount) { add(amount); add(amount); }

    public static void main(String[] args) {
        Uncontended old = new Uncontended();
        for (int i = 0; i < 5_000_000; i++) {
            old.addTwice(i);
            synchronized (new Object()) { old.add(1); }
        }
        System.out.println(old.total);
    }
}
