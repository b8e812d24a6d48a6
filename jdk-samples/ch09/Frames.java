// flags: -XX:+UseG1GC -Xms32m -Xmx32m
/** Each frame of a video is a new array, and only the last is kept. */
public class Frames {
    public static void main(String[] args) {
        byte[] previous = new byte[1920 * 1080];
        for (int number = 1; number <= 100; number++) {
            byte[] frame = new byte[1920 * 1080];
            frame[0] = (byte) (previous[0] + 1);
            previous = frame;
        }
        System.out.println(previous[0] + " frames");
    }
}
