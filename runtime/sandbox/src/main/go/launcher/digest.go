package main

import (
	"crypto/sha256"
	"encoding"
	"encoding/binary"
	"hash"
	"runtime"
	"slices"
	"sync"
	"syscall"
)

// SHA-256 is a chain: each block needs the state that the one before it left. Given the states at a few places, the
// pieces between them can be hashed side by side. If every piece ends in the state that the next one began with, and
// the first began with SHA-256's own, that is the very computation of the plain hash. So the checkpoints need no trust:
// wrong ones, however they were made, fail this test and cost only time.
const pieces = 16

// A state is SHA-256's eight words, big-endian, after a whole number of blocks.
type state = [sha256.Size]byte

// checkpoints holds the state at the end of each piece.
type checkpoints [pieces]state

// stateMagic begins the form in which crypto/sha256 marshals a hash. The state follows, then a block and the length.
const stateMagic = "sha\x03"

// digest returns the SHA-256 of content. It takes checkpoints from the named file, or leaves them there.
func digest(content []byte, name string) []byte {
	pieceBytes := len(content) / (pieces * sha256.BlockSize) * sha256.BlockSize
	const flags = syscall.O_RDWR | syscall.O_CREAT | syscall.O_NOFOLLOW | syscall.O_NONBLOCK | syscall.O_CLOEXEC
	file, err := syscall.Open(name, flags, 0o600)
	if err != nil {
		file = closed
	}
	defer syscall.Close(file)

	var ends checkpoints
	stored := make([]byte, pieces*sha256.Size)
	n, _ := syscall.Pread(file, stored, 0)
	for i := range ends {
		ends[i] = state(stored[i*sha256.Size:])
	}
	h := sha256.New()
	starts := checkpoints(append([]state{stateOf(h)}, ends[:pieces-1]...))
	if n == len(stored) && advance(starts, content, pieceBytes) == ends {
		h = resume(ends[pieces-1], pieces*pieceBytes)
	} else {
		for i := range pieces {
			h.Write(content[i*pieceBytes:][:pieceBytes])
			*(*state)(stored[i*sha256.Size:]) = stateOf(h)
		}
		syscall.Pwrite(file, stored, 0)
	}
	h.Write(content[pieces*pieceBytes:])
	return h.Sum(nil)
}

func stateOf(h hash.Hash) state {
	marshalled, _ := h.(encoding.BinaryMarshaler).MarshalBinary()
	return state(marshalled[len(stateMagic):])
}

// resume returns a hash that has come to a state by reading so many bytes.
func resume(s state, length int) hash.Hash {
	h := sha256.New()
	marshalled := slices.Concat([]byte(stateMagic), s[:], make([]byte, sha256.BlockSize))
	if err := h.(encoding.BinaryUnmarshaler).UnmarshalBinary(binary.BigEndian.AppendUint64(marshalled, uint64(length))); err != nil {
		panic(err)
	}
	return h
}

// advanceOnCores takes each state through its piece.
func advanceOnCores(states checkpoints, content []byte, pieceBytes int) checkpoints {
	var workers sync.WaitGroup
	count := min(runtime.GOMAXPROCS(0), pieces)
	for first := range count {
		workers.Go(func() {
			for i := first; i < pieces; i += count {
				h := resume(states[i], i*pieceBytes)
				h.Write(content[i*pieceBytes:][:pieceBytes])
				states[i] = stateOf(h)
			}
		})
	}
	workers.Wait()
	return states
}
