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
	if reverse {
		slices.Reverse(entries)
	}
	mergeSort(entries, make([]keyed, len(entries)/2))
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

func mergeSort(entries, spare []keyed) {
	if len(entries) <= 6 {
		for i := 1; i < len(entries); i++ {
			for j := i; j > 0 && Less(entries[j].key, entries[j-1].key); j-- {
				entries[j], entries[j-1] = entries[j-1], entries[j]
			}
		}
		return
	}
	middle := len(entries) / 2
	mergeSort(entries[:middle], spare)
	mergeSort(entries[middle:], spare)
	if !Less(entries[middle].key, entries[middle-1].key) {
		return
	}
	left, right := spare[:copy(spare, entries[:middle])], entries[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && Less(right[0].key, left[0].key) {
			entries[i], right = right[0], right[1:]
		} else {
			entries[i], left = left[0], left[1:]
		}
	}
}
