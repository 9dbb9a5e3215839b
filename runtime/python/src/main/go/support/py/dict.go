package py

import (
	"iter"
	"math/bits"
	"slices"
)

// Dict keeps its entries in the order of insertion. A deleted one stays as a hole, with a nil key, until the next
// rebuild. A small dictionary is searched in order; a larger one has an index with linear probing.
type Dict struct {
	entries []entry
	index   []uint32 // 0, or 1 + the place of an entry, below the high bits of its spread hash
	used    int
	first   int // no entry before this one is live
	filled  int // the places of the index that are taken
	// isNamespace marks the dictionary of a module, into which each Global points.
	isNamespace bool
	changes     uint32 // counts the keys that were added, deleted or moved
}

type entry struct {
	key, value V
	hash       int
}

const unindexedEntries = 8

var DictType = NewType("dict")

func (*Dict) Type() *Type { return DictType }

func NewDict() *Dict { return &Dict{} }

// NewDictFor makes a dictionary that takes so many keys without growing.
func NewDictFor(keys int) *Dict {
	d := &Dict{entries: make([]entry, 0, keys)}
	if keys > unindexedEntries {
		d.index = make([]uint32, 1<<bits.Len(uint(2*keys)))
	}
	return d
}

func (d *Dict) Len() int { return d.used }

// spread mixes hashes that differ only in their high bits, or form a run.
func spread(hash int) uint32 { return uint32(uint64(hash) * 0x9e3779b97f4a7c15 >> 32) }

// find gives the place of a key's entry, or -1.
func (d *Dict) find(key V, hash int) int {
	// Comparing keys may run code that changes the dictionary, so this holds on to the tables that it started with.
	entries, index := d.entries, d.index
	if index == nil {
		for i := range entries {
			if e := &entries[i]; e.hash == hash && (identical(e.key, key) || e.key != nil && sameKey(e.key, key)) && i < len(d.entries) {
				return i
			}
		}
		return -1
	}
	mask, mixed := uint32(len(index)-1), spread(hash)
	for at := mixed & mask; index[at] != 0; at = (at + 1) & mask {
		if i := int(index[at]&mask - 1); index[at]^mixed <= mask && i < len(entries) {
			if e := &entries[i]; e.hash == hash && (identical(e.key, key) || e.key != nil && sameKey(e.key, key)) && i < len(d.entries) {
				return i
			}
		}
	}
	return -1
}

func sameKey(a, b V) bool {
	if s, ok := a.(*Str); ok {
		if t, ok := b.(*Str); ok {
			return s.S == t.S
		}
	} else if s, ok := a.(*Tuple); ok {
		if t, ok := b.(*Tuple); ok && len(s.Items) == len(t.Items) {
			for i, item := range s.Items {
				if !identical(item, t.Items[i]) && !Same(item, t.Items[i]) {
					return false
				}
			}
			return true
		}
	}
	return Same(a, b)
}

// Get gives nil for a key that is absent.
func (d *Dict) Get(key V) V {
	if i := d.find(key, Hash(key)); i >= 0 {
		return d.entries[i].value
	}
	return nil
}

// GetStr makes no Str unless it meets a key of another class, which may want to compare itself.
func (d *Dict) GetStr(key string) V {
	if d.index == nil {
		for i := range d.entries {
			if s, ok := d.entries[i].key.(*Str); !ok {
				return d.Get(NewStr(key))
			} else if s.S == key {
				return d.entries[i].value
			}
		}
		return nil
	}
	return d.Get(NewStr(key))
}

func (d *Dict) SetStr(key string, v V) { d.Set(NewStr(key), v) }

// slot gives the place of a name's value, which is good until a key is added or deleted.
func (d *Dict) slot(name *Str) *V {
	if i := d.find(name, name.hashCode()); i >= 0 {
		return &d.entries[i].value
	}
	return nil
}

func (d *Dict) Set(key, v V) {
	hash := Hash(key)
	if i := d.find(key, hash); i >= 0 {
		d.entries[i].value = v
	} else {
		d.add(entry{key, v, hash})
	}
}

func (d *Dict) setDefault(key, v V) V {
	hash := Hash(key)
	if i := d.find(key, hash); i >= 0 {
		return d.entries[i].value
	}
	d.add(entry{key, v, hash})
	return v
}

// setOrDelete deletes if v is nil, and tells whether there was anything to do.
func (d *Dict) setOrDelete(key, v V) bool {
	if v == nil {
		return d.Delete(key) != nil
	}
	d.Set(key, v)
	return true
}

func (d *Dict) changed() {
	if d.changes++; d.isNamespace {
		globalsVersion++
	}
}

func (d *Dict) add(e entry) {
	if d.entries == nil {
		d.entries = make([]entry, 0, 4)
	} else if d.index == nil && len(d.entries) >= unindexedEntries || d.index != nil && 2*d.filled >= len(d.index) {
		d.rebuild()
	}
	old := d.entries
	if d.entries = append(old, e); d.isNamespace && len(old) == cap(old) {
		clear(old) // A Global may still point there, and keep a value alive.
	}
	if d.used++; d.index != nil {
		d.enter(len(d.entries) - 1)
	}
	d.changed()
}

func (d *Dict) enter(i int) {
	mask, mixed := uint32(len(d.index)-1), spread(d.entries[i].hash)
	at := mixed & mask
	for d.index[at] != 0 {
		at = (at + 1) & mask
	}
	d.index[at] = mixed&^mask | uint32(i+1)
	d.filled++
}

// rebuild drops the holes, and makes room for about as many entries again.
func (d *Dict) rebuild() {
	size := 1 << bits.Len(uint(3*d.used+4))
	live := make([]entry, 0, size/2)
	for _, e := range d.entries {
		if e.key != nil {
			live = append(live, e)
		}
	}
	if d.isNamespace {
		clear(d.entries)
	}
	d.entries, d.index, d.first, d.filled = live, make([]uint32, size), 0, 0
	for i := range live {
		d.enter(i)
	}
}

// Delete gives the value that was removed, or nil.
func (d *Dict) Delete(key V) V {
	if i := d.find(key, Hash(key)); i >= 0 {
		return d.removeAt(i).value
	}
	return nil
}

func (d *Dict) removeAt(i int) entry {
	e := d.entries[i]
	d.entries[i] = entry{}
	d.used--
	for len(d.entries) > 0 && d.entries[len(d.entries)-1].key == nil {
		d.entries = d.entries[:len(d.entries)-1]
	}
	for d.first = min(d.first, len(d.entries)); d.first < len(d.entries) && d.entries[d.first].key == nil; {
		d.first++
	}
	d.changed()
	return e
}

// A Hashed is a key with its hash, for a caller that uses it several times and may hash it only once.
type Hashed struct {
	key  V
	hash int
}

func NewHashed(key V) Hashed { return Hashed{key, Hash(key)} }

// In gives the key's value, or nil.
func (k Hashed) In(d *Dict) V {
	if i := d.find(k.key, k.hash); i >= 0 {
		return d.entries[i].value
	}
	return nil
}

// Put deletes if v is nil.
func (k Hashed) Put(d *Dict, v V) {
	switch i := d.find(k.key, k.hash); {
	case i >= 0 && v == nil:
		d.removeAt(i)
	case i >= 0:
		d.entries[i].value = v
	case v != nil:
		d.add(entry{k.key, v, k.hash})
	}
}

// moveToEnd is the method of OrderedDict. A key that is in its place already disturbs no iterator.
func (d *Dict) moveToEnd(key V, last bool) {
	switch i := d.find(key, Hash(key)); {
	case i < 0:
		panic(NewError(KeyError, key))
	case last && i < len(d.entries)-1:
		d.add(d.removeAt(i))
	case !last && i > d.first:
		e := d.removeAt(i)
		d.entries = slices.Insert(d.entries, d.first, e)
		d.used++
		d.rebuild()
	}
}

func (d *Dict) Clear() {
	*d = Dict{isNamespace: d.isNamespace, changes: d.changes}
	d.changed()
}

func (d *Dict) copy() *Dict {
	return &Dict{entries: slices.Clone(d.entries), index: slices.Clone(d.index), used: d.used, first: d.first, filled: d.filled}
}

func (d *Dict) All() iter.Seq2[V, V] {
	return func(yield func(key, v V) bool) {
		for i := d.first; i < len(d.entries); i++ {
			if e := d.entries[i]; e.key != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

func (d *Dict) equal(other *Dict) bool {
	enter()
	same := d.used == other.used
	for i := 0; same && i < len(d.entries); i++ {
		if e := d.entries[i]; e.key != nil {
			v := other.Get(e.key)
			same = v != nil && Same(e.value, v)
		}
	}
	leave()
	return same
}

// eachItem visits the keys and values of any mapping.
func eachItem(mapping V, visit func(key, v V)) {
	if d, ok := Unwrap(mapping).(*Dict); ok && inherits(mapping.Type(), DictType, sIter) {
		for key, v := range d.All() {
			visit(key, v)
		}
		return
	}
	for _, key := range Collect(CallMethod(mapping, "keys")) {
		visit(key, GetItem(mapping, key))
	}
}

func hasKeys(v V) bool {
	switch v.(type) {
	case *List, *Tuple, *plainGenerator, *pairIterator:
		return false
	}
	return LookupAttr(v, "keys") != nil
}

// Update takes a mapping or an iterable of pairs.
func (d *Dict) Update(source V) {
	if _, isDict := source.(*Dict); isDict || hasKeys(source) {
		eachItem(source, d.Set)
		return
	}
	i := 0
	for item := range Each(source) {
		pair, ok := itemsOf(item)
		if !ok && !isIterable(item) {
			panic(Errorf(TypeError, "cannot convert dictionary update sequence element #%d to a sequence", i))
		} else if !ok {
			pair = Collect(item)
		}
		if len(pair) != 2 {
			panic(Errorf(ValueError, "dictionary update sequence element #%d has length %d; 2 is required", i, len(pair)))
		}
		d.Set(pair[0], pair[1])
		i++
	}
}

// countElements is the loop of a Counter, with the arguments (mapping, iterable).
func countElements(a []V) V {
	mapping, get := a[0], Intern("get")
	d, isPlain := Unwrap(mapping).(*Dict)
	if !isPlain || !inherits(mapping.Type(), DictType, get) || !inherits(mapping.Type(), DictType, sSetitem) {
		count := getAttr(mapping, get)
		for key := range Each(a[1]) {
			SetItem(mapping, key, Add(Call(count, key, I(0)), I(1)))
		}
		return None
	}
	for key := range Each(a[1]) {
		hash := Hash(key)
		if i := d.find(key, hash); i < 0 {
			d.add(entry{key, I(1), hash})
		} else if n, ok := d.entries[i].value.(Int); ok {
			d.entries[i].value = NewInt(n.Value() + 1)
		} else {
			d.Set(key, Add(d.entries[i].value, I(1)))
		}
	}
	return None
}

func (d *Dict) repr() string {
	return "{" + guardedRepr(d, func() string {
		var out []byte
		for key, v := range d.All() {
			if out != nil {
				out = append(out, ", "...)
			}
			out = append(append(append(out, Repr(key)...), ": "...), Repr(v)...)
		}
		return frozen(out)
	}) + "}"
}

func init() {
	t := DictType
	defineContainer(t)
	t.DefRaw("__iter__()", func(a []V) V { return viewOf(a[0], dictKeys).forwards() })
	t.Generic()
	t.Set("__hash__", None)
	t.New("(*args, **kw)", func([]V) V { return NewDict() })
	t.direct = newBuiltin("dict(source=, /)", func(a []V) V {
		d := NewDict()
		if a[0] != nil {
			d.Update(a[0])
		}
		return d
	})
	t.direct.parse()
	update := func(a []V) V {
		for _, source := range a[1:] {
			if source != nil {
				a[0].(*Dict).Update(source)
			}
		}
		return None
	}
	t.Def("__init__(source=, /, **kw)", update)
	t.Def("update(source=, /, **kw)", update)
	t.Def("__repr__()", func(a []V) V { return NewStr(a[0].(*Dict).repr()) })
	t.DefRaw("__getitem__(key, /)", func(a []V) V { return orMissing(Unwrap(a[0]).(*Dict).Get(a[1]), a[0], a[1]) })
	t.Def("__setitem__(key, value, /)", func(a []V) V { a[0].(*Dict).Set(a[1], a[2]); return nil })
	t.Def("__delitem__(key, /)", func(a []V) V {
		if a[0].(*Dict).Delete(a[1]) == nil {
			panic(NewError(KeyError, a[1]))
		}
		return None
	})
	t.Def("get(key, default=, /)", func(a []V) V {
		if v := a[0].(*Dict).Get(a[1]); v != nil {
			return v
		}
		return a[2]
	})
	t.Def("setdefault(key, default=, /)", func(a []V) V { return a[0].(*Dict).setDefault(a[1], orNone(a[2])) })
	t.Def("pop(key, default=, /)", func(a []V) V {
		if v := a[0].(*Dict).Delete(a[1]); v != nil {
			return v
		} else if a[2] == nil {
			panic(NewError(KeyError, a[1]))
		}
		return a[2]
	})
	t.Def("popitem()", func(a []V) V {
		d := a[0].(*Dict)
		if d.used == 0 {
			panic(Errorf(KeyError, "popitem(): dictionary is empty"))
		}
		e := d.removeAt(len(d.entries) - 1)
		return NewTuple(e.key, e.value)
	})
	t.Def("clear()", func(a []V) V { a[0].(*Dict).Clear(); return nil })
	t.Def("copy()", func(a []V) V { return a[0].(*Dict).copy() })
	t.ClassMethod("fromkeys(iterable, value=, /)", func(a []V) V {
		d := Call(a[0])
		for key := range Each(a[1]) {
			SetItem(d, key, orNone(a[2]))
		}
		return d
	})
	merged := func(first, second V) V {
		if !IsInstance(first, t) || !IsInstance(second, t) {
			return NotImplemented
		}
		d := Unwrap(first).(*Dict).copy()
		d.Update(second)
		return d
	}
	t.Def("__or__(other, /)", func(a []V) V { return merged(a[0], a[1]) })
	t.Def("__ror__(other, /)", func(a []V) V { return merged(a[1], a[0]) })
	t.DefRaw("__ior__(other, /)", func(a []V) V { Unwrap(a[0]).(*Dict).Update(a[1]); return a[0] })
}
