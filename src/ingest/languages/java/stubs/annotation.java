package java.lang.annotation;

interface Annotation { Class<?> annotationType(); }
