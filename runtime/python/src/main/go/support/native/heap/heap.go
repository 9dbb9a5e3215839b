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

// rise moves the item at i towards root while it is less than its parent.
func rise(items []py.V, root, i int) {
	for i > root {
		parent := (i - 1) / 2
		if !py.Less(items[i], items[parent]) {
			return
		}
		items[i], items[parent] = items[parent], items[i]
		i = parent
	}
}

// sink takes the item at root down to a leaf and lets it rise, which needs fewer comparisons than stopping early.
func sink(items []py.V, root int) {
	i := root
	for child := 2*i + 1; child < len(items); child = 2*i + 1 {
		if child+1 < len(items) && !py.Less(items[child], items[child+1]) {
			child++
		}
		items[i], items[child] = items[child], items[i]
		i = child
	}
	rise(items, root, i)
}

func replace(items []py.V, item py.V) py.V {
	if len(items) == 0 {
		panic(py.Errorf(py.IndexError, "index out of range"))
	}
	least := items[0]
	items[0] = item
	sink(items, 0)
	return least
}

func init() {
	py.Register("_heapq", func(m *py.Module) {
		m.Def("heappush(heap, item, /)", func(a []py.V) py.V {
			list := listOf(a[0])
			list.Items = append(list.Items, a[1])
			rise(list.Items, 0, len(list.Items)-1)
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
			return replace(list.Items, last)
		})
		m.Def("heapreplace(heap, item, /)", func(a []py.V) py.V { return replace(listOf(a[0]).Items, a[1]) })
		m.Def("heappushpop(heap, item, /)", func(a []py.V) py.V {
			if items := listOf(a[0]).Items; len(items) > 0 && py.Less(items[0], a[1]) {
				return replace(items, a[1])
			}
			return a[1]
		})
		m.Def("heapify(heap, /)", func(a []py.V) py.V {
			items := listOf(a[0]).Items
			for i := len(items)/2 - 1; i >= 0; i-- {
				sink(items, i)
			}
			return nil
		})
	})
}
