package guest

import "internal/goarch"

// Classic BPF, as far as Joulebox's filters use it.
const (
	loadWord    = 0x20
	and         = 0x54
	jump        = 0x05
	jumpEqual   = 0x15
	jumpGreater = 0x25
	jumpAtLeast = 0x35
	jumpAnyBit  = 0x45
	ret         = 0x06

	allow     = 0x7fff0000
	auditArch = 0xc000003e*goarch.IsAmd64 + 0xc00000b7*goarch.IsArm64
)

// Admits runs the guest's own seccomp filter on a call, without making it. The library asks first, so that a call
// outside the policy is an error and not death by SIGSYS. This is a courtesy: the kernel's copy is the boundary.
//
// It runs between entersyscall and exitsyscall, where the stack must not grow.
//
//go:nosplit
func Admits(number, a1, a2, a3, a4, a5, a6 uintptr) bool {
	// struct seccomp_data, without the instruction pointer.
	data := [8]uintptr{number&0xffffffff | auditArch<<32, 0, a1, a2, a3, a4, a5, a6}
	var accumulator uint32
	for pc := uint(0); pc < uint(len(Config.Filter)); pc++ {
		insn := &Config.Filter[pc]
		var taken bool
		switch insn.Code {
		case loadWord:
			accumulator = uint32(data[insn.K/8%8] >> (insn.K % 8 * 8))
			continue
		case and:
			accumulator &= insn.K
			continue
		case jump:
			pc += uint(insn.K)
			continue
		case jumpEqual:
			taken = accumulator == insn.K
		case jumpGreater:
			taken = accumulator > insn.K
		case jumpAtLeast:
			taken = accumulator >= insn.K
		case jumpAnyBit:
			taken = accumulator&insn.K != 0
		case ret:
			return insn.K == allow
		default:
			return false
		}
		if taken {
			pc += uint(insn.IfTrue)
		} else {
			pc += uint(insn.Other)
		}
	}
	return false
}
