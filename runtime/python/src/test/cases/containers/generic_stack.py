from typing import Any, Callable, Dict, Generic, Iterator, List, Literal, Optional, Tuple, TypeVar, Union, cast, get_args, get_origin

T = TypeVar("T")


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: List[T] = []

    def __iter__(self) -> Iterator[T]:
        return reversed(self.items)


class Numbers(Stack[int]):
    pass


stack = Stack[int]()
stack.items += [1, cast(int, 2)]
print(list(stack), Stack[int], isinstance(Numbers(), Stack), Numbers.__mro__[1:3])
for hint in (Optional[int], Union[int, str, None], Dict[str, List[Any]], Tuple[int, ...], Literal["a", 1], list[T], int | None, List, List[T][str]):
    print(hint, get_origin(hint), get_args(hint))
print(Callable[[int], str], Union[int, int], Optional[int] == Union[None, int], isinstance([], List), Optional["Stack"], List[int] | None)
