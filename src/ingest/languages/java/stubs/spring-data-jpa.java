package org.springframework.data.jpa.repository;

import org.springframework.data.repository.*;

interface JpaRepository<T, ID> extends ListCrudRepository<T, ID>, PagingAndSortingRepository<T, ID> {
  <S extends T> S saveAndFlush(S entity); T getReferenceById(ID id); T getById(ID id); T getOne(ID id);
}
