import inspect
import types


def scale(value: float, /, factor: int = 2, *rest, label: str = "x", **extra) -> float:
    """Scales a value.

    More text.
    """


async def later():
    pass


signature = inspect.signature(scale)
bound = signature.bind(1, label="y", other=3)
bound.apply_defaults()
print(signature, bound.arguments, bound.args, bound.kwargs, [str(spec.kind) for spec in signature.parameters.values()])
print(inspect.getdoc(scale), inspect.iscoroutinefunction(later), inspect.isfunction(scale), inspect.isclass(int))
frozen = types.MappingProxyType({"a": 1})
print(frozen["a"], dict(frozen), types.MethodType(lambda self: self + 1, 2)(), isinstance(scale, types.FunctionType))
