public class Prepared {
    static int early = peek();
    static int late = 42;

    static int peek() { return late; }

    public static void main(String[] args) {
        System.out.println(early + " " + late);
    }
}
