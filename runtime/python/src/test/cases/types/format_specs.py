from _show import show

for v, specs in ((1234567, ", _x #b >+12 012, ^11 e"), (-1234.5678, ".2f ,.1f 012.3e g .3 % =12.0f #.0f"), ("ab", "5 *^6 .1 >4s"), (65, "c")):
    print([format(v, spec) for spec in specs.split()])
show(lambda: format("a", "d"), lambda: format(1.5, "d"), lambda: format(1, ".2"), lambda: format([], "5"), lambda: f"{None:>5}")
