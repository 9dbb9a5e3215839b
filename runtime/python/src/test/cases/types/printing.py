import sys
class Sink:
    parts = []
    def write(self, text): self.parts.append(text)
print(1, 2, sep="-", end="!\n", flush=True)
print("a", None, file=Sink())
kept, sys.stdout = sys.stdout, Sink()
print("b")
sys.stdout = kept
print(Sink.parts, sys.stdout.write("é\n"))
