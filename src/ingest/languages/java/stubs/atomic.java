package java.util.concurrent.atomic;

class AtomicReference<V> { AtomicReference(V value) {} V get(); V getAndSet(V value); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); }
class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }
class AtomicBoolean { boolean get(); }
