// output: shape
public class Library {
    public static void main(String[] args) {
        System.out.println("release " + Runtime.version().feature());
        System.out.println(String.class.getMethods().length + " methods in String");
    }
}
