package regex

import "slices"

type opcode uint8

const (
	opChar     opcode = iota
	opClass           // one character of class
	opRun             // min to max characters of class, longest first
	opLazyRun         // the same, shortest first
	opFork            // go on, and later try target
	opJump            // go to target
	opOpen            // note where a group may begin
	opClose           // record the group
	opAnchor          // test the position
	opRefer           // match a group's text again
	opLook            // try the instructions up to opAccept, and go to target
	opAtomic          // the same, keeping what they consumed
	opIf              // go to target unless a group has matched
	opLoopInit        // reset a loop's two registers: its count, and where its last round began
	opLoop            // another round, or go to target
	opRound           // begin an optional round
	opAccept          // the end of opLook's or opAtomic's body
	opMatch
)

type instruction struct {
	op       opcode
	lazy     bool
	negated  bool
	char     rune
	class    *class
	target   int
	register int
	min, max int
	flags    int
}

// Program is a compiled pattern.
type Program struct {
	// Names has an entry for each group after group 0, empty if the group has no name.
	Names []string
	// Flags includes those that the pattern itself sets.
	Flags int

	code      []instruction
	registers int
	first     *class // what a match must begin with, or nil
}

// Compile parses a pattern. In one for bytes, each element is a byte.
func Compile(pattern []rune, flags int, forBytes bool) (program *Program, fault *Error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ours bool
			if fault, ours = thrown.(*Error); !ours {
				panic(thrown)
			}
			program = nil
		}
	}()
	p := &parser{text: pattern, flags: flags, bytes: forBytes}
	if forBytes {
		p.flags |= ASCII
	}
	tree := p.alternatives()
	if p.at < len(pattern) {
		p.fail(p.at, "unbalanced parenthesis")
	}
	program = &Program{Names: p.names, Flags: p.flags}
	if forBytes {
		program.Flags &^= ASCII &^ flags
	} else if p.flags&ASCII == 0 {
		program.Flags |= Unicode
	}
	program.registers = program.lastGroupRegister() + 1
	program.emit(tree)
	program.add(instruction{op: opMatch})
	var starts []func(rune) bool
	if tree.starts(&starts) {
		program.first = newClass(func(r rune) bool {
			return slices.ContainsFunc(starts, func(test func(rune) bool) bool { return test(r) })
		})
	}
	return program, nil
}

// The registers begin with each group's start and end. Then comes the group that closed last.
func (p *Program) lastGroupRegister() int { return 2 * (len(p.Names) + 1) }

func (p *Program) add(in instruction) int {
	p.code = append(p.code, in)
	return len(p.code) - 1
}

func (p *Program) land(from int) { p.code[from].target = len(p.code) }

func (p *Program) reserve(count int) int {
	p.registers += count
	return p.registers - count
}

func (p *Program) emit(n *node) {
	switch n.kind {
	case literal:
		p.add(instruction{op: opChar, char: n.char})
	case oneOf:
		p.add(instruction{op: opClass, class: newClass(n.test)})
	case sequence:
		for _, child := range n.children {
			p.emit(child)
		}
	case choice:
		var exits []int
		for _, child := range n.children[:len(n.children)-1] {
			fork := p.add(instruction{op: opFork})
			p.emit(child)
			exits = append(exits, p.add(instruction{op: opJump}))
			p.land(fork)
		}
		p.emit(n.children[len(n.children)-1])
		for _, exit := range exits {
			p.land(exit)
		}
	case group:
		pending := p.reserve(1)
		p.add(instruction{op: opOpen, register: pending})
		p.emit(n.children[0])
		p.add(instruction{op: opClose, register: pending, target: n.number})
	case repeat:
		p.emitRepeat(n)
	case anchor:
		p.add(instruction{op: opAnchor, char: n.char, flags: n.flags})
	case reference:
		p.add(instruction{op: opRefer, register: 2 * n.number, flags: n.flags})
	case look, atomic:
		in := instruction{op: opLook, negated: n.negated}
		if n.kind == atomic {
			in.op = opAtomic
		} else if n.behind {
			if in.min, in.max = n.children[0].width(); in.min != in.max {
				panic(&Error{"look-behind requires fixed-width pattern", -1})
			}
		}
		start := p.add(in)
		p.emit(n.children[0])
		p.add(instruction{op: opAccept})
		p.land(start)
	case conditional:
		if n.number > len(p.Names) {
			new(parser).fail(n.min, "invalid group reference %d", n.number)
		}
		test := p.add(instruction{op: opIf, register: 2 * n.number})
		p.emit(n.children[0])
		exit := p.add(instruction{op: opJump})
		p.land(test)
		p.emit(n.children[1])
		p.land(exit)
	}
}

func (p *Program) emitRepeat(n *node) {
	body := n.children[0]
	if test := body.single(); test != nil {
		in := instruction{op: opRun, class: newClass(test), min: n.min, max: n.max}
		if n.lazy {
			in.op = opLazyRun
		}
		p.add(in)
		return
	}
	state := p.reserve(2)
	p.add(instruction{op: opLoopInit, register: state})
	loop := p.add(instruction{op: opLoop, register: state, min: n.min, max: n.max, lazy: n.lazy})
	p.add(instruction{op: opRound, register: state})
	p.emit(body)
	p.add(instruction{op: opJump, target: loop})
	p.land(loop)
}

// single is the test of a node that matches exactly one character, or nil.
func (n *node) single() func(rune) bool {
	switch {
	case n.kind == literal:
		return func(r rune) bool { return r == n.char }
	case n.kind == sequence && len(n.children) == 1:
		return n.children[0].single()
	}
	return n.test
}

// starts collects tests of which a match's first character passes one. It reports whether there must be such a character.
func (n *node) starts(tests *[]func(rune) bool) bool {
	switch n.kind {
	case literal, oneOf:
		*tests = append(*tests, n.single())
		return true
	case sequence, group, atomic:
		return slices.ContainsFunc(n.children, func(child *node) bool { return child.starts(tests) })
	case choice, conditional:
		all := true
		for _, child := range n.children {
			all = child.starts(tests) && all
		}
		return all
	case repeat:
		return n.children[0].starts(tests) && n.min > 0
	case reference:
		*tests = append(*tests, func(rune) bool { return true })
	}
	return false
}

func (n *node) width() (least, most int) {
	switch n.kind {
	case literal, oneOf:
		return 1, 1
	case reference:
		return n.min, n.max
	case sequence, group, atomic:
		for _, child := range n.children {
			low, high := child.width()
			least, most = least+low, most+high
		}
	case choice, conditional:
		least = unbounded
		for _, child := range n.children {
			low, high := child.width()
			least, most = min(least, low), max(most, high)
		}
	case repeat:
		low, high := n.children[0].width()
		least, most = low*n.min, high*n.max
	}
	return min(least, unbounded), min(most, unbounded)
}
