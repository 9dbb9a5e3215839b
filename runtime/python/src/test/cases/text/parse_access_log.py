import re

LINE = re.compile(r'(?P<ip>\d{1,3}(?:\.\d{1,3}){3}) - \[(?P<when>[^\]]+)\] "(?P<verb>GET|POST) (?P<path>\S+)" (\d+)(?: (\d+))?')
for line in ('10.0.0.1 - [01/Jan/2024] "GET /a?b=1" 200 512', '10.0.0.22 - [x] "POST /" 404', "garbage"):
    found = LINE.match(line)
    print(found)
    if found:
        print(found.groupdict(), found.groups("-"), found.span("path"), found[5], found.group(1, "verb"), found.lastindex, found.lastgroup)
print(LINE.groups, dict(LINE.groupindex), re.compile("a", re.I | re.M), re.I | re.S, re.compile("a").flags)
