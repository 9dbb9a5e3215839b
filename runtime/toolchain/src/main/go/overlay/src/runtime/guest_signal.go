// Faults and time slices in a Joulebox guest.

package runtime

import "internal/abi"

// guestResume is the signal restorer of a guest that has no rt_sigreturn. On a fault the stock handler either
// exits or rewrites the context into a call of sigpanic, so it is enough to load a few registers and jump.
// SA_NODEFER with an empty mask leaves nothing to undo.
func guestResume()

func guestInitSignals() {
	const noDefer, hasRestorer = 0x40000000, 0x04000000
	signalsOK = true
	for _, sig := range [...]uint32{_SIGSEGV, _SIGBUS, _SIGFPE, _SIGILL, _SIGTRAP} {
		if guestMay.tick {
			// The stock way also keeps a tick from arriving inside the handler.
			setsig(sig, abi.FuncPCABIInternal(sighandler))
		} else {
			var action sigactiont
			action.sa_flags = _SA_SIGINFO | _SA_ONSTACK | noDefer | hasRestorer
			action.sa_handler = abi.FuncPCABI0(sigtramp)
			action.sa_restorer = abi.FuncPCABI0(guestResume)
			sigaction(sig, &action, nil)
		}
		handlingSig[sig] = 1
	}
}

// guestStartTicks does sysmon's job with a timer of CPU time, which is silent while the guest waits.
func guestStartTicks() {
	setsig(_SIGVTALRM, abi.FuncPCABIInternal(sighandler))
	handlingSig[_SIGVTALRM] = 1
	unblocksig(_SIGVTALRM)
	var timer itimerval
	timer.it_interval.set_usec(forcePreemptNS / 1000)
	timer.it_value = timer.it_interval
	setitimer(_ITIMER_VIRTUAL, &timer, nil)
}

// guestLastSlice is the time slice that the previous tick found running.
var guestLastSlice uint32

// guestOnTick runs in the signal handler. Like sysmon, it preempts only a slice that it sees for the second time.
func guestOnTick(interrupted *g, context *sigctxt) {
	guestPollDue = true
	mp := getg().m
	if mp.p == 0 || mp.curg == nil {
		return
	}
	if slice := mp.p.ptr().schedtick; slice != guestLastSlice {
		guestLastSlice = slice
		return
	}
	mp.curg.preempt = true
	mp.curg.stackguard0 = stackPreempt
	if interrupted == mp.curg {
		doSigPreempt(interrupted, context)
	}
}
