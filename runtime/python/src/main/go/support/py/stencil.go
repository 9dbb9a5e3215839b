package py

// A Stencil makes and reads the instances of a class that is written in Python, all of which have the same attributes.
type Stencil struct {
	shape *shape
	names []Attr
}

// NewStencil takes the names in the order in which the class usually sets them.
func NewStencil(class *Type, names ...string) *Stencil {
	sample, attributes := newObject(class), make([]Attr, len(names))
	for i, name := range names {
		attributes[i].Name = name
		SetAttr(sample, name, None)
	}
	return &Stencil{sample.shape, attributes}
}

// Values gives the attributes of an instance, only to be read.
func (s *Stencil) Values(v V) []V {
	if o, ok := v.(*Object); ok && o.shape == s.shape {
		return o.slots
	}
	return s.collect(v)
}

func (s *Stencil) collect(v V) []V {
	values := make([]V, len(s.names))
	for i := range s.names {
		values[i] = s.names[i].Get(v)
	}
	return values
}

// Make takes up to ten values.
func (s *Stencil) Make(values ...V) V {
	if len(values) <= 4 {
		block := &struct {
			Object
			room [4]V
		}{}
		block.shape, block.slots = s.shape, block.room[:copy(block.room[:], values)]
		return &block.Object
	}
	block := &struct {
		Object
		room [10]V
	}{}
	block.shape, block.slots = s.shape, block.room[:copy(block.room[:], values)]
	return &block.Object
}

// A Ranker gives an int for each instance, in the order of the class's __lt__, or false if it cannot.
type Ranker = func(instances []V) ([]int, bool)

type ranking struct {
	less V
	rank Ranker
}

var rankings = map[*Type]ranking{}

// RankBy spares a sort the calls of __lt__, for as long as the class keeps its present one.
func RankBy(class *Type, rank Ranker) {
	rankings[class] = ranking{class.Lookup(Intern("__lt__")), rank}
}

// rankKeys replaces the keys with ints, if they are of one class that has a Ranker.
func rankKeys(entries []keyed) {
	if len(entries) < 2 || len(rankings) == 0 {
		return
	}
	class := entries[0].key.Type()
	known, ok := rankings[class]
	if !ok || class.Lookup(Intern("__lt__")) != known.less {
		return
	}
	keys := make([]V, len(entries))
	for i, entry := range entries {
		if keys[i] = entry.key; entry.key.Type() != class {
			return
		}
	}
	if ranks, ok := known.rank(keys); ok {
		for i, rank := range ranks {
			entries[i].key = I(rank)
		}
	}
}
