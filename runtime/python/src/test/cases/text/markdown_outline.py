import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field

DOCUMENT = textwrap.dedent("""\
    # Guide
    Intro with a [link](docs/a.md).
    ## Install & Run
    Use `make`, then see [the FAQ](faq.md "FAQ").
    ### Notes
    ## Install & Run
""")


@dataclass
class Section:
    title: str
    slug: str
    children: list["Section"] = field(default_factory=list, repr=False)


seen, stack = Counter(), [Section("", "")]
for marks, title in re.findall(r"(?m)^(#{1,6})\s+(.+?)\s*$", DOCUMENT):
    slug = re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-")
    section = Section(title, f"{slug}-{seen[slug]}" if seen[slug] else slug)
    seen[slug] += 1
    del stack[len(marks) :]
    stack[-1].children.append(section)
    stack.append(section)
    print("  " * len(marks), section)
print(dict(re.findall(r'\[([^\]]+)\]\(([^\s)]+)(?: "[^"]*")?\)', DOCUMENT)), len(stack[1].children))
