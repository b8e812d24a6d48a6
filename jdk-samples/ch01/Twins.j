.class public Twins

.method static "pick one" ()I
    bipush 42
    ireturn
.end method

.method static "pick one" ()Ljava/lang/String;
    ldc "forty-two"
    areturn
.end method

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    invokestatic "Twins" "pick one" "()Ljava/lang/String;"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
