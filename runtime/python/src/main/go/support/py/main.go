package py

import (
	"os"
	"runtime/debug"
	"slices"
)

var exitHooks, lastHooks []func()

// AtExit runs hook when the program ends, after those that are registered later.
func AtExit(hook func()) { exitHooks = append(exitHooks, hook) }

// AtLast is AtExit for a hook that must follow all of the program's code, such as one that flushes files.
func AtLast(hook func()) { lastHooks = append(lastHooks, hook) }

func runHooks(hooks *[]func()) {
	for len(*hooks) > 0 {
		hook := (*hooks)[len(*hooks)-1]
		*hooks = (*hooks)[:len(*hooks)-1]
		finish(Try(hook))
	}
}

// Main runs the program, and exits.
func Main(p *Program) {
	// Python programs make much short-lived garbage. The guest's runtime still collects before its arena is full.
	debug.SetGCPercent(400)
	program, builtins = p, newBuiltinsModule()
	sys = newSysModule()
	defineImportClasses()
	setting := os.Getenv
	if slices.Contains(p.Options, "E") || slices.Contains(p.Options, "I") {
		setting = func(string) string { return "" }
	}
	if slices.Contains(p.Options, "u") || setting("PYTHONUNBUFFERED") != "" {
		stdout.writeThrough = true
	}
	status := finish(Try(func() {
		followIOEncoding(setting("PYTHONIOENCODING"))
		if len(warningOptions()) > 0 {
			Import("warnings")
		}
		runProgram()
	}))
	status = max(status, finish(Try(joinThreads)))
	runHooks(&exitHooks)
	finish(Try(finaliseAtExit))
	runHooks(&exitHooks)
	runHooks(&lastHooks)
	if file := sys.Dict.Get(sStdout); Given(file) {
		Try(func() { CallMethod(file, "flush") })
	}
	FlushOutput()
	os.Exit(status)
}

// finish reports an exception that nothing caught, and gives the exit status.
func finish(e *Exception) int {
	if e == nil {
		return 0
	}
	if e.Is(SystemExit) {
		code := orNone(e.field("code"))
		if code == None {
			return 0
		} else if rank(Unwrap(code)) == intRank {
			return AsInt(And(Unwrap(code), I(0xff)))
		}
		Try(func() { report(ToStr(code).S + "\n") })
		return 1
	}
	hook := sys.Dict.GetStr("excepthook")
	if hook == nil {
		report(formatException(e))
	} else if failure := Try(func() { Call(hook, e.Type(), e, e.tracebackOrNone()) }); failure != nil {
		if failure.Is(SystemExit) {
			return finish(failure)
		}
		report("Error in sys.excepthook:\n" + formatException(failure) + "\nOriginal exception was:\n" + formatException(e))
	}
	if e.Is(KeyboardInterrupt) {
		return 130
	}
	return 1
}

// report writes to sys.stderr, or to the real one if that fails.
func report(text string) {
	if Try(func() { CallMethod(GetAttr(sys, "stderr"), "write", NewStr(text)) }) != nil {
		FlushOutput()
		os.Stderr.WriteString(text)
	}
}
