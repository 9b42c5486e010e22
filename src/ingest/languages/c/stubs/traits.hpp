// The integer typedefs and the type traits by which overloads are chosen. Types carry no `const` or reference.
typedef unsigned long size_t, uintptr_t, uint64_t, uintmax_t;
typedef long ssize_t, ptrdiff_t, intptr_t, int64_t, intmax_t, time_t, off_t;
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
struct FILE {};
struct va_list {};
extern FILE *stdin, *stdout, *stderr;
size_t strlen(const char* text);
FILE* fopen(const char* path, const char* mode);
int atoi(const char* text);
char* getenv(const char* name);
char* strerror(int code);

namespace std {
using ::size_t; using ::ptrdiff_t; using ::intptr_t; using ::uintptr_t; using ::intmax_t; using ::uintmax_t; using ::time_t;
using ::int8_t; using ::uint8_t; using ::int16_t; using ::uint16_t; using ::int32_t; using ::uint32_t; using ::int64_t; using ::uint64_t;
using ::FILE; using ::va_list; using ::strlen; using ::atoi; using ::fopen; using ::getenv; using ::strerror;
using nullptr_t = decltype(nullptr);

template <class T, T V> struct integral_constant { static constexpr int value = V; };
template <bool B> using bool_constant = integral_constant<bool, B>;
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;

template <bool B, class T = void> struct enable_if { using type = __intrinsic_enable_if<B, T>; };
template <bool B, class T = void> using enable_if_t = __intrinsic_enable_if<B, T>;
template <bool B, class T, class F> struct conditional { using type = __intrinsic_conditional<B, T, F>; };
template <bool B, class T, class F> using conditional_t = __intrinsic_conditional<B, T, F>;

#define TRAIT(name) \
  template <class T> struct name : bool_constant<__intrinsic_##name<T> > {}; \
  template <class T> using name##_v = __intrinsic_##name<T>;
#define RELATION(name) \
  template <class A, class B> struct name : bool_constant<__intrinsic_##name<A, B> > {}; \
  template <class A, class B> using name##_v = __intrinsic_##name<A, B>;
#define SAME_TYPE(name) \
  template <class T> struct name { using type = T; }; \
  template <class T> using name##_t = T;
TRAIT(is_integral) TRAIT(is_floating_point) TRAIT(is_signed) TRAIT(is_unsigned) TRAIT(is_enum) TRAIT(is_class)
TRAIT(is_void) TRAIT(is_pointer) TRAIT(is_array)
RELATION(is_same) RELATION(is_base_of) RELATION(is_convertible)
SAME_TYPE(remove_cv) SAME_TYPE(remove_const) SAME_TYPE(remove_reference) SAME_TYPE(remove_cvref) SAME_TYPE(decay) SAME_TYPE(add_const)
template <class T> struct is_arithmetic : bool_constant<(is_integral<T>::value || is_floating_point<T>::value)> {};
template <class T> struct remove_pointer { using type = T; };
template <class T> struct remove_pointer<T*> { using type = T; };
template <class T> using remove_pointer_t = typename remove_pointer<T>::type;

template <class T> struct numeric_limits {
  static constexpr bool is_signed = __intrinsic_is_signed<T>;
  static constexpr bool is_integer = __intrinsic_is_integral<T>;
  static T min(); static T max(); static T lowest(); static T epsilon(); static T infinity(); static T quiet_NaN();
};
template <class... T> using void_t = void;
template <class T> T&& declval();
template <class T> T&& move(T&& value);
template <class T> T&& forward(T& value);
template <class T> T* addressof(T& value);
template <class T> const T& as_const(T& value);
template <class T, class U> T exchange(T& value, U&& next);
template <class T> const T& min(const T& a, const T& b);
template <class T> const T& max(const T& a, const T& b);
template <class T> void swap(T& a, T& b);
}
