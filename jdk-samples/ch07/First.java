public class First {
    static String join(String a, String b) {
        return a + b;
    }

    public static void main(String[] args) {
        String mocha = join("mo", "cha");
        mocha.intern();
        System.out.println("mocha " + (mocha == "mocha"));

        String literal = "latte";
        String latte = join("lat", "te");
        latte.intern();
        System.out.println("latte " + (latte == literal));
    }
}
