import abc
import bisect

span = index = gcd = "mine"
from collections import *
from datetime import *
from decimal import *
from functools import *
from heapq import *
from itertools import *
from random import *
from typing import *

print(abc.__name__, bisect.__name__, span, index, gcd, Decimal(1), date.min, reduce(max, chain([1], [2])), randint(1, 1), List)
