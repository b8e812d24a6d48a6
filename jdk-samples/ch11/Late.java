public class Late {
    static class Tax {
        int on(int price) { return price / 10; }
    }

    static class NoTax extends Tax {
        int on(int price) { return 0; }
    }

    static Tax tax = new Tax();

    static void readNews(int day) throws Exception {
        if (day == 7000) tax = (Tax) Class.forName("Late$NoTax").getDeclaredConstructor().newInstance();
    }

    static int bill(int day) throws Exception {
        readNews(day);
        return 100 + tax.on(100);
    }

    public static void main(String[] args) throws Exception {
        for (int day = 0; day < 6999; day++) bill(day);
        System.out.println(bill(6999));
        System.out.println(bill(7000));
    }
}
