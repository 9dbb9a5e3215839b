for i in range(5):
    if i == 1:
        continue
    if i == 3:
        break
else:
    print("not reached")
n = 0
while n < 3:
    n += 1
else:
    print("done", i, n)
for a in range(3):
    for b in range(3):
        if b > a:
            break
    else:
        continue
    print(a, b)
xs = [1, 2]
for x in xs:
    if x < 4:
        xs.append(x + 2)
print(xs)
