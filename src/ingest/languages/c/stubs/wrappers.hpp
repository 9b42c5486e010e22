// The standard types that hold one value.
namespace std {
template <class T> struct __holder { T* operator->() const; T& operator*() const; explicit operator bool() const; };
template <class T, class D = void> struct unique_ptr : __holder<T> {
  unique_ptr(); unique_ptr(nullptr_t); explicit unique_ptr(T* pointer);
  template <class U, class E> unique_ptr(unique_ptr<U, E>&& other);
  T* get() const; T* release();
};
template <class T> struct shared_ptr : __holder<T> {
  shared_ptr(); shared_ptr(nullptr_t); explicit shared_ptr(T* pointer);
  template <class U> shared_ptr(const shared_ptr<U>& other);
  template <class U, class D> shared_ptr(unique_ptr<U, D>&& other);
  T* get() const;
};
template <class T> struct weak_ptr { template <class U> weak_ptr(const shared_ptr<U>& other); shared_ptr<T> lock() const; };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this(); };
template <class T, class... A> unique_ptr<T> make_unique(A&&... args);
template <class T, class... A> shared_ptr<T> make_shared(A&&... args);
template <class T, class U> shared_ptr<T> static_pointer_cast(const U& from);
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const U& from);

template <class T> struct optional : __holder<T> {
  optional(); optional(const T& value);
  T& value(); template <class U> T value_or(U&& other) const; template <class... A> T& emplace(A&&... args); bool has_value() const;
};
template <class T> optional<T> make_optional(T&& value);
template <class T, class E> struct expected : __holder<T> { expected(const T& value); T& value(); E& error(); };
template <class T> struct reference_wrapper { reference_wrapper(T& value); T& get() const; operator T&() const; };
template <class T> reference_wrapper<T> ref(T& value);
template <class T> reference_wrapper<T> cref(const T& value);
template <class T> struct atomic { template <class... A> T load(A... order) const; template <class... A> T exchange(A... args); operator T() const; };
template <class T> struct future { T get(); };
template <class F> struct function { function(); template <class C> function(C callable); };

template <class A, class B> struct pair { pair(); pair(const A& a, const B& b); A first; B second; };
template <class A, class B> pair<A, B> make_pair(A a, B b);
template <class... T> struct tuple {};
template <class... T> struct variant { template <class U> variant(U&& value); };
template <class T, class V> T* get_if(V* variant);
template <class T, class V> T any_cast(V&& value);
}
