class Door {
    static void open() {}
}
