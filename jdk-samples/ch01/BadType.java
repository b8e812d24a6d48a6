// output: javac
class BadType {
    int answer = "42";
}
