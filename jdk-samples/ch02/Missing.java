// delete: Gone
public class Missing {
    public static void main(String[] args) {
        System.out.println("running");
        try {
            new Gone();
        } catch (NoClassDefFoundError e) {
            System.out.println(e);
            System.out.println("caused by " + e.getCause());
        }
    }
}

class Gone {}
