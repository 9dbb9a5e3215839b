package loader

import (
	"cmd/internal/archive"
	"cmd/internal/bio"
	"cmd/internal/goobj"
	"os"
	"syscall"
)

// A third of a link goes into finding which symbols of different objects are the same, by name or by hash. Here each
// name and hash gets a number, and the linker keeps in that slot what it kept in its maps. An object's numbers depend on
// its bytes alone, so those of the library can be worked out before there is a program. A slot that no linked object
// fills stays empty, so what was read ahead has no bearing on the output.
var (
	// Slot 0 is for symbols that cannot be looked up, and is never filled.
	slots    = make([]symAndSize, 1, 1<<18)
	byName   = [2]map[string]int32{make(map[string]int32, 1<<16), make(map[string]int32, 1<<15)}
	byHash   = make(map[goobj.HashType]int32, 1<<16)
	byHash64 = map[uint64]int32{}

	readAhead = map[place]object{}
)

// A place tells one object in one state of one file. The file stays mapped, so no other can take its inode.
type place struct {
	device, inode  uint64
	changed        syscall.Timespec
	offset, length int64
}

type object struct {
	bytes   []byte
	numbers []int32 // by the index of a symbol in the object
}

func placeIn(file *os.File, offset, length int64) (place, error) {
	var stat syscall.Stat_t
	err := syscall.Fstat(int(file.Fd()), &stat)
	return place{uint64(stat.Dev), stat.Ino, stat.Mtim, offset, length}, err
}

// ReadAhead maps an archive and numbers its symbols, and returns the packages that it imports.
func ReadAhead(name string) (imports []string, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	parsed, err := archive.Parse(file, false)
	if err != nil {
		return nil, err
	}
	for _, entry := range parsed.Entries {
		if entry.Type != archive.EntryGoObj {
			continue
		}
		at, err := placeIn(file, entry.Obj.Offset, entry.Obj.Size)
		if err != nil {
			return nil, err
		}
		skipped := at.offset % int64(os.Getpagesize())
		mapped, err := syscall.Mmap(int(file.Fd()), at.offset-skipped, int(skipped+at.length),
			syscall.PROT_READ, syscall.MAP_SHARED|syscall.MAP_POPULATE)
		if err != nil {
			return nil, err
		}
		reader := goobj.NewReaderFromBytes(mapped[skipped:], true)
		readAhead[at] = object{mapped[skipped:], number(reader)}
		for _, imported := range reader.Autolib() {
			imports = append(imports, imported.Pkg)
		}
	}
	return imports, nil
}

// readObject is f.Slice, which also gives the object's numbers.
func readObject(f *bio.Reader, length int64) (bytes []byte, readOnly bool, numbers []int32, err error) {
	at, err := placeIn(f.File(), f.Offset(), length)
	if err != nil {
		return nil, false, nil, err
	}
	if known, found := readAhead[at]; found {
		f.MustSeek(length, 1)
		return known.bytes, true, known.numbers, nil
	}
	if bytes, readOnly, err = f.Slice(uint64(length)); err == nil {
		if reader := goobj.NewReaderFromBytes(bytes, readOnly); reader != nil {
			numbers = number(reader)
		}
	}
	return bytes, readOnly, numbers, err
}

// number goes by the order of an object's symbols: its package's, those with short hashes, those with long, the rest.
func number(r *goobj.Reader) []int32 {
	const static = -1
	short := r.NSym()
	long := short + r.NHashed64def()
	rest := long + r.NHasheddef()
	numbers := make([]int32, rest+r.NNonpkgdef()+r.NNonpkgref())
	for i := range numbers {
		switch symbol := r.Sym(uint32(i)); {
		case short <= i && i < long:
			numbers[i] = numberOf(byHash64, r.Hash64(uint32(i-short)))
		case long <= i && i < rest:
			numbers[i] = numberOf(byHash, *r.Hash(uint32(i - long)))
		default:
			if name, version := symbol.Name(r), abiToVer(symbol.ABI(), static); name != "" && version != static {
				numbers[i] = numberOf(byName[version], name)
			}
		}
	}
	return numbers
}

func numberOf[K comparable](table map[K]int32, key K) int32 {
	n := table[key]
	if n == 0 {
		n = int32(len(slots))
		table[key] = n
		slots = append(slots, symAndSize{})
	}
	return n
}

func (r *oReader) slot(local uint32) *symAndSize { return &slots[r.slots[local]] }

// addHashed follows the linker's rule for symbols of one hash: the first gives the index, and the longest the content.
func (l *Loader) addHashed(r *oReader, local, size uint32) Sym {
	slot := r.slot(local)
	if slot.sym == 0 {
		*slot = symAndSize{Sym(len(l.objSyms)), size}
		l.objSyms = append(l.objSyms, objSym{r.objidx, local})
	} else if size > slot.size {
		slot.size = size
		l.objSyms[slot.sym] = objSym{r.objidx, local}
	}
	return slot.sym
}
