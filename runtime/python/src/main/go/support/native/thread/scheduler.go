// Package thread is the module _thread. Python's threads are coroutines on the guest's one thread, so they need no right.
//
// A thread runs until it waits, or has made a fixed number of turns of the program's own loops. The main thread resumes
// the others whenever it does not run itself. If no thread can go on and none has a deadline, the main thread raises.
package thread

import (
	"iter"
	"slices"
	"time"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

const (
	// A slice of turnsPerSlice turns takes a few milliseconds, like CPython's switch interval.
	turnsPerSlice = 100_000
	sliceTime     = 5 * time.Millisecond
	forever       = time.Duration(-1)
)

type thread struct {
	ident          int
	resume         func() (struct{}, bool)
	suspend        func(struct{}) bool
	stack          *py.Frame
	deadline, used time.Duration
	woken          bool // by another thread, and not by its deadline
	sentinel       *lock
	globals        [len(perThread)]py.V
}

// perThread has the library's variables of which each thread has its own: the module, the name, and the class of the
// first value, if that is not None.
var perThread = [...][3]string{{"contextvars", "_current", "Context"}, {"_asyncio", "_running", ""}, {"sys", "_asyncgen_hooks", ""}}

var (
	mainThread   = &thread{ident: 1}
	current      = mainThread
	ready, timed []*thread // timed is in the order of deadlines
	started      = 1
	workers      []*thread // all but the main one, until they end
	// simulated is the time of a program that has no clock. It passes with each slice, and jumps to a deadline.
	simulated time.Duration
)

func now() time.Duration {
	if system.Elapsed != nil {
		return system.Elapsed()
	}
	return simulated
}

func idleUntil(deadline time.Duration) {
	if simulated = deadline; system.Sleep != nil {
		py.FlushOutput()
		system.Sleep(deadline - now())
	}
	for now() < deadline {
	}
}

func (t *thread) wake() {
	timed = slices.DeleteFunc(timed, func(other *thread) bool { return other == t })
	t.woken, ready = true, append(ready, t)
}

func releaseDue() {
	for len(timed) > 0 && timed[0].deadline <= now() {
		ready, timed = append(ready, timed[0]), timed[1:]
	}
}

// enter makes t the current thread.
func (t *thread) enter() {
	current.stack, t.stack = py.SwapStack(t.stack), nil
	if system.ProcessorTime != nil {
		total := system.ProcessorTime()
		current.used, system.OthersTime = total-system.OthersTime, total-t.used
	}
	for i, variable := range perThread {
		if m, ok := py.Loaded(variable[0]).(*py.Module); ok && m.Dict.GetStr(variable[1]) != nil {
			if t.globals[i] == nil && variable[2] != "" {
				t.globals[i] = py.CallMethod(m, variable[2])
			} else if t.globals[i] == nil {
				t.globals[i] = py.None
			}
			current.globals[i] = m.Dict.GetStr(variable[1])
			m.Set(variable[1], t.globals[i])
		}
	}
	current = t
}

// giveWay returns when the current thread's turn comes again, or with false in the main thread if it never can.
func giveWay() bool {
	if current != mainThread {
		return current.suspend(struct{}{})
	}
	for {
		if len(ready) == 0 && len(timed) == 0 {
			if !py.Rescue() || len(ready) == 0 {
				return false
			}
		} else if len(ready) == 0 {
			idleUntil(timed[0].deadline)
		}
		releaseDue()
		next := ready[0]
		if ready = ready[1:]; next == mainThread {
			return true
		}
		next.enter()
		py.Turns = turnsPerSlice
		_, goesOn := next.resume()
		if mainThread.enter(); !goesOn {
			// A queue may still point at it, and must not keep its frames and its function alive.
			*next = thread{}
		}
	}
}

// wait blocks the current thread, and reports whether another woke it before the timeout.
func wait(timeout time.Duration) bool {
	t := current
	if t.woken = false; timeout != forever {
		t.deadline = now() + timeout
		at := len(timed)
		for at > 0 && timed[at-1].deadline > t.deadline {
			at--
		}
		timed = slices.Insert(timed, at, t)
	}
	if !giveWay() {
		panic(py.Errorf(py.RuntimeError, "deadlock: every thread is waiting, so none can end this wait"))
	}
	return t.woken
}

func endSlice() {
	if py.Turns = turnsPerSlice; len(workers) > 0 {
		simulated += sliceTime
		releaseDue()
		ready = append(ready, current)
		giveWay()
	}
}

func otherStacks() (stacks []*py.Frame) {
	for _, t := range append([]*thread{mainThread}, workers...) {
		if t != current {
			stacks = append(stacks, t.stack)
		}
	}
	return stacks
}

func start(body func()) *thread {
	started++
	t := &thread{ident: started, stack: &py.Frame{}}
	t.resume, _ = iter.Pull(func(suspend func(struct{}) bool) {
		t.suspend = suspend
		body()
		workers = slices.DeleteFunc(workers, func(other *thread) bool { return other == t })
		if t.sentinel != nil && t.sentinel.held {
			t.sentinel.release()
		}
	})
	ready, workers = append(ready, t), append(workers, t)
	py.Turns, py.EndSlice, py.OtherStacks = min(py.Turns, turnsPerSlice), endSlice, otherStacks
	system.Pause = func(length time.Duration) { wait(length) }
	return t
}
