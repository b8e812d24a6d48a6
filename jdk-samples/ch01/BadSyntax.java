// output: javac
class BadSyntax {
    int sum = 1 + ;
}
