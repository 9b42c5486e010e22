// What JPA's queries give.
package javax.persistence;

interface EntityManager {
  <T> T find(Class<T> entity, Object key, Object... options); <T> T getReference(Class<T> entity, Object key); <T> T merge(T entity);
  <T> TypedQuery<T> createQuery(String query, Class<T> result); <T> TypedQuery<T> createNamedQuery(String name, Class<T> result);
}
interface TypedQuery<T> {
  TypedQuery<T> setParameter(Object name, Object value); TypedQuery<T> setMaxResults(int count); TypedQuery<T> setFirstResult(int index);
  T getSingleResult(); java.util.List<T> getResultList(); java.util.stream.Stream<T> getResultStream();
}
