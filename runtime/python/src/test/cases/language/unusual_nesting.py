from _show import show

import sys
def through_finally():
    for i in range(3):
        try:
            try:
                raise KeyError(i)
            finally:
                if i == 0: continue
        except KeyError as e:
            if i == 1: continue
            return e, sys.exc_info()[0]
def changed_in_between():
    x = 1
    def bump():
        nonlocal x
        x += 1
        return x
    return x + bump() + x, (" a ".strip(), bump() or 0)
def classes_in_a_loop():
    made = []
    for k in range(2):
        class A:
            n = k
            def f(self): return __class__.n
        made.append(A())
    return [a.f() for a in made]
def at_the_limit(n=0):
    try:
        return at_the_limit(n + 1)
    except RecursionError:
        return n > 900
show(through_finally, changed_in_between, classes_in_a_loop, at_the_limit)
