public class Receipts {
    public static void main(String[] args) {
        long printed = 0;
        for (int order = 0; order < 200_000; order++) {
            StringBuffer receipt = new StringBuffer();
            printed += receipt.append("order ").append(order).length();
        }
        System.out.println(printed);
    }
}
