import difflib
import sys

old = [f"line {n}\n" for n in range(20)]
new = old[:2] + ["inserted\n"] + old[2:9] + old[10:17] + ["line seventeen\n"] + old[18:]
sys.stdout.writelines(difflib.unified_diff(old, new, "a/conf", "b/conf", n=2))
sys.stdout.writelines(difflib.context_diff(old, new, "a", "b", n=1))
print(list(difflib.unified_diff([], ["x"], lineterm="")), list(difflib.unified_diff(old, old)))
