import statistics as st
from decimal import Decimal
from fractions import Fraction

for data in ([1, 2, 2, 3, 7, 9], [0.1, 0.25, 12.5, 3.3, 0.25], [2, 4, 6]):
    print(st.mean(data), st.fmean(data), st.median(data), st.median_low(data), st.median_high(data), st.mode(data), st.multimode(data))
    print(st.variance(data), st.pvariance(data), st.stdev(data), st.pstdev(data), st.quantiles(data), st.quantiles(data, n=5, method="inclusive"))
    print(st.geometric_mean(data), st.harmonic_mean(data), st.median_grouped(data), st.variance(data, st.mean(data)))
print(repr(st.mean([Fraction(1, 2), Fraction(1, 3)])), repr(st.mean([Decimal("0.5"), Decimal("0.75")])), st.mean(n for n in (True, False)))
for action in (lambda: st.mean([]), lambda: st.median([]), lambda: st.stdev([1]), lambda: st.mean(["1"])):
    try:
        action()
    except (st.StatisticsError, TypeError) as error:
        print(error)
