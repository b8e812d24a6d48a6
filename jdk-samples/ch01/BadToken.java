// output: javac
class BadToken {
    int price = 10 # 2;
}
