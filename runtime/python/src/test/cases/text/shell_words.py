import shlex

for line in ("cp 'my file' \"a \\\"b\\\" \\n\" c\\ d '' e#f # note", "--opt=a'b c'd", ""):
    print(shlex.split(line), shlex.split(line, comments=True))
print(shlex.join(["echo", "it's", "", "a b", "x=1/2"]), shlex.split('a "b c" d', posix=False))
print(list(shlex.shlex("a && b|c >out.txt; x='1 2'", posix=True, punctuation_chars=True)), list(shlex.shlex("f(x, 'y z')+1")))
try:
    shlex.split("echo 'oops")
except ValueError as error:
    print(error)
