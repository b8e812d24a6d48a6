import java.util.concurrent.Phaser;

public class Together {
    // ANCHOR: program
    static final Phaser MEETING = new Phaser(2);

    Together() {
        MEETING.arriveAndAwaitAdvance(); // until the other thread is here too
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(Together::new);
        other.start();
        new Together();
        other.join();
        System.out.println("two threads met in one constructor");
    }
    // ANCHOR_END: program
}
