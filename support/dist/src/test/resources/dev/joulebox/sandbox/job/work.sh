# shellcheck shell=bash
# What an agent might do in the confined shell.
uname -m
seq 10 | sort -rn | head -n 2 | sed 's/^/line /'
git init -q repository && git -C repository -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m first
git -C repository log --format=%s
echo piped | go run copy.go && cat copied
python3 arithmetic.py
