T = TypeVar("T")

class ContextVar(Generic[T]):
    def get(self, default=...) -> T: ...
