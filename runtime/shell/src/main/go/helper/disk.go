package main

import (
	"fmt"
	"io"
	"os"
	"syscall"
)

const (
	oPath    = 0x200000
	maxDepth = 256
)

// A usage is the result of one walk. What cannot be measured counts as too many files.
type usage struct {
	bytes, files int64

	maxFiles int64
	counted  map[uint64]bool // inodes with several names, or none
}

// measure walks a folder that hostile programs are changing. Each step opens one name below a descriptor, and follows
// no link. It adds the files that the processes hold open after removing them.
func measure(folder string, maxFiles int64, processes []int) (*usage, error) {
	top, err := syscall.Open(folder, oPath|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	defer syscall.Close(top)
	var root syscall.Stat_t
	if err := syscall.Fstat(top, &root); err != nil {
		return nil, err
	}
	u := &usage{maxFiles: maxFiles, counted: map[uint64]bool{}}
	u.walk(top, root.Mode, 0)
	for _, pid := range processes {
		for _, fd := range namesIn(procPath(pid, "fd")) {
			var stat syscall.Stat_t
			if syscall.Stat(procPath(pid, "fd", fd), &stat) == nil && stat.Dev == root.Dev && stat.Nlink == 0 {
				u.add(&stat)
			}
		}
	}
	return u, nil
}

func (u *usage) add(stat *syscall.Stat_t) {
	u.files++
	if stat.Nlink != 1 {
		if u.counted[stat.Ino] {
			return
		}
		u.counted[stat.Ino] = true
	}
	u.bytes += stat.Blocks * 512
}

func (u *usage) giveUp() { u.files += u.maxFiles + 1 }

func (u *usage) walk(handle int, mode uint32, depth int) {
	// A folder's owner could hide its content from any walker but root, so the folder is opened up for the while.
	if mode&0o500 != 0o500 && os.Geteuid() != 0 {
		self := fmt.Sprint("/proc/self/fd/", handle)
		syscall.Chmod(self, mode&0o7777|0o500)
		defer func() {
			var now syscall.Stat_t
			if syscall.Fstat(handle, &now) == nil && now.Mode == mode|0o500 { // unless its owner has set another
				syscall.Chmod(self, mode&0o7777)
			}
		}()
	}
	fd, err := syscall.Openat(handle, ".", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		u.missed(err)
		return
	}
	folder := os.NewFile(uintptr(fd), "")
	defer folder.Close()
	if depth > maxDepth {
		u.giveUp()
	}
	for u.files <= u.maxFiles {
		names, err := folder.Readdirnames(1024)
		if err != nil {
			u.missed(err)
			return
		}
		for _, name := range names {
			u.visit(handle, name, depth)
		}
	}
}

func (u *usage) visit(parent int, name string, depth int) {
	handle, err := syscall.Openat(parent, name, oPath|syscall.O_NOFOLLOW|syscall.O_CLOEXEC, 0)
	if err != nil {
		u.missed(err)
		return
	}
	defer syscall.Close(handle)
	var stat syscall.Stat_t
	if err := syscall.Fstat(handle, &stat); err != nil {
		u.missed(err)
		return
	}
	u.add(&stat)
	if stat.Mode&syscall.S_IFMT == syscall.S_IFDIR {
		u.walk(handle, stat.Mode, depth+1)
	}
}

func (u *usage) missed(err error) {
	if err != io.EOF && !os.IsNotExist(err) {
		u.giveUp()
	}
}
