package regex

import "slices"

// Mode says where a match may begin and end.
type Mode uint8

const (
	Search Mode = iota
	Prefix
	Whole
)

type entryKind uint8

const (
	resume  entryKind = iota // at pc and position
	undo                     // register pc had the value position
	shorten                  // the run at pc gives back a character, down to limit
	extend                   // the lazy run at pc takes a character, up to limit
)

type entry struct {
	kind            entryKind
	pc              int32
	position, limit int
}

// Matcher holds the working memory of matches, and can be used again.
type Matcher[T byte | rune] struct {
	program   *Program
	text      []T
	registers []int
	stack     []entry
	whole     bool
	notAt     int // a match may not end here
}

// Find returns each group's start and end (-1 if it did not match), then the group that closed last; or nil.
// With advance set, an empty match at from does not count.
func (m *Matcher[T]) Find(p *Program, text []T, from int, mode Mode, advance bool) []int {
	m.program, m.text, m.whole, m.notAt = p, text, mode == Whole, -1
	if advance {
		m.notAt = from
	}
	m.registers = slices.Grow(m.registers[:0], p.registers)[:p.registers]
	for i := range m.registers {
		m.registers[i] = -1
	}
	m.stack = m.stack[:0]
	last := len(text)
	if mode != Search {
		last = min(from, last)
	}
	for start := from; start <= last; start++ {
		if p.first != nil && (start == len(text) || !p.first.has(rune(text[start]))) {
			continue
		}
		if end := m.run(0, start); end >= 0 {
			m.registers[0], m.registers[1] = start, end
			return slices.Clone(m.registers[:p.lastGroupRegister()+1])
		}
	}
	return nil
}

func (m *Matcher[T]) set(register, value int) {
	m.stack = append(m.stack, entry{kind: undo, pc: int32(register), position: m.registers[register]})
	m.registers[register] = value
}

func (m *Matcher[T]) push(kind entryKind, pc, position, limit int) {
	m.stack = append(m.stack, entry{kind, int32(pc), position, limit})
}

// run returns where the instructions from pc on end their match, or -1 with the registers as they were.
func (m *Matcher[T]) run(pc, at int) int {
	code, text, base := m.program.code, m.text, len(m.stack)
	for {
		in := &code[pc]
		pc++
		ok := true
		switch in.op {
		case opChar:
			ok = at < len(text) && rune(text[at]) == in.char
			at++
		case opClass:
			ok = at < len(text) && in.class.has(rune(text[at]))
			at++
		case opRun:
			least := at + in.min
			at = m.span(in.class, at, in.max)
			if ok = at >= least; at > least {
				m.push(shorten, pc-1, at, least)
			}
		case opLazyRun:
			least, most := at+in.min, min(at+in.max, len(text))
			at = m.span(in.class, at, in.min)
			if ok = at == least; ok && at < most {
				m.push(extend, pc-1, at, most)
			}
		case opFork:
			m.push(resume, in.target, at, 0)
		case opJump:
			pc = in.target
		case opOpen:
			m.set(in.register, at)
		case opClose:
			m.set(2*in.target, m.registers[in.register])
			m.set(2*in.target+1, at)
			m.set(m.program.lastGroupRegister(), in.target)
		case opAnchor:
			ok = m.anchored(in, at)
		case opRefer:
			at, ok = m.again(in, at)
		case opLook:
			ok = (at >= in.min && m.run(pc, at-in.min) >= 0) != in.negated
			pc = in.target
		case opAtomic:
			at = m.run(pc, at)
			ok, pc = at >= 0, in.target
		case opIf:
			if m.registers[in.register] < 0 {
				pc = in.target
			}
		case opLoopInit:
			m.set(in.register, 0)
			m.set(in.register+1, -1)
		case opLoop:
			switch count := m.registers[in.register]; {
			case count < in.min:
				m.set(in.register, count+1)
				pc++
			case count >= in.max || m.registers[in.register+1] == at:
				pc = in.target
			case in.lazy:
				m.push(resume, pc, at, 0)
				pc = in.target
			default:
				m.push(resume, in.target, at, 0)
			}
		case opRound:
			m.set(in.register, m.registers[in.register]+1)
			m.set(in.register+1, at)
		case opAccept:
			// The body's choices are final, but a later failure must still undo its groups.
			kept := slices.DeleteFunc(m.stack[base:], func(e entry) bool { return e.kind != undo })
			m.stack = m.stack[:base+len(kept)]
			return at
		case opMatch:
			if ok = at != m.notAt && (!m.whole || at == len(text)); ok {
				return at
			}
		}
		if !ok {
			if pc, at = m.backtrack(base); pc < 0 {
				return -1
			}
		}
	}
}

func (m *Matcher[T]) span(c *class, at, most int) int {
	end := min(at+most, len(m.text))
	for at < end && c.has(rune(m.text[at])) {
		at++
	}
	return at
}

// backtrack returns the latest open choice above base, or -1.
func (m *Matcher[T]) backtrack(base int) (pc, at int) {
	for top := len(m.stack) - 1; top >= base; top-- {
		e := &m.stack[top]
		switch e.kind {
		case undo:
			m.registers[e.pc] = e.position
		case resume:
			m.stack = m.stack[:top]
			return int(e.pc), e.position
		case shorten:
			next := &m.program.code[e.pc+1]
			for e.position > e.limit {
				if e.position--; next.op != opChar || rune(m.text[e.position]) == next.char {
					m.stack = m.stack[:top+1]
					return int(e.pc) + 1, e.position
				}
			}
		case extend:
			if e.position < e.limit && m.program.code[e.pc].class.has(rune(m.text[e.position])) {
				e.position++
				m.stack = m.stack[:top+1]
				return int(e.pc) + 1, e.position
			}
		}
	}
	m.stack = m.stack[:base]
	return -1, 0
}

func (m *Matcher[T]) anchored(in *instruction, at int) bool {
	text, lines := m.text, in.flags&Multiline != 0
	switch in.char {
	case 'A':
		return at == 0
	case 'Z':
		return at == len(text)
	case '^':
		return at == 0 || lines && text[at-1] == '\n'
	case '$':
		return at == len(text) || text[at] == '\n' && (lines || at == len(text)-1)
	}
	before := at > 0 && isWord(rune(text[at-1]), in.flags)
	after := at < len(text) && isWord(rune(text[at]), in.flags)
	return len(text) > 0 && (before != after) == (in.char == 'b')
}

func (m *Matcher[T]) again(in *instruction, at int) (int, bool) {
	start, end := m.registers[in.register], m.registers[in.register+1]
	if start < 0 || at+end-start > len(m.text) {
		return at, false
	}
	for _, char := range m.text[start:end] {
		if lower(rune(char), in.flags) != lower(rune(m.text[at]), in.flags) {
			return at, false
		}
		at++
	}
	return at, true
}
