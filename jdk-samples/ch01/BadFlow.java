// output: javac
class BadFlow {
    int sign(int n) {
        if (n > 0) return 1;
    }
}
