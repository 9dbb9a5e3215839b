"""The names that a future statement may import. The translator acts on `annotations`; the rest are always on."""


class _Feature:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"_Feature({self.name!r})"


all_feature_names = [
    "nested_scopes",
    "generators",
    "division",
    "absolute_import",
    "with_statement",
    "print_function",
    "unicode_literals",
    "generator_stop",
    "annotations",
]
globals().update({name: _Feature(name) for name in all_feature_names})
