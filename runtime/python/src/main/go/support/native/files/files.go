// Package files is the module _files: the right to open, read and write files.
package files

import (
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

// bare holds the files that the program knows only by descriptor. The others close when they are collected.
var bare = map[int]*os.File{}

func open(a []py.V) py.V {
	path, flags := system.Path(a[0]), py.AsInt(a[1])
	var file *os.File
	err := system.Create(path, uint32(py.AsInt(a[2])&0o777), func(mode uint32) (err error) {
		file, err = os.OpenFile(path, flags, os.FileMode(mode))
		for try := 0; try < 3 && errors.Is(err, syscall.EMFILE); try++ {
			// CPython would have closed the files that the script dropped.
			py.CollectAll()
			runtime.Gosched()
			file, err = os.OpenFile(path, flags, os.FileMode(mode))
		}
		return err
	})
	system.Check(err, a[0])
	fd := int(file.Fd())
	bare[fd] = file
	return py.NewInt(fd)
}

type descriptor int

func (fd descriptor) Read(buffer []byte) (int, error) {
	system.FlushAll()
	count, err := syscall.Read(int(fd), buffer)
	return max(count, 0), err
}

func (fd descriptor) Write(data []byte) (int, error) {
	if fd == 2 {
		py.FlushOutput()
	}
	for done := 0; done < len(data); {
		count, err := syscall.Write(int(fd), data[done:])
		if err != nil {
			return done, err
		}
		done += count
	}
	return len(data), nil
}

var ownerType = py.NewType("_files.owner")

// An owner closes a file when it is told to, or when it is collected.
type owner struct{ *os.File }

func (owner) Type() *py.Type { return ownerType }

func own(a []py.V) py.V {
	fd := py.AsInt(a[0])
	file := bare[fd]
	if delete(bare, fd); file == nil {
		return py.None
	}
	return owner{file}
}

func readAll(a []py.V) py.V {
	fd, size := descriptor(py.AsInt(a[0])), 512
	var status syscall.Stat_t
	if position, err := fd.position(); err == nil && syscall.Fstat(int(fd), &status) == nil {
		size += int(max(status.Size-position, 0))
	}
	for data := make([]byte, 0, size); ; data = slices.Grow(data, 1) {
		count, err := fd.Read(data[len(data):cap(data)])
		if system.Check(err); count == 0 {
			return py.NewBytes(data)
		}
		data = data[:len(data)+count]
	}
}

func (fd descriptor) position() (int64, error) { return syscall.Seek(int(fd), 0, io.SeekCurrent) }

func init() {
	py.Register("_files", func(m *py.Module) {
		m.Def("open(path, flags, mode, /)", open)
		ownerType.Def("close()", func(a []py.V) py.V { system.Check(a[0].(owner).Close()); return nil })
		m.Def("own(fd, /)", own)
		m.Def("read_all(fd, /)", readAll)
		m.Def("read_into(fd, buffer, /)", func(a []py.V) py.V {
			count, err := descriptor(py.AsInt(a[0])).Read(py.AsWritable(a[1]))
			system.Check(err)
			return py.NewInt(count)
		})
		m.Def("close(fd, /)", func(a []py.V) py.V {
			file := bare[py.AsInt(a[0])]
			if file == nil {
				system.Check(syscall.EBADF)
			}
			delete(bare, py.AsInt(a[0]))
			system.Check(file.Close())
			return nil
		})
		m.Def("close_range(low, high, /)", func(a []py.V) py.V {
			for fd, file := range bare {
				if py.AsInt(a[0]) <= fd && fd < py.AsInt(a[1]) {
					delete(bare, fd)
					_ = file.Close() // As in CPython, errors are ignored.
				}
			}
			return nil
		})
		m.Def("read(fd, size, /)", func(a []py.V) py.V {
			buffer := make([]byte, min(max(py.AsInt(a[1]), 0), 1<<26))
			count, err := descriptor(py.AsInt(a[0])).Read(buffer)
			system.Check(err)
			return py.NewBytes(buffer[:count])
		})
		m.Def("write(fd, data, /)", func(a []py.V) py.V {
			count, err := descriptor(py.AsInt(a[0])).Write(py.AsBytes(a[1]))
			system.Check(err)
			return py.NewInt(count)
		})
		m.Def("seek(fd, offset, whence, /)", func(a []py.V) py.V {
			position, err := syscall.Seek(py.AsInt(a[0]), int64(py.AsInt(a[1])), py.AsInt(a[2]))
			system.Check(err)
			return py.NewInt64(position)
		})
		m.Def("truncate(fd, size, /)", func(a []py.V) py.V {
			system.Check(syscall.Ftruncate(py.AsInt(a[0]), int64(py.AsInt(a[1]))))
			return nil
		})
		m.Def("sync(fd, /)", func(a []py.V) py.V { system.Check(syscall.Fsync(py.AsInt(a[0]))); return nil })
		m.Def("status(fd, /)", func(a []py.V) py.V {
			var status syscall.Stat_t
			system.FlushAll()
			system.Check(syscall.Fstat(py.AsInt(a[0]), &status))
			return system.Status(&status)
		})
	})
}
