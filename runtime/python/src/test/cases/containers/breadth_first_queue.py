import codecs
import queue
import timeit

for kind in (queue.Queue, queue.LifoQueue, queue.PriorityQueue):
    jobs = kind(3)
    for job in (2, 3, 1):
        jobs.put(job)
    print(jobs.full(), [jobs.get() for _ in range(jobs.qsize())])
try:
    jobs.get_nowait()
except queue.Empty:
    print("empty")
print(codecs.encode("Hello", "rot_13"), codecs.decode(b"4869", "hex"), codecs.decode(codecs.BOM_UTF8 + b"x", "utf-8-sig"))
print(timeit.timeit(lambda: sum(range(9)), number=10) < 60, len(timeit.repeat(list, number=1)))
