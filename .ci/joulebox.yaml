# Joulebox's own gate. It runs offline on the bundled records, and so without kev and incomplete-data.
projectVersion: 1
kernel: 6.18.56
arch: x86_64
program: [../fixtures/hello.go, ../fixtures/goroutines.go, ../fixtures/clock.go, ../fixtures/files.go]
db: ../.build/no-store.db
baseline: baseline.json
fail-on: [exposed, widened]
