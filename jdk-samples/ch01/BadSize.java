// output: javac
class BadSize {
    static final String A = "0123456789abcdef", B = A + A + A + A;
    static final String C = B + B + B + B, D = C + C + C + C;
    static final String E = D + D + D + D, F = E + E + E + E;
    static final String G = F + F + F + F;
}
