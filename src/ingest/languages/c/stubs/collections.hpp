// The standard collections and strings, with the members whose results carry a type on.
namespace std {
template <class T> struct __iterator {
  T& operator*() const; T* operator->() const; T& operator[](long offset) const;
  __iterator& operator++(); __iterator operator++(int); __iterator& operator--(); __iterator operator--(int);
  __iterator operator+(long offset) const; __iterator operator-(long offset) const;
};
template <class T> struct __reverse_iterator : __iterator<T> { __iterator<T> base() const; };
template <class I> struct reverse_iterator { explicit reverse_iterator(I start); I operator->() const; I base() const; };
template <class T> struct __collection {
  using value_type = T; using reference = T&; using const_reference = const T&; using size_type = size_t;
  using iterator = __iterator<T>; using const_iterator = __iterator<T>;
  using reverse_iterator = __reverse_iterator<T>; using const_reverse_iterator = __reverse_iterator<T>;
  iterator begin() const; iterator end() const; iterator cbegin() const; iterator cend() const;
  reverse_iterator rbegin() const; reverse_iterator rend() const; reverse_iterator crbegin() const; reverse_iterator crend() const;
  size_t size() const; bool empty() const;
};
template <class T> struct __sequence : __collection<T> {
  T& operator[](size_t index); T& at(size_t index); T& front(); T& back(); T& top(); T* data(); size_t capacity() const;
  template <class... A> T& emplace_back(A&&... args);
  template <class... A> __iterator<T> insert(A&&... args);
  template <class... A> __iterator<T> erase(A&&... args);
};
template <class T> struct __lookup : __collection<T> {
  template <class K> __iterator<T> find(const K& key) const;
  template <class K> __iterator<T> lower_bound(const K& key) const;
  template <class K> __iterator<T> upper_bound(const K& key) const;
  template <class K> size_t count(const K& key) const;
  template <class... A> pair<__iterator<T>, bool> insert(A&&... args);
  template <class... A> pair<__iterator<T>, bool> emplace(A&&... args);
  template <class... A> pair<__iterator<T>, bool> try_emplace(A&&... args);
};
template <class K, class V> struct __map : __lookup<pair<K, V> > {
  using key_type = K; using mapped_type = V;
  template <class Q> V& operator[](const Q& key);
  template <class Q> V& at(const Q& key);
};

#define SEQUENCE(name) template <class T, class A = void> struct name : __sequence<T> {};
#define SET(name) template <class T, class C = void, class A = void> struct name : __lookup<T> {};
#define MAP(name) template <class K, class V, class C = void, class A = void> struct name : __map<K, V> {};
SEQUENCE(vector) SEQUENCE(deque) SEQUENCE(list) SEQUENCE(forward_list) SEQUENCE(array) SEQUENCE(initializer_list)
SEQUENCE(queue) SEQUENCE(stack) SEQUENCE(priority_queue)
SET(set) SET(multiset) SET(unordered_set) SET(unordered_multiset)
MAP(map) MAP(multimap) MAP(unordered_map) MAP(unordered_multimap)
template <class T, class N = void> struct span : __sequence<T> { template <class R> span(R&& range); };

template <class C> struct back_insert_iterator { using container_type = C; };
template <class C> back_insert_iterator<C> back_inserter(C& collection);
template <class C> typename C::iterator begin(C& collection);
template <class C> typename C::iterator end(C& collection);
template <class I, class... A> I next(I iterator, A... steps);
template <class I, class... A> I prev(I iterator, A... steps);
#define SEARCH(name) template <class I, class... A> I name(I first, I last, A... args);
SEARCH(find) SEARCH(find_if) SEARCH(lower_bound) SEARCH(upper_bound) SEARCH(min_element) SEARCH(max_element)

template <class C> struct char_traits {};
template <class T> struct allocator { using value_type = T; };
template <class C, class T = char_traits<C> > struct basic_string_view : __sequence<C> {
  basic_string_view(); basic_string_view(const C* text); basic_string_view(const C* text, size_t size);
  const C* data() const; size_t length() const;
  template <class... A> basic_string_view substr(A... range) const;
};
template <class C, class T = char_traits<C>, class A = allocator<C> > struct basic_string : __sequence<C> {
  basic_string(); basic_string(const C* text); basic_string(const C* text, size_t size); basic_string(size_t count, C fill);
  const C* c_str() const; size_t length() const;
  template <class... R> basic_string substr(R... range) const;
  template <class... R> basic_string& append(R&&... text);
  template <class... R> int compare(R&&... text) const;
#define POSITION(name) template <class... R> size_t name(R&&... text) const;
  POSITION(find) POSITION(rfind) POSITION(find_first_of) POSITION(find_last_of) POSITION(find_first_not_of) POSITION(find_last_not_of)
  template <class S> basic_string operator+(const S& other) const;
  operator basic_string_view<C, T>() const;
};
template <class C, class T, class A> basic_string<C, T, A> operator+(const C* left, const basic_string<C, T, A>& right);
using string = basic_string<char>; using wstring = basic_string<wchar_t>; using u16string = basic_string<char16_t>; using u32string = basic_string<char32_t>;
using string_view = basic_string_view<char>; using wstring_view = basic_string_view<wchar_t>;
template <class T> string to_string(T number);

struct ios_base {};
#define STREAM(name, ...) \
  template <class C, class T = char_traits<C> > struct basic_##name __VA_ARGS__; \
  using name = basic_##name<char>; using w##name = basic_##name<wchar_t>;
STREAM(streambuf, {})
STREAM(ios, : ios_base { basic_streambuf<C, T>* rdbuf() const; bool good() const; bool eof() const; bool fail() const; })
STREAM(istream, : basic_ios<C, T> { int get(); int peek(); long gcount() const; })
STREAM(ostream, : basic_ios<C, T> {})
STREAM(iostream, : basic_istream<C, T>, basic_ostream<C, T> {})
STREAM(istringstream, : basic_istream<C, T> { basic_string<C> str() const; })
STREAM(ostringstream, : basic_ostream<C, T> { basic_string<C> str() const; })
STREAM(stringstream, : basic_iostream<C, T> { basic_string<C> str() const; })
STREAM(ifstream, : basic_istream<C, T> {})
STREAM(ofstream, : basic_ostream<C, T> {})
STREAM(fstream, : basic_iostream<C, T> {})
extern istream cin; extern ostream cout, cerr, clog; extern wistream wcin; extern wostream wcout, wcerr;
namespace filesystem {
struct path {
  path(); path(const char* text); path(const std::string& text); path(string_view text);
  std::string string() const; const char* c_str() const; path filename() const; path parent_path() const; path extension() const;
  template <class P> path operator/(const P& other) const;
  operator std::string() const;
};
}
struct locale { static const locale& classic(); };
struct byte {};
struct type_info { const char* name() const; };
namespace chrono {
template <class R, class P = void> struct duration { R count() const; };
template <class C, class D = void> struct time_point {};
using nanoseconds = duration<long>; using microseconds = duration<long>; using milliseconds = duration<long>;
using seconds = duration<long>; using minutes = duration<long>; using hours = duration<long>;
template <class D, class F> D duration_cast(const F& from);
}
struct exception { virtual const char* what() const; };
}
