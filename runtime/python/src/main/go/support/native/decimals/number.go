package decimals

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
)

// A number is finite, and held as _pydecimal holds it. Its digits have no leading zero, unless they are "0".
type number struct {
	negative bool
	digits   string
	exponent int
}

// smallDigits fit an int64, as does the sum of two such numbers.
const smallDigits = 18

var (
	smallPowers = func() (powers [smallDigits + 1]int64) {
		for i, power := 0, int64(1); i <= smallDigits; i, power = i+1, power*10 {
			powers[i] = power
		}
		return powers
	}()
	powers [128]*big.Int
	// The operands are scratch, kept to spare allocations.
	first, second, third, chunk big.Int
)

func (n number) isZero() bool  { return n.digits == "0" }
func (n number) adjusted() int { return n.exponent + len(n.digits) - 1 }

func isDigits(s string) bool {
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return false
		}
	}
	return s != ""
}

func small(digits string) (n int64) {
	for i := range len(digits) {
		n = n*10 + int64(digits[i]-'0')
	}
	return n
}

func power(n int) *big.Int {
	if n < len(powers) && powers[n] != nil {
		return powers[n]
	}
	result := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
	if n < len(powers) {
		powers[n] = result
	}
	return result
}

// large sets z to the digits with some zeros after them. Halving keeps a long number from taking quadratic time.
func large(z *big.Int, digits string, zeros int) *big.Int {
	if half := len(digits) / 2; half > 8*smallDigits {
		z.Add(large(z, digits[:half], len(digits)-half), large(new(big.Int), digits[half:], 0))
	} else {
		head := (len(digits)-1)%smallDigits + 1
		z.SetInt64(small(digits[:head]))
		for rest := digits[head:]; rest != ""; rest = rest[smallDigits:] {
			z.Add(z.Mul(z, power(smallDigits)), chunk.SetInt64(small(rest[:smallDigits])))
		}
	}
	if zeros > 0 {
		z.Mul(z, power(zeros))
	}
	return z
}

func fromInt(n int64, exponent int) number {
	return number{n < 0, strconv.FormatInt(max(n, -n), 10), exponent}
}

func fromBig(n *big.Int, exponent int) number {
	return number{n.Sign() < 0, strings.TrimPrefix(n.String(), "-"), exponent}
}

// parse reads only a sign, digits and a point.
func parse(text string) (number, bool) {
	unsigned, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := whole + fraction
	return number{negative, cmp.Or(strings.TrimLeft(digits, "0"), "0"), -len(fraction)}, isDigits(digits)
}

// plain writes a number whose exponent is not positive, with a separator between the thousands.
func (n number) plain(separator string) string {
	digits := strings.Repeat("0", max(0, -n.adjusted())) + n.digits
	whole, fraction, sign, point := digits[:len(digits)+n.exponent], digits[len(digits)+n.exponent:], "", ""
	for i := len(whole) - 3; i > 0 && separator != ""; i -= 3 {
		whole = whole[:i] + separator + whole[i:]
	}
	if n.negative {
		sign = "-"
	}
	if fraction != "" {
		point = "."
	}
	return sign + whole + point + fraction
}

func (n number) sign() int {
	if n.isZero() {
		return 0
	} else if n.negative {
		return -1
	}
	return 1
}

func compare(a, b number) int {
	if a.sign() != b.sign() {
		return cmp.Compare(a.sign(), b.sign())
	} else if a.adjusted() != b.adjusted() {
		return a.sign() * cmp.Compare(a.adjusted(), b.adjusted())
	}
	return a.sign() * cmp.Compare(strings.TrimRight(a.digits, "0"), strings.TrimRight(b.digits, "0"))
}

// sum is exact. The sign of a zero is for the caller to settle.
func sum(a, b number) number {
	if a.exponent < b.exponent {
		a, b = b, a
	}
	gap := a.exponent - b.exponent
	if len(a.digits)+gap <= smallDigits && len(b.digits) <= smallDigits {
		return fromInt(int64(a.sign())*small(a.digits)*smallPowers[gap]+int64(b.sign())*small(b.digits), b.exponent)
	}
	x, y := large(&first, a.digits, gap), large(&second, b.digits, 0)
	if a.negative {
		x.Neg(x)
	}
	if b.negative {
		y.Neg(y)
	}
	return fromBig(x.Add(x, y), b.exponent)
}

func product(a, b number) (n number) {
	if len(a.digits)+len(b.digits) <= smallDigits {
		n = fromInt(small(a.digits)*small(b.digits), a.exponent+b.exponent)
	} else {
		n = fromBig(third.Mul(large(&first, a.digits, 0), large(&second, b.digits, 0)), a.exponent+b.exponent)
	}
	n.negative = a.negative != b.negative
	return n
}

// quotient is exact, with the exponent nearest the ideal one; or else longer than precision, with a last digit of 1
// that stands for the remainder.
func quotient(a, b number, precision int) number {
	ideal, shift := a.exponent-b.exponent, max(0, len(b.digits)-len(a.digits)+precision+1)
	if a.isZero() {
		return number{a.negative != b.negative, "0", ideal}
	}
	whole, remainder := first.QuoRem(large(&first, a.digits, shift), large(&second, b.digits, 0), &third)
	digits := whole.String()
	if remainder.Sign() != 0 {
		return number{a.negative != b.negative, digits + "1", ideal - shift - 1}
	}
	zeros := min(shift, len(digits)-len(strings.TrimRight(digits, "0")))
	return number{a.negative != b.negative, digits[:len(digits)-zeros], ideal - shift + zeros}
}

// rescale gives the number another exponent, and tells whether that changed its value. ok is false for an unknown mode.
func (n number) rescale(exponent int, mode string) (result number, inexact, ok bool) {
	if n.isZero() {
		return number{n.negative, "0", exponent}, false, true
	} else if exponent <= n.exponent {
		return number{n.negative, n.digits + strings.Repeat("0", n.exponent-exponent), exponent}, false, true
	}
	kept, lost := "0", "01"
	if keep := n.adjusted() + 1 - exponent; keep >= 0 {
		kept, lost = cmp.Or(n.digits[:keep], "0"), strings.TrimRight(n.digits[keep:], "0")
	}
	last, up := kept[len(kept)-1]-'0', false
	switch mode {
	case "ROUND_HALF_EVEN":
		up = lost > "5" || lost == "5" && last%2 == 1
	case "ROUND_HALF_UP":
		up = lost >= "5"
	case "ROUND_HALF_DOWN":
		up = lost > "5"
	case "ROUND_DOWN":
	case "ROUND_UP":
		up = true
	case "ROUND_CEILING":
		up = !n.negative
	case "ROUND_FLOOR":
		up = n.negative
	case "ROUND_05UP":
		up = last%5 == 0
	default:
		return n, false, false
	}
	if up && lost != "" {
		kept = successor(kept)
	}
	return number{n.negative, kept, exponent}, lost != "", true
}

func successor(digits string) string {
	next := []byte(digits)
	for i := len(next) - 1; i >= 0; i-- {
		if next[i]++; next[i] <= '9' {
			return string(next)
		}
		next[i] = '0'
	}
	return "1" + string(next)
}
