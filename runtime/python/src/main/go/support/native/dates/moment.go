package dates

import (
	"strconv"
	"strings"
)

// Spans of time are in microseconds.
const (
	second = 1_000_000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour

	lastOrdinal = 3652059
	unixEpoch   = 719163 * day
)

// A moment is a year, month, day, hour, minute, second and microsecond.
type moment [7]int

// codes has strftime's letter for each field.
const codes = "YmdHMSf"

var (
	widths = moment{4, 2, 2, 2, 2, 2, 6}
	least  = moment{1, 1, 1}
	most   = moment{9999, 12, 31, 23, 59, 59, 999999}
)

func (m *moment) isValid() bool {
	for i, field := range m {
		if field < least[i] || field > most[i] {
			return false
		}
	}
	return m[2] <= 28 || momentAt(m.count())[2] == m[2]
}

// ordinal counts in years that begin in March, which puts the leap day last and makes the months' lengths regular.
func (m *moment) ordinal() int {
	year, month := m[0]-1+(m[1]+9)/12, (m[1]+9)%12
	return 365*year + year/4 - year/100 + year/400 + (153*month+2)/5 + m[2] - 306
}

func (m *moment) count() int {
	return m.ordinal()*day + m[3]*hour + m[4]*minute + m[5]*second + m[6]
}

func inRange(count int) bool { return day <= count && count < (lastOrdinal+1)*day }

func momentAt(count int) moment {
	quarters, time := 4*(count/day+305)+3, count%day
	inCentury := quarters%146097 | 3
	fifths := 5*(inCentury%1461/4) + 2
	year, month := 100*(quarters/146097)+inCentury/1461, fifths/153
	return moment{year + month/10, (month+2)%12 + 1, fifths%153/5 + 1, time / hour, time / minute % 60, time / second % 60, time % second}
}

// format fails for any directive that is not in codes.
func (m *moment) format(template string) (string, bool) {
	out := make([]byte, 0, 48)
	for i := 0; i < len(template); i++ {
		if template[i] != '%' {
			out = append(out, template[i])
			continue
		}
		field := fieldAt(template, i+1)
		if i++; field < 0 {
			return "", false
		}
		var room [8]byte
		digits := strconv.AppendInt(room[:0], int64(m[field]), 10)
		out = append(append(out, "000000"[:widths[field]-len(digits)]...), digits...)
	}
	return string(out), true
}

func fieldAt(template string, i int) int {
	if i == len(template) {
		return -1
	}
	return strings.IndexByte(codes, template[i])
}

// scan is the inverse of format, at the start of a text. Each field must have its whole width, and come once.
func scan(text, template string) (m moment, rest string, ok bool) {
	for i, seen := 0, 0; i < len(template); i++ {
		if template[i] != '%' {
			if text, ok = strings.CutPrefix(text, template[i:i+1]); !ok {
				return m, "", false
			}
			continue
		}
		field := fieldAt(template, i+1)
		if i++; field < 0 || seen>>field&1 != 0 || len(text) < widths[field] {
			return m, "", false
		}
		for _, digit := range []byte(text[:widths[field]]) {
			if digit-'0' > 9 {
				return m, "", false
			}
			m[field] = m[field]*10 + int(digit-'0')
		}
		seen, text = seen|1<<field, text[widths[field]:]
	}
	return m, text, m.isValid()
}
