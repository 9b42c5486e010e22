// What Spring Data's repositories give.
package org.springframework.data.repository;

import java.util.*;

interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> {
  <S extends T> S save(S entity); <S extends T> Iterable<S> saveAll(Iterable<S> entities);
  Optional<T> findById(ID id); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids);
}
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> {
  <S extends T> List<S> saveAll(Iterable<S> entities); List<T> findAll(); List<T> findAllById(Iterable<ID> ids);
}
interface PagingAndSortingRepository<T, ID> extends Repository<T, ID> {
  List<T> findAll(org.springframework.data.domain.Sort sort);
  org.springframework.data.domain.Page<T> findAll(org.springframework.data.domain.Pageable page);
}
