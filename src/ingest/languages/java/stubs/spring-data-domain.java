package org.springframework.data.domain;

import java.util.*;
import java.util.function.Function;

class Sort {}
interface Pageable {}
class PageRequest implements Pageable { static PageRequest of(int page, int size, Object... order); }
interface Slice<T> extends Iterable<T> {
  List<T> getContent(); List<T> toList(); java.util.stream.Stream<T> stream(); <U> Slice<U> map(Function<? super T, ? extends U> convert);
}
interface Page<T> extends Slice<T> { <U> Page<U> map(Function<? super T, ? extends U> convert); }
