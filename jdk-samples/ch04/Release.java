// ANCHOR: program
public class Release {
    static synchronized void fail() {
        System.out.println("inside: " + Thread.holdsLock(Release.class));
        throw new IllegalStateException();
    }

    public static void main(String[] args) {
        try {
            fail();
        } catch (IllegalStateException e) {
            System.out.println("after:  " + Thread.holdsLock(Release.class));
        }
    }
}
// ANCHOR_END: program
