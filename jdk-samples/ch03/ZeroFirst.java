public class ZeroFirst {
    static class Shape {
        Shape() { describe(); }
        void describe() {}
    }

    static class Square extends Shape {
        int side = 5;
        String name = "square";
        void describe() { System.out.println(name + " of side " + side); }
    }

    public static void main(String[] args) {
        new Square().describe();
    }
}
