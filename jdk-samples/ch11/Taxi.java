public class Taxi {
    record Leg(int from, int to) {
        int length() { return to - from; }
    }

    int wait = 3, rate = 40;

    // ANCHOR: fare
    int fare(int stops) {
        if (stops > 9)
            return 5000;
        int sum = 0;
        for (int i = 0; i < stops; i++) {
            Leg leg = new Leg(i, i + 1);
            sum += wait * rate;
            sum += leg.length() * rate;
        }
        return sum;
    }
    // ANCHOR_END: fare

    public static void main(String[] args) {
        Taxi taxi = new Taxi();
        long takings = 0;
        for (int i = 0; i < 9000; i++) takings += taxi.fare(i < 7000 ? 2 : 12);
        System.out.println(takings);
    }
}
