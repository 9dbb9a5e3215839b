package main

import (
	"fmt"
	"io"
	"os"
	"syscall"
	"unsafe"
)

const (
	oPath    = 0x200000
	maxDepth = 256
)

// An amount is of disk.
type amount struct{ bytes, files int64 }

// A usage is the result of one walk. What cannot be measured counts as too many files.
type usage struct {
	amount

	maxFiles int64
	sizes    map[uint64]int64 // by inode
}

// measure walks a folder that hostile programs are changing. Each step opens one name below a descriptor, and follows
// no link. It adds the files that the processes hold open after removing them.
func measure(top int, maxFiles int64, processes []int) *usage {
	u := &usage{maxFiles: maxFiles, sizes: map[uint64]int64{}}
	var root syscall.Stat_t
	if err := syscall.Fstat(top, &root); err != nil {
		fail(err)
	}
	u.walk(top, root.Mode, 0)
	for _, stat := range openFiles(processes, root.Dev) {
		if stat.Nlink == 0 {
			u.add(stat)
		}
	}
	return u
}

// openFiles returns the files of one filesystem that the processes hold open for writing, or that have no name.
func openFiles(processes []int, device uint64) map[uint64]*syscall.Stat_t {
	found := map[uint64]*syscall.Stat_t{}
	for _, pid := range processes {
		for _, fd := range namesIn(procPath(pid, "fd")) {
			if stat := new(syscall.Stat_t); syscall.Stat(procPath(pid, "fd", fd), stat) == nil && stat.Dev == device {
				// The link's own mode is that of the open.
				if link, err := os.Lstat(procPath(pid, "fd", fd)); stat.Nlink == 0 || err == nil && link.Mode()&0o200 != 0 {
					found[stat.Ino] = stat
				}
			}
		}
	}
	return found
}

func (u *usage) add(stat *syscall.Stat_t) {
	u.files++
	u.bytes += stat.Blocks*512 - u.sizes[stat.Ino]
	u.sizes[stat.Ino] = stat.Blocks * 512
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
	var stat syscall.Stat_t
	if lstatAt(parent, name, &stat) == nil && stat.Mode&syscall.S_IFMT != syscall.S_IFDIR {
		u.add(&stat)
		return
	}
	handle, err := syscall.Openat(parent, name, oPath|syscall.O_NOFOLLOW|syscall.O_CLOEXEC, 0)
	if err != nil {
		u.missed(err)
		return
	}
	defer syscall.Close(handle)
	if err := syscall.Fstat(handle, &stat); err != nil {
		u.missed(err)
		return
	}
	u.add(&stat)
	if stat.Mode&syscall.S_IFMT == syscall.S_IFDIR {
		u.walk(handle, stat.Mode, depth+1)
	}
}

// lstatAt is fstatat, which package syscall does not export everywhere.
func lstatAt(parent int, name string, stat *syscall.Stat_t) error {
	const noFollow = 0x100
	text := append([]byte(name), 0)
	_, _, errno := syscall.Syscall6(sysFstatat, uintptr(parent), uintptr(unsafe.Pointer(&text[0])), uintptr(unsafe.Pointer(stat)), noFollow, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

func (u *usage) missed(err error) {
	if err != io.EOF && !os.IsNotExist(err) {
		u.giveUp()
	}
}
