public class Nobody {
    static String greet() { return "Good morning"; }

    public static void main(String[] args) {
        Nobody nobody = null;
        System.out.println(nobody.greet());
    }
}
