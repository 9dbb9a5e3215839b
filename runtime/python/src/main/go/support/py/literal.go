package py

import (
	"strconv"
	"strings"
)

// Literal builds a large display of constants from the text that Literals.java wrote. Each value is a letter, a number
// and a semicolon. The number is the value itself, or counts the bytes or the values that follow.
func Literal(text string) V { return readLiteral(&text) }

func readLiteral(text *string) V {
	head, rest, _ := strings.Cut(*text, ";")
	*text = rest
	if head[0] == 'f' {
		f, _ := strconv.ParseFloat(head[1:], 64)
		return NewFloat(f)
	}
	n, _ := strconv.Atoi(head[1:])
	switch head[0] {
	case 'i':
		return NewInt(n)
	case 'b':
		return Bool(n != 0)
	case 'n':
		return None
	case 's':
		*text = rest[n:]
		return NewStr(rest[:n])
	}
	items := make([]V, n)
	for i := range items {
		items[i] = readLiteral(text)
	}
	switch head[0] {
	case 'l':
		return &List{items}
	case 'd':
		return DictOf(items...)
	}
	return &Tuple{items}
}
