import io, pstats

main, work, size = ("/src/app.py", 1, "main"), ("/src/lib/work.py", 7, "work"), ("~", 0, "<built-in method builtins.len>")

class Recorded:
    def create_stats(self):
        self.stats = {main: (1, 1, 0.25, 2.0, {}), work: (2, 5, 1.25, 1.75, {main: (2, 2, 1.0, 1.75), work: (3, 0, 0.25, 0.5)}),
                      size: (40, 40, 0.5, 0.5, {work: (40, 40, 0.5, 0.5)})}

stats = pstats.Stats(Recorded())
stats.dump_stats("run.prof")
stats.sort_stats(pstats.SortKey.CUMULATIVE).print_stats().strip_dirs().sort_stats("calls").print_callers(2).print_callees("main")
print(stats.get_stats_profile())
twice = pstats.Stats("run.prof", "run.prof", stream=io.StringIO()).sort_stats("tottime").print_stats(2)
print(*(line for line in twice.stream.getvalue().splitlines() if "run.prof" not in line), sep="\n")

class Empty:
    def create_stats(self):
        self.stats = {}

try:
    pstats.Stats(Empty())
except TypeError as error:
    print(str(error)[:50])
