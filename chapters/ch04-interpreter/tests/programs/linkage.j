; Every way for a name to fail to resolve. A failure is the same the second time.

.class public Cases
.version 53

.method public static missingClass()V
    new Missing
    return
.end method

.method public static missingArray()V
    iconst_1
    anewarray [LMissing;
    return
.end method

.method public static missingLiteral()V
    ldc class Missing
    return
.end method

.method public static missingOwner()V
    invokestatic Missing/run()V
    return
.end method

.method public static missingMatrix()V
    iconst_1
    iconst_1
    multianewarray [[LMissing; 2
    return
.end method

.method public static castNullToMissing()V
    aconst_null
    checkcast Missing
    return
.end method

.method public static nullIsNotMissing()I
    aconst_null
    instanceof Missing
    ireturn
.end method

.method public static castToMissing()V
    ldc ""
    checkcast Missing
    return
.end method

.method public static missingField()V
    getstatic p/Target/nothing I
    return
.end method

.method public static fieldOfAnotherType()V
    getstatic p/Target/shared J
    return
.end method

.method public static missingMethod()V
    aconst_null
    lconst_0
    invokestatic p/Target/nothing([Ljava/lang/String;J)V
    return
.end method

.method public static missingBeforeNull()V
    aconst_null
    invokevirtual p/Target/nothing()V
    return
.end method

.method public static missingInterfaceMethod()V
    aconst_null
    invokeinterface p/Face/nothing()V
    return
.end method

.method public static constructorIsNotInherited()V
    new p/Bare
    invokespecial p/Bare/<init>()V
    return
.end method

.method public static fieldIsStatic()V
    new p/Target
    dup
    invokespecial p/Target/<init>()V
    getfield p/Target/shared I
    return
.end method

.method public static fieldIsNotStatic()V
    getstatic p/Target/own I
    return
.end method

.method public static methodIsStatic()V
    new p/Target
    dup
    invokespecial p/Target/<init>()V
    invokevirtual p/Target/shared()V
    return
.end method

.method public static methodIsNotStatic()V
    invokestatic p/Target/own()V
    return
.end method

.method public static interfaceMethodIsStatic()V
    aconst_null
    invokeinterface p/Face/shared()V
    return
.end method

.method public static interfaceMethodIsNotStatic()V
    invokestatic interface p/Face/run()V
    return
.end method

.method public static classAsInterface()V
    new p/Target
    dup
    invokespecial p/Target/<init>()V
    invokeinterface p/Target/own()V
    return
.end method

.method public static interfaceAsClass()V
    aconst_null
    invokevirtual p/Face/run()V
    return
.end method

.method public static staticInterfaceAsClass()V
    invokestatic p/Face/shared()V
    return
.end method

.method public static notImplemented()V
    new p/Target
    dup
    invokespecial p/Target/<init>()V
    invokeinterface p/Face/run()V
    return
.end method

.method public static newInterface()V
    new p/Face
    return
.end method

.method public static newAbstract()V
    new p/Abstract
    return
.end method

.method public static hiddenClass()V
    new p/Hidden
    return
.end method

.method public static hiddenElement()V
    iconst_0
    anewarray [Lp/Hidden;
    return
.end method

.method public static privateField()V
    getstatic p/Target/secret I
    return
.end method

.method public static packageField()V
    getstatic p/Target/local I
    return
.end method

.method public static protectedField()V
    getstatic p/Target/family I
    return
.end method

.method public static privateMethod()V
    invokestatic p/Target/secret()V
    return
.end method

.method public static packageMethod()V
    invokestatic p/Target/local()V
    return
.end method

.method public static protectedMethod()V
    invokestatic p/Target/family()V
    return
.end method

.method public static protectedFromSubclass()V
    invokestatic Heir/use()V
    return
.end method

.method public static finalStatic()V
    iconst_1
    putstatic p/Target/fixed I
    return
.end method

.method public static finalField()V
    new p/Target
    dup
    invokespecial p/Target/<init>()V
    iconst_1
    putfield p/Target/set I
    return
.end method

.method public static finalOutsideInitialiser()V
    invokestatic p/Target/change()V
    return
.end method

.method public static finalInOldClass()V
    invokestatic Heir/change()V
    return
.end method

.method public static unlinkedNative()V
    iconst_0
    invokestatic p/Target/outside(I)V
    return
.end method

.method public static negativeInnerLength()V
    iconst_0
    iconst_m1
    multianewarray [[[I 2
    return
.end method

.class public p/Target
.version 53
.field public static shared I
.field public own I
.field private static secret I
.field static local I
.field protected static family I
.field public static final fixed I
.field public final set I
.constructor

.method public static shared()V
    return
.end method

.method public own()V
    return
.end method

.method private static secret()V
    return
.end method

.method static local()V
    return
.end method

.method protected static family()V
    return
.end method

.method public static change()V
    iconst_1
    putstatic p/Target/fixed I
    return
.end method

.method public static native outside(I)V
.end method

.interface public p/Face
.version 52

.method public abstract run()V
.end method

.method public static shared()V
    return
.end method

.class public abstract p/Abstract

.class p/Hidden

.class public p/Bare
.super p/Target

.class Heir
.super p/Target
.field static final mine I

.method static use()V
    invokestatic p/Target/family()V
    return
.end method

.method static change()V
    iconst_1
    putstatic Heir/mine I
    return
.end method
