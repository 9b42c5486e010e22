from builtins import _AsyncIterable as AsyncIterable, _AsyncIterator as AsyncIterator, _AsyncIterator as AsyncGenerator
from builtins import _Awaitable as Awaitable, _Coroutine as Coroutine, _Generator as Generator
from builtins import _Iterable as Iterable, _Iterable as Collection, _Iterable as Reversible, _Iterable as ValuesView
from builtins import _Iterator as Iterator, _Mapping as Mapping, _Mapping as MutableMapping
from builtins import _Sequence as Sequence, list as MutableSequence, _Set as Set, _Set as KeysView, set as MutableSet
