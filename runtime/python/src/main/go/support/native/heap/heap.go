// Package heap is the module _heapq. It makes the moves that CPython makes, since scripts print their heaps.
package heap

import (
	"slices"

	"joulebox/python/py"
)

func listOf(v py.V) *py.List {
	list, ok := py.Unwrap(v).(*py.List)
	if !ok {
		panic(py.Errorf(py.TypeError, "heap argument must be list, not %s", py.TypeName(v)))
	}
	return list
}

// itemsAfter gives the items again after a comparison, which may have changed the list.
func itemsAfter(list *py.List, size int) []py.V {
	if len(list.Items) != size {
		changedSize()
	}
	return list.Items
}

//go:noinline
func changedSize() { panic(py.Errorf(py.RuntimeError, "list changed size during iteration")) }

// rise moves the item at i towards root while it is less than its parent.
func rise(list *py.List, root, i int) {
	for items := list.Items; i > root; {
		parent := (i - 1) / 2
		isLess := py.Less(items[i], items[parent])
		if items = itemsAfter(list, len(items)); !isLess {
			return
		}
		items[i], items[parent] = items[parent], items[i]
		i = parent
	}
}

// sink takes the item at root down to a leaf and lets it rise, which needs fewer comparisons than stopping early.
func sink(list *py.List, root int) {
	items, i := list.Items, root
	for child := 2*i + 1; child < len(items); child = 2*i + 1 {
		if child+1 < len(items) && !py.Less(items[child], items[child+1]) {
			child++
		}
		items = itemsAfter(list, len(items))
		items[i], items[child] = items[child], items[i]
		i = child
	}
	rise(list, root, i)
}

func replace(list *py.List, item py.V) py.V {
	if len(list.Items) == 0 {
		panic(py.Errorf(py.IndexError, "index out of range"))
	}
	least := list.Items[0]
	list.Items[0] = item
	sink(list, 0)
	return least
}

func init() {
	py.Register("_heapq", func(m *py.Module) {
		m.Def("heappush(heap, item, /)", func(a []py.V) py.V {
			list := listOf(a[0])
			list.Items = append(list.Items, a[1])
			rise(list, 0, len(list.Items)-1)
			return nil
		})
		m.Def("heappop(heap, /)", func(a []py.V) py.V {
			list := listOf(a[0])
			if len(list.Items) == 0 {
				panic(py.Errorf(py.IndexError, "index out of range"))
			}
			last := list.Items[len(list.Items)-1]
			if list.Items = slices.Delete(list.Items, len(list.Items)-1, len(list.Items)); len(list.Items) == 0 {
				return last
			}
			return replace(list, last)
		})
		m.Def("heapreplace(heap, item, /)", func(a []py.V) py.V { return replace(listOf(a[0]), a[1]) })
		m.Def("heappushpop(heap, item, /)", func(a []py.V) py.V {
			if list := listOf(a[0]); len(list.Items) > 0 && py.Less(list.Items[0], a[1]) {
				return replace(list, a[1])
			}
			return a[1]
		})
		m.Def("heapify(heap, /)", func(a []py.V) py.V {
			list := listOf(a[0])
			for i := len(list.Items)/2 - 1; i >= 0; i-- {
				sink(list, i)
			}
			return nil
		})
	})
}
