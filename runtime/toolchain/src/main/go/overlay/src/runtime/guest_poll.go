// The poller of a Joulebox guest. Standard input is the only descriptor that a goroutine can wait for.

package runtime

import (
	"internal/runtime/syscall/linux"
	"unsafe"
)

var (
	guestStdinWaiters gList

	// guestPollDue is set by each tick, so that busy goroutines cannot keep a reader waiting.
	guestPollDue bool

	// guestStdinPoll is the kernel's struct pollfd.
	guestStdinPoll struct {
		fd              int32
		events, revents int16
	}
)

// guestAwaitStdin parks the caller until a read of standard input would not block.
//
//go:linkname guestAwaitStdin syscall.awaitStdin
func guestAwaitStdin() {
	if !guestMay.pollStdin || guestStdinReady(0) {
		return
	}
	netpollGenericInit()
	gopark(guestQueueReader, nil, waitReasonIOWait, traceBlockNet, 1)
}

func guestQueueReader(gp *g, _ unsafe.Pointer) bool {
	guestStdinWaiters.push(gp)
	netpollAdjustWaiters(1)
	return true
}

// guestStdinReady waits at most ns. The end of input and an error count as ready: the read reports them.
func guestStdinReady(ns int64) bool {
	const pollIn = 1
	guestStdinPoll.events = pollIn
	guestTimeout.setNsec(ns)
	descriptors, timeout := uintptr(unsafe.Pointer(&guestStdinPoll)), uintptr(unsafe.Pointer(&guestTimeout))
	ready, _, errno := linux.Syscall6(guestSysPpoll, descriptors, 1, timeout, 0, 0, 0)
	return errno != _EINTR && ready != 0
}

func guestPollIfDue() {
	if guestPollDue {
		guestPollDue = false
		readers, delta := netpoll(0)
		injectglist(&readers)
		netpollAdjustWaiters(delta)
	}
}

func netpoll(delay int64) (gList, int32) {
	if guestStdinWaiters.empty() {
		if delay > 0 {
			guestSleep(delay)
		}
		return gList{}, 0
	}
	if delay < 0 || delay > guestLongestWait {
		delay = guestLongestWait
	}
	if !guestStdinReady(delay) {
		return gList{}, 0
	}
	readers := guestStdinWaiters
	guestStdinWaiters = gList{}
	return readers, -readers.size
}

func netpollinit()                         {}
func netpollBreak()                        {}
func netpollarm(*pollDesc, int)            {}
func netpollopen(uintptr, *pollDesc) int32 { return _EINVAL }
func netpollclose(uintptr) int32           { return 0 }
func netpollIsPollDescriptor(uintptr) bool { return false }
