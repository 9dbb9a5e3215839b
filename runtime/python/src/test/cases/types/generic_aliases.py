print(list[int], dict[str, list[int]], tuple[int, ...], int | None, (int | str).__args__, list[int].__origin__, list[int]([1]))
print(isinstance(1, int | str), isinstance(None, int | None), int | str == str | int, type[int])
