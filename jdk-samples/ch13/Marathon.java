// vm: siphon
// flags: -XX:+UseG1GC -Xmx32m -Xmn8m -Xbatch -XX:CompileCommand=compileonly,Marathon::* -Xlog:jit+compilation,deoptimization,monitorinflation,gc::tags
// keep: Marathon
// keep: GC(0)
// output: shape
import java.lang.management.ManagementFactory;

public class Marathon {
    // ANCHOR: program
    int metres;
    byte[] photograph;

    synchronized void stride() {
        photograph = new byte[300];
        if (++metres == 42_195) notify();
    }

    synchronized void watch() {
        try {
            while (metres < 42_195) wait();
        } catch (InterruptedException goneHome) {
        }
    }

    public static void main(String[] args) throws Exception {
        Marathon race = new Marathon();
        Thread fan = new Thread(race::watch);
        fan.start();
        while (fan.getState() != Thread.State.WAITING) Thread.sleep(10);
        var seen = ManagementFactory.getThreadMXBean().getThreadInfo(fan.getId());
        System.out.println("the fan waits for a " + seen.getLockInfo().getClassName());

        for (int metre = 0; metre < 42_195; metre++) race.stride();
        fan.join();
        System.out.println("Marathon over");
    }
    // ANCHOR_END: program
}
