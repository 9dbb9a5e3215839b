package thread

import (
	"fmt"
	"slices"
	"time"

	"joulebox/python/py"
)

// maxTimeout is in seconds. Twice as much still fits a Duration.
const maxTimeout = 4e9

var lockType, reentrantType = py.NewType("_thread.lock"), py.NewType("_thread.RLock")

// A lock passes straight to the thread that has waited longest.
type lock struct {
	held    bool
	waiters []*thread
}

func (*lock) Type() *py.Type { return lockType }

// isHeld first closes the generators that have been dropped, one of which may hold the lock.
func (l *lock) isHeld() bool {
	if l.held {
		py.Observe()
	}
	return l.held
}

func (l *lock) acquire(timeout time.Duration) bool {
	if wasFree := !l.isHeld(); wasFree || timeout == 0 {
		l.held = true
		return wasFree
	}
	t := current
	l.waiters = append(l.waiters, t)
	defer func() { l.waiters = slices.DeleteFunc(l.waiters, func(other *thread) bool { return other == t }) }()
	return wait(timeout)
}

func (l *lock) release() {
	if !l.held {
		panic(py.Errorf(py.RuntimeError, "release unlocked lock"))
	}
	for len(l.waiters) > 0 {
		// A waiter whose deadline has come is ready already.
		next := l.waiters[0]
		if l.waiters = l.waiters[1:]; !slices.Contains(ready, next) {
			next.wake()
			return
		}
	}
	l.held = false
}

// timeoutOf reads the parameters (self, blocking, timeout).
func timeoutOf(a []py.V) time.Duration {
	blocks, seconds := a[1] == nil || py.Truth(a[1]), -1.0
	if a[2] != nil {
		seconds = py.AsFloat(a[2])
	}
	switch {
	case !blocks && seconds != -1:
		panic(py.Errorf(py.ValueError, "can't specify a timeout for a non-blocking call"))
	case !blocks:
		return 0
	case seconds == -1:
		return forever
	case !(seconds >= 0):
		panic(py.Errorf(py.ValueError, "timeout value must be positive"))
	case seconds > maxTimeout:
		panic(py.Errorf(py.OverflowError, "timeout value is too large"))
	}
	return time.Duration(seconds * 1e9)
}

type reentrant struct {
	lock
	owner, count int
}

func (*reentrant) Type() *py.Type { return reentrantType }

func (r *reentrant) acquire(timeout time.Duration) bool {
	if r.owner != current.ident && !r.lock.acquire(timeout) {
		return false
	}
	r.owner = current.ident
	r.count++
	return true
}

func (r *reentrant) release() {
	if r.owner != current.ident {
		panic(py.Errorf(py.RuntimeError, "cannot release un-acquired lock"))
	} else if r.count--; r.count == 0 {
		r.owner = 0
		r.lock.release()
	}
}

type anyLock interface {
	acquire(time.Duration) bool
	release()
}

func defineLocks() {
	for _, t := range []*py.Type{lockType, reentrantType} {
		for _, name := range []string{"acquire", "__enter__"} {
			t.Def(name+"(blocking=, timeout=)", func(a []py.V) py.V { return py.Bool(a[0].(anyLock).acquire(timeoutOf(a))) })
		}
		for _, signature := range []string{"release()", "__exit__(kind=, error=, traceback=, /)"} {
			t.Def(signature, func(a []py.V) py.V { a[0].(anyLock).release(); return nil })
		}
	}
	state := map[bool]string{true: "locked", false: "unlocked"}
	lockType.Def("locked()", func(a []py.V) py.V { return py.Bool(a[0].(*lock).isHeld()) })
	lockType.Def("_at_fork_reinit()", func(a []py.V) py.V { *a[0].(*lock) = lock{}; return nil })
	lockType.Def("__repr__()", func(a []py.V) py.V {
		return py.NewStr(fmt.Sprintf("<%s _thread.lock object at %p>", state[a[0].(*lock).held], a[0]))
	})
	t := reentrantType
	t.New("(*args, **kw)", func([]py.V) py.V { return &reentrant{} })
	t.Def("_at_fork_reinit()", func(a []py.V) py.V { *a[0].(*reentrant) = reentrant{}; return nil })
	t.Def("_is_owned()", func(a []py.V) py.V { return py.Bool(a[0].(*reentrant).owner == current.ident) })
	t.Def("_recursion_count()", func(a []py.V) py.V {
		if r := a[0].(*reentrant); r.owner == current.ident {
			return py.I(r.count)
		}
		return py.I(0)
	})
	t.Def("_release_save()", func(a []py.V) py.V {
		r := a[0].(*reentrant)
		saved := py.NewTuple(py.I(r.count), py.I(r.owner))
		r.count = min(r.count, 1)
		r.release()
		return saved
	})
	t.Def("_acquire_restore(state, /)", func(a []py.V) py.V {
		r := a[0].(*reentrant)
		r.acquire(forever)
		r.count = py.AsInt(py.Unpack(a[1], 2)[0])
		return nil
	})
	t.Def("__repr__()", func(a []py.V) py.V {
		r := a[0].(*reentrant)
		return py.NewStr(fmt.Sprintf("<%s _thread.RLock object owner=%d count=%d at %p>", state[r.held], r.owner, r.count, r))
	})
}

func startThread(a []py.V) py.V {
	function := a[0]
	args, isTuple := py.Unwrap(a[1]).(*py.Tuple)
	keywords, isDict := a[2].(*py.Dict)
	if !py.IsCallable(function) || !isTuple || a[2] != nil && !isDict {
		panic(py.Errorf(py.TypeError, "start_new_thread takes a callable, a tuple and optionally a dictionary"))
	}
	return py.I(start(func() {
		if e := py.Try(func() { py.Apply(function, args.Items, keywords) }); e != nil && !e.Is(py.SystemExit) {
			py.Unraisable("Exception ignored in thread started by", function, e)
		}
	}).ident)
}

func init() {
	py.Register("_thread", func(m *py.Module) {
		defineLocks()
		m.Set("LockType", lockType)
		m.Set("RLock", reentrantType)
		m.Set("error", py.RuntimeError)
		m.Set("TIMEOUT_MAX", py.NewFloat(maxTimeout))
		m.Def("allocate_lock()", func([]py.V) py.V { return &lock{} })
		m.Def("_set_sentinel()", func([]py.V) py.V { current.sentinel = &lock{}; return current.sentinel })
		m.Def("start_new_thread(function, args, kwargs=, /)", startThread)
		m.Def("exit()", func([]py.V) py.V { panic(py.NewError(py.SystemExit)) })
		m.Def("get_ident()", func([]py.V) py.V { return py.I(current.ident) })
		m.Def("get_native_id()", func([]py.V) py.V { return py.I(current.ident) })
		m.Def("_count()", func([]py.V) py.V { return py.I(len(workers)) })
		m.Def("_now()", func([]py.V) py.V { return py.NewFloat(now().Seconds()) })
		m.Def("daemon_threads_allowed()", func([]py.V) py.V { return py.True })
		size := 0
		m.Def("stack_size(size=, /)", func(a []py.V) py.V {
			old, wanted := size, py.IntOr(a[0], 0)
			if wanted != 0 && wanted < 32<<10 {
				panic(py.Errorf(py.ValueError, "size not valid: %d bytes", wanted))
			}
			size = wanted
			return py.I(old)
		})
	})
}
