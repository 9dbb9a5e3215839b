package py

import (
	"fmt"
	"strings"
)

type traceback struct {
	fn   *Function
	line int
	next *traceback
	// variables are those of calls that the exception ended, if the program could notice that they last.
	variables []V
}

var tracebackType = NewType("traceback").final()

func (*traceback) Type() *Type { return tracebackType }

// sourceLine gives "" for a library module, whose text is not linked.
func (u *Unit) sourceLine(number int) string {
	for line := range strings.Lines(u.Source) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

// formatException gives the report of an uncaught exception, oldest cause first.
func formatException(e *Exception) string {
	var out strings.Builder
	writeException(&out, e, map[*Exception]bool{})
	return out.String()
}

func writeException(out *strings.Builder, e *Exception, seen map[*Exception]bool) {
	seen[e] = true
	if e.cause != nil && !seen[e.cause] {
		writeException(out, e.cause, seen)
		out.WriteString("\nThe above exception was the direct cause of the following exception:\n\n")
	} else if e.context != nil && !e.suppressContext && !seen[e.context] {
		writeException(out, e.context, seen)
		out.WriteString("\nDuring handling of the above exception, another exception occurred:\n\n")
	}
	if e.traceback != nil {
		out.WriteString("Traceback (most recent call last):\n")
		writeTraceback(out, e.traceback)
	}
	var subject V = e
	if e.Is(SyntaxError) && Given(e.field("lineno")) {
		subject = orNone(e.field("msg"))
		Try(func() { writeSyntaxPlace(out, e) })
	}
	out.WriteString(strings.TrimPrefix(e.Type().dottedName(), "__main__."))
	message := "<exception str() failed>"
	if Try(func() { message = ToStr(subject).S }); message != "" {
		out.WriteString(": " + message)
	}
	out.WriteString("\n")
	if m, ok := e.field("obj").(*Module); ok && m.isLibrary() {
		fmt.Fprintf(out, "Joulebox's module '%s' may lack a few of the names that CPython's has.\n", m.name())
	} else if name, ok := e.field("name").(*Str); ok && e.Is(ModuleNotFoundError) && whyMissing(name.S) != "" {
		out.WriteString(whyMissing(name.S) + "\n")
	}
	Try(func() {
		if notes := LookupAttr(e, "__notes__"); notes != nil {
			for note := range Each(notes) {
				out.WriteString(ToStr(note).S + "\n")
			}
		}
		if members, ok := e.own(Intern("_group_members")).(*Tuple); ok {
			writeMembers(out, members.Items, seen)
		}
	})
}

func writeSyntaxPlace(out *strings.Builder, e *Exception) {
	file := "<string>"
	if Given(e.field("filename")) {
		file = ToStr(e.field("filename")).S
	}
	fmt.Fprintf(out, "  File \"%s\", line %s\n", file, ToStr(e.field("lineno")).S)
	if Given(e.field("text")) {
		out.WriteString("    " + strings.TrimSpace(ToStr(e.field("text")).S) + "\n")
	}
}

func writeMembers(out *strings.Builder, members []V, seen map[*Exception]bool) {
	for i, member := range members {
		var inner strings.Builder
		writeException(&inner, member.(*Exception), seen)
		fmt.Fprintf(out, "  +---------------- %d ----------------\n", i+1)
		for line := range strings.Lines(inner.String()) {
			out.WriteString("  | " + line)
		}
	}
	out.WriteString("  +------------------------------------\n")
}

func writeTraceback(out *strings.Builder, tb *traceback) {
	const shown = 3
	for tb != nil {
		first, count := tb, 0
		for ; tb != nil && tb.fn.code == first.fn.code && tb.line == first.line; tb = tb.next {
			count++
		}
		entry := fmt.Sprintf("  File \"%s\", line %d, in %s\n", first.fn.code.Unit.File, first.line, first.fn.code.Name)
		if text := strings.TrimSpace(first.fn.code.Unit.sourceLine(first.line)); text != "" {
			entry += "    " + text + "\n"
		}
		out.WriteString(strings.Repeat(entry, min(count, shown)))
		if count > shown {
			fmt.Fprintf(out, "  [Previous line repeated %d more time%s]\n", count-shown, plural(count-shown))
		}
	}
}

func init() {
	t := tracebackType
	t.New("(tb_next, tb_frame, tb_lasti, tb_lineno)", func(a []V) V {
		next, _ := a[0].(*traceback)
		return &traceback{fn: a[1].(*Frame).fn, line: AsInt(a[3]), next: next}
	})
	t.Getter("tb_lasti", func(V) V { return I(-1) })
	t.Getter("tb_lineno", func(v V) V { return I(v.(*traceback).line) })
	t.Getter("tb_frame", func(v V) V {
		tb := v.(*traceback)
		return &Frame{fn: tb.fn, Line: tb.line, variables: tb.variables, isOfTraceback: true}
	})
	t.Property("tb_next", func(v V) V {
		if next := v.(*traceback).next; next != nil {
			return next
		}
		return None
	}, func(v, next V) { v.(*traceback).next, _ = next.(*traceback) })
}
