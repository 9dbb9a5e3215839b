package py

// Set is a set or a frozenset. Programs print sets of numbers and expect CPython's order, so the table probes and
// grows as CPython's does: up to ten neighbours, then a jump that takes in more bits of the hash.
type Set struct {
	class        *Type
	table        []setEntry
	used, filled int // filled counts the deleted places too
	finger       int // where pop goes on
}

// A setEntry whose key is nil was deleted if its hash is -1, which no value has, and was never used otherwise.
type setEntry struct {
	key  V
	hash int
}

const (
	smallestSetTable = 8
	setNeighbours    = 9
)

var (
	SetType         = NewType("set")
	FrozenSetType   = NewType("frozenset")
	setIteratorType = NewIteratorType("set_iterator")
)

func (s *Set) Type() *Type { return s.class }
func (s *Set) Len() int    { return s.used }

func NewSet() *Set { return emptySet(SetType) }

func emptySet(class *Type) *Set { return &Set{class: class, table: make([]setEntry, smallestSetTable)} }

// probe gives the place of a key, or else the place where it belongs.
func (s *Set) probe(key V, hash int) *setEntry {
	table := s.table
	mask := uint(len(table) - 1)
	var deleted *setEntry
	for at, rest := uint(hash)&mask, uint(hash); ; at = (at*5 + 1 + rest) & mask {
		last := at
		if at+setNeighbours <= mask {
			last += setNeighbours
		}
		for i := at; i <= last; i++ {
			switch m := &table[i]; {
			case m.key != nil:
				if m.hash == hash && key != nil && (identical(m.key, key) || sameKey(m.key, key)) {
					return m
				}
			case m.hash == -1:
				deleted = m
			case deleted != nil:
				return deleted
			default:
				return m
			}
		}
		rest >>= 5
	}
}

func (s *Set) Add(key V) { s.insert(setEntry{key, Hash(key)}) }

func (s *Set) insert(m setEntry) {
	place := s.probe(m.key, m.hash)
	if place.key != nil {
		return
	}
	isFresh := place.hash != -1
	*place = m
	s.used++
	if s.filled += boolToInt(isFresh); isFresh && s.filled*5 >= (len(s.table)-1)*3 {
		s.resize(s.roomy())
	}
}

func (s *Set) roomy() int {
	if s.used > 50000 {
		return s.used * 2
	}
	return s.used * 4
}

func (s *Set) resize(above int) {
	size, old := smallestSetTable, s.table
	for size <= above {
		size *= 2
	}
	s.table, s.filled = make([]setEntry, size), s.used
	for _, m := range old {
		if m.key != nil {
			*s.probe(nil, m.hash) = m
		}
	}
}

// locate lets a set stand for the equal frozenset.
func (s *Set) locate(key V) *setEntry {
	if inner, ok := key.(*Set); ok {
		key = inner.copy(FrozenSetType)
	}
	return s.probe(key, Hash(key))
}

func (s *Set) Has(key V) bool        { return s.locate(key).key != nil }
func (s *Set) holds(m setEntry) bool { return s.probe(m.key, m.hash).key != nil }
func (s *Set) discard(key V) bool    { return s.vacate(s.locate(key)) }

func (s *Set) vacate(place *setEntry) bool {
	if place.key == nil {
		return false
	}
	*place = setEntry{hash: -1}
	s.used--
	return true
}

func (s *Set) reserve(more int) {
	if (s.filled+more)*5 >= (len(s.table)-1)*3 {
		s.resize((s.used + more) * 2)
	}
}

// eachMember visits the items of any iterable with their hashes.
func eachMember(iterable V, visit func(setEntry)) {
	if other, ok := Unwrap(iterable).(*Set); ok {
		for _, m := range other.table {
			if m.key != nil {
				visit(m)
			}
		}
		return
	}
	for key := range Each(iterable) {
		visit(setEntry{key, Hash(key)})
	}
}

func (s *Set) update(iterable V) {
	if other, ok := Unwrap(iterable).(*Set); ok && other != s && other.used > 0 {
		if s.reserve(other.used); s.filled == 0 && len(s.table) == len(other.table) && other.filled == other.used {
			copy(s.table, other.table)
			s.used, s.filled = other.used, other.used
			return
		}
	} else if d, ok := iterable.(*Dict); ok {
		s.reserve(d.used)
	}
	eachMember(iterable, s.insert)
}

func (s *Set) copy(class *Type) *Set {
	copied := emptySet(class)
	copied.update(s)
	return copied
}

func (s *Set) union(iterable V) *Set {
	result := s.copy(s.class)
	result.update(iterable)
	return result
}

func (s *Set) intersection(iterable V) *Set {
	result, within := emptySet(s.class), s
	if other, ok := Unwrap(iterable).(*Set); ok && other.used > s.used {
		within, iterable = other, s
	}
	eachMember(iterable, func(m setEntry) {
		if within.holds(m) {
			result.insert(m)
		}
	})
	return result
}

func (s *Set) subtract(iterable V) {
	eachMember(iterable, func(m setEntry) { s.vacate(s.probe(m.key, m.hash)) })
	if s.filled-s.used > (len(s.table)-1)/4 {
		s.resize(s.roomy())
	}
}

func (s *Set) difference(iterable V) *Set {
	other, ok := Unwrap(iterable).(*Set)
	if !ok || s.used/4 > other.used {
		result := s.copy(s.class)
		result.subtract(iterable)
		return result
	}
	result := emptySet(s.class)
	eachMember(s, func(m setEntry) {
		if !other.holds(m) {
			result.insert(m)
		}
	})
	return result
}

func asSet(iterable V) *Set {
	s, ok := Unwrap(iterable).(*Set)
	if !ok {
		s = NewSet()
		s.update(iterable)
	}
	return s
}

func (s *Set) toggle(iterable V) {
	eachMember(asSet(iterable), func(m setEntry) {
		if !s.vacate(s.probe(m.key, m.hash)) {
			s.insert(m)
		}
	})
}

func (s *Set) symmetricDifference(iterable V) *Set {
	result := emptySet(s.class)
	result.update(iterable)
	result.toggle(s)
	return result
}

func (s *Set) compare(op Comparison, other *Set) bool { return compareSets(op, s, other) }

func compareSets(op Comparison, a, b V) bool {
	switch op {
	case Ne:
		return !compareSets(Eq, a, b)
	case Gt, Ge:
		return compareSets(op.mirrored(), b, a)
	}
	return Truth(Compare(op, I(Len(a)), I(Len(b)))) && containsAll(b, a)
}

func (s *Set) hash() int {
	var sum uint
	eachMember(s, func(m setEntry) { sum ^= (uint(m.hash) ^ 89869747 ^ uint(m.hash)<<16) * 3644798167 })
	sum ^= uint(s.used+1) * 1927868237
	sum ^= sum>>11 ^ sum>>25
	return int(sum*69069 + 907133923)
}

type setIterator struct {
	set               *Set
	next, size, given int
}

func (s *Set) iterator() Iterator { return &setIterator{set: s, size: s.used} }

func (*setIterator) Type() *Type { return setIteratorType }

func (it *setIterator) Left() V {
	return I((it.size - it.given) * boolToInt(it.next >= 0 && it.set.used == it.size))
}

func (it *setIterator) Next() V {
	s := it.set
	if it.next >= 0 && s.used != it.size {
		panic(Errorf(RuntimeError, "Set changed size during iteration"))
	}
	for i := it.next; uint(i) < uint(len(s.table)); i++ {
		if key := s.table[i].key; key != nil {
			it.next, it.given = i+1, it.given+1
			return key
		}
	}
	it.next = -1
	return nil
}

func (s *Set) pop() V {
	if s.used == 0 {
		panic(Errorf(KeyError, "pop from an empty set"))
	}
	for ; ; s.finger++ {
		if s.finger &= len(s.table) - 1; s.table[s.finger].key != nil {
			key := s.table[s.finger].key
			s.vacate(&s.table[s.finger])
			s.finger++
			return key
		}
	}
}
