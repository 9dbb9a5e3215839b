import bisect

print(["FDCBA"[bisect.bisect([60, 70, 80, 90], score)] for score in (33, 99, 77, 70, 89, 90)])
values = []
for value in (5, 1, 4, 1, 3):
    bisect.insort(values, value)
print(values, bisect.bisect_left(values, 1), bisect.bisect_right(values, 1), bisect.bisect_left(values, 9, 1, 3))
people = [("ann", 20), ("bob", 30)]
bisect.insort_left(people, ("eve", 30), key=lambda person: person[1])
print(people, bisect.bisect_left(range(10**9), 10**10, key=lambda n: n * n))
