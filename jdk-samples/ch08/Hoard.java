// flags: -Xmx16m
/** A full heap is an error that a program can catch, and recover from, more than once. */
public class Hoard {
    public static void main(String[] args) {
        for (int round = 0; round < 3; round++) {
            Object[] hoard = null;
            int kilobytes = 0;
            try {
                for (; ; kilobytes++) hoard = new Object[] {hoard, new byte[1000]};
            } catch (OutOfMemoryError e) {
                hoard = null;
                System.out.println(e.getMessage() + ", past 8 MB: " + (kilobytes > 8000));
            }
        }
    }
}
