// Package guest holds what the runtime and the standard library need to know about being a Joulebox guest.
package guest

// Enabled marks each place where the overlay departs from stock Go.
const Enabled = true

const (
	// ProcessID is the same for every guest: each is the first process of its own namespace.
	ProcessID = 1
	Hostname  = "joulebox"

	// Configured is the value of Config.Magic once a policy has been written: "joulebox", little-endian.
	Configured = 0x786f62656c756f6a
)

// Instruction is the kernel's struct sock_filter.
type Instruction struct {
	Code          uint16
	IfTrue, Other uint8
	K             uint32
}

// Config is written into the linked file by GuestConfig.java, which must agree on the layout.
// The initialiser that is not zero keeps it in the file, and out of .bss.
var Config = struct {
	Magic           uint64
	HeapBytes       uint64
	MetadataBytes   uint64
	UserID, GroupID uint32
	FilterLength    uint64
	Filter          [512]Instruction
}{Magic: 1}

// ErrUnsupported is the answer of a library function that needs a process, a thread or a signal.
var ErrUnsupported error = unsupported{}

type unsupported struct{}

func (unsupported) Error() string { return "not supported in a Joulebox guest" }
