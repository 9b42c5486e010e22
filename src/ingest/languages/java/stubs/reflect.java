package java.lang.reflect;

import java.lang.annotation.Annotation;

interface Type {}
interface ParameterizedType extends Type { Type getRawType(); Type[] getActualTypeArguments(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> type); <A> A[] getAnnotationsByType(Class<A> type); Annotation[] getAnnotations(); Annotation[] getDeclaredAnnotations(); }
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
class AccessibleObject implements AnnotatedElement {}
class Executable extends AccessibleObject implements Member { Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes(); }
class Method extends Executable { Object invoke(Object... values); Class<?> getReturnType(); Type getGenericReturnType(); }
class Constructor<T> extends Executable { T newInstance(Object... values); }
class Field extends AccessibleObject implements Member { Object get(Object holder); Class<?> getType(); Type getGenericType(); }
class InvocationTargetException extends Exception { Throwable getTargetException(); }
