import operator
from types import SimpleNamespace

table = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow, "<": operator.lt}
stack = []
for token in "3 4 + 2 ^ 7 / 1 -".split():
    stack.append(table[token](*[stack.pop(), stack.pop()][::-1]) if token in table else int(token))
print(stack, operator.neg(2), operator.contains([1], 1), operator.iadd([1], [2]), operator.index(True), operator.xor(5, 3))
staff = [SimpleNamespace(name="bo", job=SimpleNamespace(pay=2)), SimpleNamespace(name="al", job=SimpleNamespace(pay=9))]
print(list(map(operator.attrgetter("name", "job.pay"), staff)), max(staff, key=operator.attrgetter("job.pay")))
print(operator.itemgetter(2, 0)("abc"), operator.methodcaller("split", ",", maxsplit=1)("a,b,c"), operator.add.__name__)
