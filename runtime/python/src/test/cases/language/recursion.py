import sys
def depth(n): return 0 if n == 0 else 1 + depth(n - 1)
try:
    depth(5000)
except RecursionError as e:
    print("too deep")
nested = []
for _ in range(5000):
    nested = [nested]
try:
    repr(nested)
except RecursionError:
    print("too nested")
sys.setrecursionlimit(50000)
print(depth(40000))
