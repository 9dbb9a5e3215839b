package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"
)

// describeProduct works in the background, and returns a function that waits for a line on each file.
//
// Summed files are read in full. The installed ones are too large for that, and count by their inodes and change times,
// which no write leaves alone. A jar also counts by its index, which has the checksum of each of its files.
func describeProduct(installed, summed []string) func() ([]string, error) {
	lines, errs := make([]string, len(installed)+len(summed)), make([]error, 1+len(summed))
	var all sync.WaitGroup
	all.Go(func() {
		for i := 0; i < len(installed) && errs[0] == nil; i++ {
			lines[i], errs[0] = stampOf(installed[i])
		}
	})
	for i, name := range summed {
		all.Go(func() { lines[len(installed)+i], errs[1+i] = crcOf(name, 0) })
	}
	return func() ([]string, error) {
		all.Wait()
		return lines, errors.Join(errs...)
	}
}

func stampOf(name string) (stamp string, err error) {
	var stat syscall.Stat_t
	if err = syscall.Stat(name, &stat); err == nil && strings.HasSuffix(name, ".jar") {
		stamp, err = crcOf(name, indexOffset(name, stat.Size))
	}
	return fmt.Sprint(stat.Dev, stat.Ino, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), " ", stamp), err
}

// indexOffset returns where a zip file's central directory begins, or 0 if its end is not a plain one.
func indexOffset(name string, size int64) int64 {
	var end [22]byte
	fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return 0
	}
	defer syscall.Close(fd)
	syscall.Pread(fd, end[:], size-int64(len(end)))
	if offset := int64(binary.LittleEndian.Uint32(end[16:])); string(end[:4]) == "PK\x05\x06" && offset < size {
		return offset
	}
	return 0
}

// crcOf, as in the rest of the cache, tells change and damage, and not tampering.
func crcOf(name string, offset int64) (string, error) {
	info, err := os.Stat(name)
	if err != nil {
		return "", err
	}
	crc := crc32.NewIEEE()
	err = copyOut(crc, name, offset)
	return fmt.Sprint(info.Mode(), info.Size(), crc.Sum32()), err
}

// changedSince allows for the grain of the file's clock, within which a further change would leave no trace.
func changedSince(name string, moment time.Time) (bool, error) {
	var stat syscall.Stat_t
	err := syscall.Stat(name, &stat)
	grain := 20 * time.Millisecond
	if stat.Ctim.Nsec == 0 {
		grain = 2 * time.Second
	}
	return time.Unix(stat.Ctim.Unix()).Add(grain).After(moment), err
}
