package py

import "slices"

// A Ward is an object whose end the program could notice. Only a collection shows that one has been dropped, but a trail
// of references from a variable shows that it has not. Each ward remembers such a trail, and following it again takes
// nanoseconds. So the collector runs only when a trail is broken and a search finds no other.
type Ward struct {
	address uintptr // 0 once it is dismissed
	concern Concern
	place   int // in wards[concern]
	origin  V
	trail   []int32
	// A hidden one has outlived a collection without a trail: Go code holds it, or the library, or a cycle. depth is
	// that of the stack at the time.
	isHidden, isSought bool
	depth              int
}

// Concern says how the end of a ward could show.
type Concern uint8

const (
	Loud  Concern = iota // it runs code that may do anything
	quiet                // it closes or removes files
	Asked                // a weak reference to it dies
)

var (
	wards   [Asked + 1][]*Ward
	wardsAt = map[uintptr][]*Ward{}
	// steps measures the work of following trails, of searching and of collecting. One takes about 5 ns.
	steps int
	// passed is the result of the call that is ending, or the arguments of print.
	passed V
)

func NewWard(v V, c Concern) *Ward {
	w := &Ward{address: address(v), concern: c, place: len(wards[c])}
	wards[c], wardsAt[w.address] = append(wards[c], w), append(wardsAt[w.address], w)
	alert([...]int{Loud: forAWhile, quiet: briefly, Asked: 0}[c])
	return w
}

// Dismiss may be called on nil, and more than once.
func (w *Ward) Dismiss() {
	if w == nil || w.address == 0 {
		return
	}
	group := wards[w.concern]
	last := group[len(group)-1]
	group[w.place], last.place = last, w.place
	wards[w.concern] = group[:len(group)-1]
	if wardsAt[w.address] = slices.DeleteFunc(wardsAt[w.address], func(other *Ward) bool { return other == w }); len(wardsAt[w.address]) == 0 {
		delete(wardsAt, w.address)
	}
	w.address, w.origin = 0, nil
}

func (w *Ward) isDismissed() bool { return w.address == 0 }

// isHeld follows the trail, and forgets one that is broken.
func (w *Ward) isHeld() bool {
	v := w.origin
	for _, i := range w.trail {
		v, _ = part(v, int(i))
	}
	if steps += 1 + len(w.trail); v != nil && address(v) == w.address {
		return true
	}
	w.origin, w.trail = nil, nil
	return false
}

// A Holder is a container of a native module through which trails may lead.
type Holder interface{ Held() []V }

// inFlight holds what no variable may: what is being passed, and the exception that is being handled.
var inFlight V = &singleton{NoneType, "in flight"}

// part gives the reference of a holder that has a number, which may be nil, and whether there is one. It may leave out
// any reference, but each that it gives must keep its object from the collector.
func part(holder V, i int) (V, bool) {
	switch h := holder.(type) {
	case *Frame:
		running := h.gen
		if running != nil && !running.running {
			running = nil
		}
		return among(i, h.variables[:h.bound], orNil(running), orNil(h.claims))
	case *Object:
		return among(i, h.slots, h.native)
	case *List:
		return among(i, h.Items)
	case *Tuple:
		return among(i, h.Items)
	case *Dict:
		if i/2 < len(h.entries) {
			return among(i%2, nil, h.entries[i/2].value, h.entries[i/2].key)
		}
	case *Set:
		if i < len(h.table) {
			return h.table[i].key, true
		}
	case *Cell:
		return among(i, nil, h.Value)
	case *Method:
		return among(i, nil, h.Self, h.Fn)
	case *Function:
		if i < len(h.cells) {
			return h.cells[i], true
		} else if !h.code.Unit.isLibrary() {
			return among(i-len(h.cells), h.defaults, &h.dict, orNil(h.globals))
		}
	case *plainGenerator:
		return part(&h.generator, i)
	case *generator:
		return among(i, h.variables, h.delegate, orNil(h.claims), orNil(h.nextClaim))
	case *Exception:
		return among(i, h.Args, &h.Object, orNil(h.traceback), orNil(h.context))
	case *traceback:
		return among(i, h.variables, orNil(h.next))
	case *Type:
		return among(i, nil, h.dict)
	case *Module:
		return among(i, nil, h.Dict)
	case *singleton:
		if holder == inFlight {
			return among(i, nil, passed, orNil(top.handling))
		}
	case Holder:
		return among(i, h.Held())
	}
	return nil, false
}

// among numbers some single references, and then many more.
func among(i int, many []V, single ...V) (V, bool) {
	if i < len(single) {
		return single[i], true
	} else if i -= len(single); i < len(many) {
		return many[i], true
	}
	return nil, false
}

func orNil[P interface {
	comparable
	V
}](pointer P) V {
	var none P
	if pointer == none {
		return nil
	}
	return pointer
}

// leadsOn tells whether a search should look at a value. It keeps out of the library.
func leadsOn(v V) bool {
	switch x := v.(type) {
	case nil, Int, Float, Bool, *Str, *Bytes, *Builtin:
		return false
	case *Type:
		return x.heap && libraryUnits[x.moduleName()] == nil
	case *Module:
		return !x.isLibrary()
	}
	return v != None
}

const (
	longestTrail  = 64
	stepsPerVisit = 12
)

// A visit is a value that a search has come to, by a part of an earlier one or as an origin.
type visit struct {
	v                  V
	from, part, length int32
}

// search goes breadth first from the variables of all threads, until it has a trail for each ward or has taken so many
// steps. Then it goes on for as long again, since whoever asks for one of many wards will ask for their neighbours.
func search(sought []*Ward, mostSteps int) {
	queue, seen := []visit{{v: inFlight}}, map[uintptr]struct{}{}
	for _, f := range allStacks() {
		for ; f != nil; f = f.back {
			if steps++; f.fn != nil && (f.bound > 0 || !f.fn.code.Unit.isLibrary()) {
				queue = append(queue, visit{v: f}, visit{v: f.fn})
			}
		}
	}
	for _, w := range sought {
		w.isSought = true
	}
	missing, start := len(sought), steps
	for at := 0; at < len(queue) && queue[at].length < longestTrail && steps-start < mostSteps; at++ {
		for i := 0; steps-start < mostSteps; i++ {
			v, exists := part(queue[at].v, i)
			if steps++; !exists {
				break
			} else if _, isSeen := seen[address(v)]; isSeen || !leadsOn(v) {
				continue
			}
			steps += stepsPerVisit
			seen[address(v)] = struct{}{}
			queue = append(queue, visit{v, int32(at), int32(i), queue[at].length + 1})
			for _, w := range wardsAt[address(v)] {
				if w.isSought || !w.isHeld() {
					w.learn(queue)
				}
				if w.isSought {
					if w.isSought, missing = false, missing-1; missing == 0 {
						mostSteps = min(2*(steps-start), stepsPerVisit*(len(wardsAt)-1)+steps-start)
					}
				}
			}
		}
	}
	for _, w := range sought {
		w.isSought = false
	}
}

// learn takes the trail of the last visit.
func (w *Ward) learn(queue []visit) {
	at := queue[len(queue)-1]
	w.trail, w.isHidden = make([]int32, at.length), false
	for ; at.length > 0; at = queue[at.from] {
		w.trail[at.length-1] = at.part
	}
	w.origin = at.v
	if f, ok := at.v.(*Frame); ok {
		f.isOrigin = true
	}
}
