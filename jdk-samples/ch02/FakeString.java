// javac: --release 8
// main: java.lang.String
// exit: 1
// keep: Main method not found
package java.lang;

class String {
    public static void main(String[] args) {
        System.out.println("I am the String now");
    }
}
