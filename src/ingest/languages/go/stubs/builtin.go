// The binder's names for slices and arrays, maps and channels, and the one predeclared type that has a method.
package builtin

type _slice[T any] struct{}
type _map[K comparable, V any] struct{}
type _channel[T any] struct{}

type error interface {
	Error() string
}
