public class Varargs {
    // ANCHOR: sugar
    static int count(int... numbers) { return numbers.length; }
    static int none() { return count(); }
    static int one() { return count(7); }
    // ANCHOR_END: sugar

    public static void main(String[] args) {
        System.out.println(none());
        System.out.println(one());
    }
}
