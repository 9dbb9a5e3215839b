package os

import (
	"internal/syscall/unix"
	"io"
)

// In a guest, io.Copy uses read and write: never splice, sendfile or copy_file_range.

func (*File) writeTo(io.Writer) (int64, bool, error)  { return 0, false, nil }
func (*File) readFrom(io.Reader) (int64, bool, error) { return 0, false, nil }

// lstatEntry is Lstat for an entry of an open folder. Reflection keeps every method of File linked, and Lstat
// itself would then make it look as if the program used files.
func lstatEntry(name string) (FileInfo, error) {
	var info fileStat
	err := ignoringEINTR(func() error {
		return unix.Fstatat(unix.AT_FDCWD, name, &info.sys, unix.AT_SYMLINK_NOFOLLOW)
	})
	if err != nil {
		return nil, &PathError{Op: "lstat", Path: name, Err: err}
	}
	fillFileStatFromSys(&info, name)
	return &info, nil
}
