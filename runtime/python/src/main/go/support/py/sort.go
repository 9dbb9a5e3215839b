package py

import "slices"

type keyed struct{ key, value V }

// Sort is stable, and compares with < alone. key may be nil or None.
func (l *List) Sort(key V, reverse bool) {
	items := l.Items
	if !Given(key) && sortInts(items) {
		if reverse {
			slices.Reverse(items)
		}
		return
	}
	l.Items = nil // A comparison that looks at the list finds it empty.
	defer func() { l.Items = items }()
	entries := make([]keyed, len(items))
	for i, item := range items {
		if entries[i] = (keyed{item, item}); Given(key) {
			entries[i].key = Call(key, item)
		}
	}
	if rankKeys(entries); reverse {
		slices.Reverse(entries)
	}
	(&sorter{entries: entries, patience: gallopAfter}).sort()
	if reverse {
		slices.Reverse(entries)
	}
	for i := range items {
		items[i] = entries[i].value
	}
	if l.Items != nil {
		panic(Errorf(ValueError, "list modified during sort"))
	}
}

// sortInts sorts items if all are small ints, whose equals cannot be told apart.
func sortInts(items []V) bool {
	if slices.ContainsFunc(items, func(v V) bool { _, ok := v.(Int); return !ok }) {
		return false
	}
	numbers := make([]int, len(items))
	for i, item := range items {
		numbers[i] = item.(Int).Value()
	}
	slices.Sort(numbers)
	for i, n := range numbers {
		items[i] = I(n)
	}
	return true
}

// A sorter is Timsort with Powersort's order of merging. It makes the comparisons that CPython makes, in the same order,
// since with a NaN or a partial order the result depends on them.
type sorter struct {
	entries, spare []keyed
	runs           []run
	// patience is how often in a row one run must supply the next entry before the merge gallops.
	patience int
}

type run struct{ start, end, power int }

const gallopAfter = 7

func (s *sorter) sort() {
	n := len(s.entries)
	shortest, inexact := n, 0
	for ; shortest >= 64; shortest >>= 1 {
		inexact |= shortest & 1
	}
	for start := 0; start < n; {
		end := start + leadingRun(s.entries[start:])
		if wanted := min(start+shortest+inexact, n); end < wanted {
			insertRest(s.entries[start:wanted], end-start)
			end = wanted
		}
		if last := len(s.runs) - 1; last >= 0 {
			power := boundaryPower(s.runs[last].start+start, start+end, n)
			for len(s.runs) > 1 && s.runs[len(s.runs)-2].power > power {
				s.merge(len(s.runs) - 2)
			}
			s.runs[len(s.runs)-1].power = power
		}
		s.runs, start = append(s.runs, run{start: start, end: end}), end
	}
	for len(s.runs) > 1 {
		i := len(s.runs) - 2
		if i > 0 && s.runs[i-1].end-s.runs[i-1].start < s.runs[i+1].end-s.runs[i+1].start {
			i--
		}
		s.merge(i)
	}
}

// leadingRun gives the length of the run at the start, which it reverses if it descends.
func leadingRun(entries []keyed) int {
	if len(entries) < 2 {
		return len(entries)
	}
	descends, n := Less(entries[1].key, entries[0].key), 2
	for n < len(entries) && Less(entries[n].key, entries[n-1].key) == descends {
		n++
	}
	if descends {
		slices.Reverse(entries[:n])
	}
	return n
}

func insertRest(entries []keyed, sorted int) {
	for ; sorted < len(entries); sorted++ {
		next, low, high := entries[sorted], 0, sorted
		for low < high {
			if middle := (low + high) / 2; Less(next.key, entries[middle].key) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(entries[low+1:sorted+1], entries[low:sorted])
		entries[low] = next
	}
}

// boundaryPower is the first binary digit in which two runs' doubled midpoints differ, as fractions of n.
func boundaryPower(a, b, n int) (power int) {
	for power = 1; a >= n || b < n; power++ {
		if a >= n {
			a, b = a-n, b-n
		}
		a, b = 2*a, 2*b
	}
	return power
}

// gallop gives the place of a key among sorted entries, before or after its equals. It starts at the hint.
func gallop(key V, entries []keyed, hint int, afterEquals bool) int {
	precedes := func(i int) bool {
		if afterEquals {
			return !Less(key, entries[i].key)
		}
		return Less(entries[i].key, key)
	}
	near, far := 0, 1
	var low, high int
	if precedes(hint) {
		for far < len(entries)-hint && precedes(hint+far) {
			near, far = far, 2*far+1
		}
		low, high = hint+near+1, min(hint+far, len(entries))
	} else {
		for far <= hint && !precedes(hint-far) {
			near, far = far, 2*far+1
		}
		low, high = max(hint-far+1, 0), hint-near
	}
	for low < high {
		if middle := (low + high) / 2; precedes(middle) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return high
}

// merge joins a run with the next, leaving alone the entries at either end that are in place.
func (s *sorter) merge(i int) {
	start, middle, end := s.runs[i].start, s.runs[i].end, s.runs[i+1].end
	s.runs[i].end = end
	s.runs = slices.Delete(s.runs, i+1, i+2)
	if start += gallop(s.entries[middle].key, s.entries[start:middle], 0, true); start == middle {
		return
	}
	if end = middle + gallop(s.entries[middle-1].key, s.entries[middle:end], end-middle-1, false); end == middle {
		return
	}
	if middle-start <= end-middle {
		s.mergeUpwards(s.entries[start:end], middle-start)
	} else {
		s.mergeDownwards(s.entries[start:end], middle-start)
	}
}

// mergeUpwards knows that the second run has the first entry, and the first run the last.
func (s *sorter) mergeUpwards(out []keyed, split int) {
	s.spare = append(s.spare[:0], out[:split]...)
	a, b := s.spare, out[split:]
	take := func(from *[]keyed, n int) (ended bool) {
		out, *from = out[copy(out, (*from)[:n]):], (*from)[n:]
		return len(a) <= 1 || len(b) == 0
	}
	for ended := take(&b, 1); !ended; {
		for fromA, fromB := 0, 0; !ended && max(fromA, fromB) < s.patience; {
			if Less(b[0].key, a[0].key) {
				out[0], b, fromA, fromB = b[0], b[1:], 0, fromB+1
			} else {
				out[0], a, fromA, fromB = a[0], a[1:], fromA+1, 0
			}
			out, ended = out[1:], len(a) <= 1 || len(b) == 0
		}
		ended = ended || s.galloping(func() (fromA, fromB int, ended bool) {
			if fromA = gallop(b[0].key, a, 0, true); take(&a, fromA) || take(&b, 1) {
				return 0, 0, true
			}
			fromB = gallop(a[0].key, b, 0, false)
			return fromA, fromB, take(&b, fromB) || take(&a, 1)
		})
	}
	take(&b, len(b))
	take(&a, len(a))
}

func (s *sorter) mergeDownwards(out []keyed, split int) {
	s.spare = append(s.spare[:0], out[split:]...)
	a, b := out[:split], s.spare
	take := func(from *[]keyed, n int) (ended bool) {
		kept := len(*from) - n
		copy(out[len(out)-n:], (*from)[kept:])
		out, *from = out[:len(out)-n], (*from)[:kept]
		return len(b) <= 1 || len(a) == 0
	}
	for ended := take(&a, 1); !ended; {
		for fromA, fromB := 0, 0; !ended && max(fromA, fromB) < s.patience; {
			if lastA, lastB := len(a)-1, len(b)-1; Less(b[lastB].key, a[lastA].key) {
				out[len(out)-1], a, fromA, fromB = a[lastA], a[:lastA], fromA+1, 0
			} else {
				out[len(out)-1], b, fromA, fromB = b[lastB], b[:lastB], 0, fromB+1
			}
			out, ended = out[:len(out)-1], len(b) <= 1 || len(a) == 0
		}
		ended = ended || s.galloping(func() (fromA, fromB int, ended bool) {
			if fromA = len(a) - gallop(b[len(b)-1].key, a, len(a)-1, true); take(&a, fromA) || take(&b, 1) {
				return 0, 0, true
			}
			fromB = len(b) - gallop(a[len(a)-1].key, b, len(b)-1, false)
			return fromA, fromB, take(&b, fromB) || take(&a, 1)
		})
	}
	take(&a, len(a))
	take(&b, len(b))
}

// galloping repeats a round while that pays, and tells whether the merge has ended.
func (s *sorter) galloping(round func() (fromA, fromB int, ended bool)) bool {
	for s.patience++; ; {
		s.patience = max(s.patience-1, 1)
		if fromA, fromB, ended := round(); ended {
			return true
		} else if max(fromA, fromB) < gallopAfter {
			s.patience++
			return false
		}
	}
}
