public class Lucky {
    static int cups;

    static void pour() {
        cups++;
    }

    public static void main(String[] args) throws Exception {
        Thread early = new Thread(Lucky::pour, "early"), late = new Thread(Lucky::pour, "late");
        early.start();
        Thread.sleep(500); // surely long enough
        late.start();
        early.join();
        late.join();
        System.out.println(cups);
    }
}
