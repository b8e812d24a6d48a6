// flags: -Xmx24m
public class Orders {
    public static void main(String[] args) {
        int rush = 0;
        for (int number = 0; number < 1_000_000; number++) {
            String id = Integer.toString(number).intern();
            if (id == "777") rush++;
        }
        System.out.println("a million orders, " + rush + " in a rush");
    }
}
