// exit: 143
import java.util.concurrent.CountDownLatch;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** A signal that the program handles, and then one that shuts the VM down in good order. */
public class Signals {
    public static void main(String[] args) throws Exception {
        CountDownLatch heard = new CountDownLatch(1);
        Signal.handle(new Signal("USR1"), new SignalHandler() {
            public void handle(Signal signal) {
                System.out.println("heard " + signal + ", number " + signal.getNumber());
                heard.countDown();
            }
        });
        Signal.raise(new Signal("USR1"));
        heard.await();

        for (String name : new String[] {"SEGV", "KILL", "NOSUCH"}) {
            try {
                Signal.handle(new Signal(name), SignalHandler.SIG_IGN);
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }

        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { System.out.println("the hook runs"); }
        });
        Signal.raise(new Signal("TERM"));
        Thread.sleep(Long.MAX_VALUE);
    }
}
