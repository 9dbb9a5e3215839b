// The memory of a Joulebox guest. All of it is mapped, untouched, during mallocinit.

package runtime

import (
	"internal/guest"
	"internal/runtime/sys"
	"unsafe"
)

const (
	_EACCES = 13
	_EINVAL = 22

	guestAddressBits = 40
	// guestHeapBase also fits the 39-bit address space of some AArch64 kernels.
	guestHeapBase = 1 << 38

	// guestOutOfMemoryStatus is what a shell shows for a process that the kernel killed for its memory.
	guestOutOfMemoryStatus = 137
)

var guestMemory struct {
	heapEnd       uintptr     // of the Go heap, which holds the goroutines' stacks too
	next, nextEnd uintptr     // the unused part of the runtime's own memory
	free          [64]uintptr // its freed blocks, by log2 of their size
}

func guestMap(hint, n uintptr) uintptr {
	const noReserve = 0x4000
	p, errno := mmap(unsafe.Pointer(hint), n, _PROT_READ|_PROT_WRITE, _MAP_ANON|_MAP_PRIVATE|noReserve, -1, 0)
	if errno != 0 || hint != 0 && uintptr(p) != hint {
		guestDie("joulebox: cannot reserve the guest's memory\n")
	}
	return uintptr(p)
}

// guestMapSparse maps tables of which little is touched. Huge pages would make much of them resident.
func guestMapSparse(n uintptr) uintptr {
	p := guestMap(0, n)
	madvise(unsafe.Pointer(p), n, _MADV_NOHUGEPAGE)
	return p
}

// guestMapHeap is the last step of mallocinit.
func guestMapHeap() {
	n := uintptr(guest.Config.HeapBytes)
	guestMemory.heapEnd = guestMap(guestHeapBase, n) + n
	// This only hands out addresses, in large steps. guestGrowth keeps the heap inside what is mapped.
	mheap_.arena.init(guestHeapBase, 2*alignUp(n, heapArenaBytes), false)
}

// guestGrowth cuts a request for more heap down to what is left.
func guestGrowth(h *mheap, wanted uintptr) uintptr {
	left := guestMemory.heapEnd - max(h.curArena.base, guestHeapBase)
	if left == 0 {
		guestOutOfMemory()
	}
	return min(wanted, left)
}

func guestOutOfMemory() {
	writeErrStr("fatal error: out of memory\n")
	exit(guestOutOfMemoryStatus)
}

// guestHeapGoal caps the pacer's goal at half of the room that is left.
func guestHeapGoal(c *gcControllerState) uint64 {
	arena := guest.Config.HeapBytes
	room := arena - min(arena, c.heapMarked+c.lastStackScan.Load())
	return c.heapMarked + max(room/2, arena/32)
}

// guestBeforeLargeAlloc collects first when a big block might not fit. Stock Go grows first and collects afterwards.
func guestBeforeLargeAlloc(size uintptr) {
	gp, arena := getg(), guest.Config.HeapBytes
	if uint64(size) >= arena/64 && gcController.heapInUse.load()+uint64(size) > arena/2 &&
		memstats.enablegc && gp == gp.m.curg && canPreemptM(gp.m) {
		GC()
	}
}

func sysReserveOS(_ unsafe.Pointer, n uintptr, _ string) unsafe.Pointer {
	if guestMemory.heapEnd != 0 { // The heap wants to grow beyond its arena.
		guestOutOfMemory()
	}
	return unsafe.Pointer(guestMapSparse(n))
}

func guestSizeClass(n uintptr) int { return sys.Len64(uint64(max(n, physPageSize) - 1)) }

func sysAllocOS(n uintptr, _ string) unsafe.Pointer {
	memory := &guestMemory
	if memory.next == 0 {
		size := uintptr(guest.Config.MetadataBytes)
		memory.next = guestMapSparse(size)
		memory.nextEnd = memory.next + size
	}
	class := guestSizeClass(n)
	if p := memory.free[class]; p != 0 {
		memory.free[class] = *(*uintptr)(unsafe.Pointer(p))
		memclrNoHeapPointers(unsafe.Pointer(p), 1<<class)
		return unsafe.Pointer(p)
	}
	p := memory.next
	if 1<<class > memory.nextEnd-p {
		guestOutOfMemory()
	}
	memory.next += 1 << class
	return unsafe.Pointer(p)
}

//go:nosplit
func sysFreeOS(v unsafe.Pointer, n uintptr) {
	class := guestSizeClass(n)
	*(*uintptr)(v) = guestMemory.free[class]
	guestMemory.free[class] = uintptr(v)
}

// sysUnusedOS gives pages back only in a program that asks for it, with debug.FreeOSMemory.
func sysUnusedOS(v unsafe.Pointer, n uintptr) {
	if guestMay.releaseMemory {
		madvise(v, n, _MADV_DONTNEED)
	}
}

// Pages that never went back to the kernel are not zero when they are used again.
func needZeroAfterSysUnusedOS() bool { return true }

func sysMapOS(unsafe.Pointer, uintptr, string)      {}
func sysUsedOS(unsafe.Pointer, uintptr)             {}
func sysFaultOS(unsafe.Pointer, uintptr)            {}
func sysHugePageOS(unsafe.Pointer, uintptr)         {}
func sysNoHugePageOS(unsafe.Pointer, uintptr)       {}
func sysHugePageCollapseOS(unsafe.Pointer, uintptr) {}
