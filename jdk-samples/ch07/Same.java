public class Same {
    static class Elsewhere {
        static String drink = "espresso";
    }

    public static void main(String[] args) {
        String drink = "espresso";
        final String fixed = "es";
        String loose = "es";

        System.out.println("1 " + (drink == Elsewhere.drink));
        System.out.println("2 " + (drink == new String("espresso")));
        System.out.println("3 " + (drink == "es" + "presso"));
        System.out.println("4 " + (drink == fixed + "presso"));
        System.out.println("5 " + (drink == loose + "presso"));
        System.out.println("6 " + (drink == (loose + "presso").intern()));
    }
}
