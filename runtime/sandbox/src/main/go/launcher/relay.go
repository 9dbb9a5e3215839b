package main

import (
	"io"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

// How long an aborted run waits for a reader to take the last of its output.
const drainTime = time.Second

// newRelayBuffer is not inlined, so that the buffer is on the heap. On a stack, all its pages would be touched at once.
//
//go:noinline
func newRelayBuffer() []byte { return make([]byte, 64<<10) }

// attach lets go of the ends that the child now holds, and takes up the terminal.
func (s *stdio) attach() error {
	for i, fd := range s.program {
		if fd > 2 && !slices.Contains(s.program[:i], fd) && (s.input == nil || fd != s.input.unread) {
			syscall.Close(fd)
		}
	}
	if s.terminal != nil {
		return s.terminal.attach()
	}
	return nil
}

// relay starts copying.
func (s *stdio) relay(box *sandbox) {
	if s.input != nil {
		s.input.started = true
		go s.input.copy(box)
	}
	for _, o := range s.outputs {
		o.done = make(chan struct{})
		go o.copy(box, s.budget)
	}
}

// finish delivers what the program wrote before it ended.
func (s *stdio) finish(box *sandbox) {
	for _, o := range s.outputs {
		if o.done == nil {
			continue
		}
		select {
		case <-o.done:
		case <-box.aborted:
			select {
			case <-o.done:
			case <-time.After(drainTime):
			}
		}
	}
	if s.input != nil {
		s.input.giveBack()
	}
	if s.terminal != nil {
		s.terminal.restore()
	}
}

// A budget is the bytes that all outputs together may still carry. A nil budget has no end.
type budget struct{ left atomic.Int64 }

func newBudget(l limits) *budget {
	bytes, limited := l[limitOutput]
	if !limited {
		return nil
	}
	b := new(budget)
	b.left.Store(bytes)
	return b
}

// take returns how many of n bytes fit.
func (b *budget) take(n int) int {
	if b == nil {
		return n
	}
	return max(0, n+int(min(0, b.left.Add(-int64(n)))))
}

type output struct {
	from, to   int
	isTerminal bool
	done       chan struct{}
}

func (o *output) copy(box *sandbox, b *budget) {
	defer close(o.done)
	buffer := newRelayBuffer()
	await := waiterFor(o.from)
	for {
		await()
		n, _ := readSome(o.from, buffer) // a terminal's end is EIO
		if n == 0 {
			return
		}
		allowed := b.take(n)
		if allowed < n {
			box.stop(exceeded(limitOutput))
		}
		switch err := writeAll(o.to, buffer[:allowed]); {
		case err == syscall.EPIPE || err == syscall.ECONNRESET:
			box.stop(signalled(syscall.SIGPIPE))
			return
		case err != nil:
			box.stop(failed(stepErrorf("output", "write to descriptor %d: %w", o.to, err)))
			return
		case allowed < n:
			return
		}
	}
}

// An input feeds the launcher's descriptor 0 into a pipe.
type input struct {
	to      int
	unread  int // the pipe's other end, kept only if descriptor 0 is a file
	started bool
	ended   atomic.Bool
}

func newInput(read, write int) *input {
	var stat syscall.Stat_t
	if syscall.Fstat(0, &stat); stat.Mode&syscall.S_IFMT != syscall.S_IFREG {
		read = closed
	}
	return &input{to: write, unread: read}
}

func (in *input) copy(box *sandbox) {
	defer syscall.Close(in.to)
	// A background job that reads its terminal would be stopped, though the program may never want input.
	onTerminal := isTerminal(0)
	if onTerminal {
		signal.Ignore(syscall.SIGTTIN)
	}
	buffer := newRelayBuffer()
	for !in.ended.Load() {
		n, err := readSome(0, buffer)
		switch {
		case err == syscall.EIO && onTerminal:
			time.Sleep(100 * time.Millisecond)
		case err != nil && err != syscall.EBADF: // nohup leaves descriptor 0 open for writing only
			box.stop(failed(stepErrorf("input", "read from descriptor 0: %w", err)))
			return
		case n == 0 || writeAll(in.to, buffer[:n]) != nil:
			return
		}
	}
}

// giveBack leaves a file's offset where the program stopped reading, for the next command that shares it.
func (in *input) giveBack() {
	if in.unread == closed || !in.started {
		return
	}
	in.ended.Store(true)
	buffer, unread := newRelayBuffer(), 0
	for n := 1; n > 0; unread += n {
		n, _ = readSome(in.unread, buffer)
	}
	syscall.Seek(0, -int64(unread), io.SeekCurrent)
}
