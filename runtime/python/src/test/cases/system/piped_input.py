import io
import sys

print(repr(sys.stdin.read()), sys.stdin.buffer.readline(), list(sys.stdin), sys.stdin.isatty())
sys.stdin = io.StringIO("3\n1 2 3\n")
print(int(input("count: ")), sum(map(int, input().split())))
try:
    input()
except EOFError as error:
    print(error)
