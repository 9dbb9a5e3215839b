// A collection that spares some objects, and tells which of them nothing refers to. Translated Python needs it to
// finalise cycles, for which neither a finalizer nor a cleanup can do: one never runs, and the other comes too late.

package runtime

import "unsafe"

// guestSought are addresses, so that they keep nothing alive. Every collection spares them while they are here.
var (
	guestSought      []uintptr
	guestIsUnreached []bool
)

// guestFindUnreached takes objects on the heap that have no finalizer. The slice is empty while it runs.
//
//go:linkname guestFindUnreached
func guestFindUnreached(objects []*byte) []bool {
	sought, isUnreached := make([]uintptr, len(objects)), make([]bool, len(objects))
	for i, object := range objects {
		sought[i] = uintptr(unsafe.Pointer(object))
	}
	guestSought, guestIsUnreached = sought, isUnreached
	clear(objects)
	GC()
	for i, address := range sought {
		objects[i] = (*byte)(unsafe.Pointer(address))
	}
	guestSought, guestIsUnreached = nil, nil
	return isUnreached
}

// guestSpareUnreached runs with the world stopped, when all that is reachable has been marked. It tells whether marking
// must go on.
func guestSpareUnreached() (goesOn bool) {
	systemstack(func() {
		for i, address := range guestSought {
			span := spanOfHeap(address)
			if !span.markBitsForIndex(span.objIndex(address)).isMarked() {
				// This only queues the object, so those that it refers to are still seen to be unreached.
				shade(address)
				guestIsUnreached[i], goesOn = true, true
			}
		}
	})
	return goesOn
}
