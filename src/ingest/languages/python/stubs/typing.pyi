from builtins import _ContextManager as ContextManager, _ContextManager as AsyncContextManager, _Set as AbstractSet
from builtins import dict as Dict, frozenset as FrozenSet, list as List, set as Set, tuple as Tuple
from collections import Counter, OrderedDict, defaultdict as DefaultDict, deque as Deque
from collections.abc import *

class NamedTuple(tuple):
    def _replace(self, **changes) -> Self: ...
