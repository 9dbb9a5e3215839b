import math
import random
import statistics

random.seed(2024)
estimates = [4 * sum(math.hypot(random.random(), random.random()) <= 1 for _ in range(2000)) / 2000 for _ in range(10)]
print(estimates, statistics.mean(estimates), statistics.stdev(estimates))
