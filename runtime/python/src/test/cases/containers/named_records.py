from collections import namedtuple

Point = namedtuple("Point", "x, y, z", defaults=[0])
p = Point(1, y=2)
print(p, p.x + p[1], p._replace(z=5), p._asdict(), Point._fields, Point._field_defaults, Point._make("abc"))
x, y, z = p
print(x, y, z, p == (1, 2, 0), {p: 1}[(1, 2, 0)], Point, namedtuple("Row", ["a", "def", "a"], rename=True)._fields)
match p:
    case Point(1, y):
        print("matched", y)
for action in (Point, lambda: Point(1, 2, 3, 4), lambda: Point(1, x=2), lambda: p._replace(w=1), lambda: namedtuple("T", "a a")):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(error)
