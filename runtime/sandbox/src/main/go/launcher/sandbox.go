package main

import "sync"

// A sandbox is the running program, as the goroutines that may end it share it. The program is pid 1 of its namespace,
// so all that it started dies with it.
type sandbox struct {
	*child
	aborted chan struct{} // closed when nobody should wait for a slow reader of the output

	mu       sync.Mutex
	cause    *outcome
	finished bool
	abortion sync.Once
}

func newSandbox(c *child) *sandbox { return &sandbox{child: c, aborted: make(chan struct{})} }

// stop kills the program. The first cause is the run's outcome, even if the program has just exited.
func (b *sandbox) stop(cause outcome) {
	b.mu.Lock()
	if b.cause == nil {
		b.cause = &cause
	}
	b.mu.Unlock()
	b.kill()
}

// abort is stop for a caller who has run out of patience.
func (b *sandbox) abort(cause outcome) {
	b.stop(cause)
	b.abortion.Do(func() { close(b.aborted) })
}

func (b *sandbox) causeOr(natural outcome) outcome {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cause != nil {
		return *b.cause
	}
	return natural
}

func (b *sandbox) finish() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.finished = true
}

func (b *sandbox) running() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return !b.finished
}
