import math

print(math.pi, math.e, math.tau, math.sqrt(2), math.hypot(3, 4, 12), math.dist((0, 0), (1, 1)), math.degrees(math.atan2(1, -1)))
for degrees in (0, 30, 45, 60, 90, 180, 270, 1000):
    angle = math.radians(degrees)
    print(degrees, math.sin(angle), math.cos(angle), math.tan(angle))
lat1, lon1, lat2, lon2 = map(math.radians, (51.5074, -0.1278, 48.8566, 2.3522))
half = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
print(2 * 6371 * math.asin(math.sqrt(half)), math.acos(-1), math.acos(0.5), math.atan(1e300), math.sin(1e22))
