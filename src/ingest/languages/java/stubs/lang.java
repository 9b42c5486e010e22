// The standard library, as far as it carries types through chains of calls and decides between a workspace's overloads.
package java.lang;

import java.io.*;
import java.lang.annotation.Annotation;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class $boolean {} class $byte {} class $short {} class $char {} class $int {} class $long {} class $float {} class $double {} class $void {}
class $Array<T> implements Iterable<T> { int length; T[] clone(); }

class Object { String toString(); boolean equals(Object other); int hashCode(); Class<?> getClass(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action); }
interface Comparable<T> { int compareTo(T other); }
interface Runnable { void run(); }
interface AutoCloseable { void close(); }
interface Cloneable {}
interface Appendable { Appendable append(Object text); }
interface CharSequence { int length(); char charAt(int index); CharSequence subSequence(int start, int end); }
class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); static <T> T valueOf(Class<T> type, String name); }

class String implements CharSequence, Comparable<String>, Serializable {
  static String valueOf(Object... value); static String format(Object... parts); static String join(Object... parts);
  String substring(int... range); String trim(); String strip(); String intern(); String concat(String other); String repeat(int count);
  String toLowerCase(Object... locale); String toUpperCase(Object... locale); String formatted(Object... values);
  String replace(Object old, Object next); String replaceAll(String old, String next); String replaceFirst(String old, String next);
  String[] split(Object... pattern); char[] toCharArray(); byte[] getBytes(Object... charset); Stream<String> lines();
  int indexOf(Object... part); int lastIndexOf(Object... part); int codePointAt(int index);
  boolean isEmpty(); boolean isBlank(); boolean contains(Object part); boolean matches(String pattern);
  boolean startsWith(Object... part); boolean endsWith(String part); boolean equalsIgnoreCase(String other);
}
class StringBuilder implements CharSequence, Appendable, Serializable {
  StringBuilder append(Object... parts); StringBuilder insert(Object... parts); StringBuilder reverse(); String substring(int... range);
}
class StringBuffer implements CharSequence, Appendable, Serializable { StringBuffer append(Object... parts); }

class Number implements Serializable { int intValue(); long longValue(); float floatValue(); double doubleValue(); short shortValue(); byte byteValue(); }
class Byte extends Number implements Comparable<Byte> { static final byte MIN_VALUE, MAX_VALUE; static Byte valueOf(Object value); }
class Short extends Number implements Comparable<Short> { static final short MIN_VALUE, MAX_VALUE; static Short valueOf(Object value); }
class Integer extends Number implements Comparable<Integer> {
  static final int MIN_VALUE, MAX_VALUE; static Integer valueOf(Object... value); static int parseInt(Object... text);
  static String toString(Object... value); static String toHexString(int value); static int compare(int a, int b);
}
class Long extends Number implements Comparable<Long> {
  static final long MIN_VALUE, MAX_VALUE; static Long valueOf(Object... value); static long parseLong(Object... text); static String toString(Object... value);
}
class Float extends Number implements Comparable<Float> {
  static final float MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Float valueOf(Object value); static float parseFloat(String text);
  static String toString(Object... value);
}
class Double extends Number implements Comparable<Double> {
  static final double MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Double valueOf(Object value); static double parseDouble(String text);
  static String toString(Object... value);
}
class Boolean implements Comparable<Boolean>, Serializable {
  static final Boolean TRUE, FALSE; static Boolean valueOf(Object value); static boolean parseBoolean(String text); boolean booleanValue();
  static String toString(Object... value);
}
class Character implements Comparable<Character>, Serializable {
  static Character valueOf(char value); static char toLowerCase(char value); static char toUpperCase(char value); static char[] toChars(int point);
  char charValue(); static String toString(Object... value);
}
class Void {}
class Math { static <T> T min(T a, T b); static <T> T max(T a, T b); static <T> T abs(T value); static double pow(double a, double b); static double sqrt(double value); }

class Class<T> implements Type, AnnotatedElement, Serializable {
  static Class<?> forName(Object... name); T cast(Object value); T newInstance(); T[] getEnumConstants(); <U> Class<U> asSubclass(Class<U> type);
  String getName(); String getSimpleName(); String getCanonicalName(); ClassLoader getClassLoader(); int getModifiers();
  Class<?> getSuperclass(); Class<?> getComponentType(); Class<?> getEnclosingClass(); Class<?>[] getInterfaces(); Class<?>[] getClasses();
  Type getGenericSuperclass(); Type[] getGenericInterfaces();
  Constructor<T> getConstructor(Object... types); Constructor<T> getDeclaredConstructor(Object... types); Constructor<?>[] getConstructors();
  Method getMethod(Object... name); Method getDeclaredMethod(Object... name); Method[] getMethods(); Method[] getDeclaredMethods();
  Field getField(String name); Field getDeclaredField(String name); Field[] getFields(); Field[] getDeclaredFields();
  boolean isInstance(Object value); boolean isAssignableFrom(Class<?> other); InputStream getResourceAsStream(String name);
}
class ClassLoader { Class<?> loadClass(String name); InputStream getResourceAsStream(String name); }
class System { static final PrintStream out, err; static final InputStream in; static long currentTimeMillis(); static long nanoTime(); static String getProperty(String... name); static String getenv(String name); }
class Thread implements Runnable { Thread(Runnable work, String... name) {} static Thread currentThread(); String getName(); }
class ThreadLocal<T> { T get(); void set(T value); static <S> ThreadLocal<S> withInitial(Supplier<S> initial); }

class Throwable implements Serializable { String getMessage(); String getLocalizedMessage(); Throwable getCause(); StackTraceElement[] getStackTrace(); }
class Exception extends Throwable {} class Error extends Throwable {} class AssertionError extends Error {}
class InterruptedException extends Exception {} class ClassNotFoundException extends Exception {} class NoSuchMethodException extends Exception {}
class IllegalAccessException extends Exception {} class InstantiationException extends Exception {}
class RuntimeException extends Exception {} class IllegalArgumentException extends RuntimeException {} class IllegalStateException extends RuntimeException {}
class NullPointerException extends RuntimeException {} class UnsupportedOperationException extends RuntimeException {}
class ClassCastException extends RuntimeException {} class IndexOutOfBoundsException extends RuntimeException {} class NumberFormatException extends IllegalArgumentException {}
