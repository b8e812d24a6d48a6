final class Animal {}
