public class Resources implements AutoCloseable {
    // ANCHOR: sugar
    void use() { throw new IllegalStateException("use failed"); }
    public void close() { throw new IllegalStateException("close failed"); }

    static void run(Resources resource) {
        try (resource) {
            resource.use();
        }
    }

    public static void main(String[] args) {
        try {
            run(new Resources());
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
            System.out.println(e.getSuppressed()[0].getMessage());
        }
    }
    // ANCHOR_END: sugar
}
