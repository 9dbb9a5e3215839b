package py

import "math"

// This file has what the module _thread needs of the core.

var (
	// Turns counts down the turns of the program's own loops, until EndSlice lets another thread run.
	Turns    = math.MaxInt
	EndSlice func()
)

// Turn starts each turn of a loop of the program. The library has none, so its functions are atomic unless they wait.
func Turn() {
	if Turns--; Turns < 0 {
		EndSlice()
	}
}

// SwapStack makes another thread's Python stack the current one, and gives the one that was.
func SwapStack(other *Frame) *Frame {
	other, top = top, other
	return other
}

// Loaded gives a module that has been imported, or nil.
func Loaded(name string) V { return modules.GetStr(name) }

// Unraisable reports an exception that has no caller to go to.
func Unraisable(context string, culprit V, e *Exception) {
	report(context + ": " + Repr(culprit) + "\n" + formatException(e))
}

func joinThreads() {
	if m, ok := Loaded("threading").(*Module); ok && m.isLibrary() {
		CallMethod(m, "_shutdown")
	}
}
