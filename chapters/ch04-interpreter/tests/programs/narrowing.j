; An `int` that is too large for the small type that it is returned or stored as.

.class public Cases
.field static sZ Z
.field fZ Z
.field static sB B
.field fB B
.field static sC C
.field fC C
.field static sS S
.field fS S
.field static final constant B = 300
.field static final truth Z = 2
.field static loose J = 7
.field whole I

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    aload_0
    sipush 511
    putfield Cases/whole I
    return
.end method

; It looks like a getter, but must narrow.
.method final low()B
    aload_0
    getfield Cases/whole I
    ireturn
.end method

.method public static getter()I
    new Cases
    dup
    invokespecial Cases/<init>()V
    invokevirtual Cases/low()B
    ireturn
.end method

.method public static booleanReturn()Z
    ldc 0x1fffe
    ireturn
.end method

.method public static booleanLocal()Z
    ldc 0x18083
    istore_0
    iload_0
    ireturn
.end method

.method public static booleanStatic()I
    ldc 0x18082
    putstatic Cases/sZ Z
    getstatic Cases/sZ Z
    ireturn
.end method

.method public static booleanField()I
    new Cases
    dup
    invokespecial Cases/<init>()V
    dup
    ldc 0x18083
    putfield Cases/fZ Z
    getfield Cases/fZ Z
    ireturn
.end method

.method public static byteReturn()B
    ldc 0x1fffe
    ireturn
.end method

.method public static byteLocal()B
    ldc 0x18083
    istore_0
    iload_0
    ireturn
.end method

.method public static byteStatic()I
    ldc 0x18082
    putstatic Cases/sB B
    getstatic Cases/sB B
    ireturn
.end method

.method public static byteField()I
    new Cases
    dup
    invokespecial Cases/<init>()V
    dup
    ldc 0x18083
    putfield Cases/fB B
    getfield Cases/fB B
    ireturn
.end method

.method public static charReturn()C
    ldc 0x1fffe
    ireturn
.end method

.method public static charLocal()C
    ldc 0x18083
    istore_0
    iload_0
    ireturn
.end method

.method public static charStatic()I
    ldc 0x18082
    putstatic Cases/sC C
    getstatic Cases/sC C
    ireturn
.end method

.method public static charField()I
    new Cases
    dup
    invokespecial Cases/<init>()V
    dup
    ldc 0x18083
    putfield Cases/fC C
    getfield Cases/fC C
    ireturn
.end method

.method public static shortReturn()S
    ldc 0x1fffe
    ireturn
.end method

.method public static shortLocal()S
    ldc 0x18083
    istore_0
    iload_0
    ireturn
.end method

.method public static shortStatic()I
    ldc 0x18082
    putstatic Cases/sS S
    getstatic Cases/sS S
    ireturn
.end method

.method public static shortField()I
    new Cases
    dup
    invokespecial Cases/<init>()V
    dup
    ldc 0x18083
    putfield Cases/fS S
    getfield Cases/fS S
    ireturn
.end method

.method public static booleanElement()I
    iconst_1
    newarray boolean
    dup
    iconst_0
    sipush 254
    bastore
    iconst_0
    baload
    ireturn
.end method

.method public static byteElement()I
    iconst_1
    newarray byte
    dup
    iconst_0
    sipush 254
    bastore
    iconst_0
    baload
    ireturn
.end method

.method public static byteConstant()I
    getstatic Cases/constant B
    ireturn
.end method

.method public static booleanConstant()I
    getstatic Cases/truth Z
    ireturn
.end method

.method public static constantThatIsNotFinal()J
    getstatic Cases/loose J
    lreturn
.end method
