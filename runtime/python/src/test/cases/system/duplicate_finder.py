import hashlib
from collections import defaultdict
from pathlib import Path

for name, text in {"a/1.txt": "same", "a/b/2.txt": "same", "a/3.txt": "other", "a/b/é.txt": "same"}.items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
by_digest = defaultdict(list)
for path in sorted(Path("a").rglob("*")):
    if path.is_file():
        by_digest[hashlib.sha256(path.read_bytes()).hexdigest()[:12]].append(path)
for digest, (first, *copies) in by_digest.items():
    print(digest, first, [str(path) for path in copies], sum(path.stat().st_size for path in copies))
