package py

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"unsafe"
)

// The hashes of numbers and tuples have CPython's values, since the order of a set shows them.
const (
	hashModulus = 1<<61 - 1
	hashOfNone  = 0xfca86420
)

func Hash(v V) int {
	if i, ok := v.(Int); ok && uint(i.Value()) < hashModulus {
		return i.Value()
	}
	if s, ok := v.(*Str); ok {
		return s.hashCode()
	} else if t, ok := v.(*Tuple); ok {
		return hashItems(t.Items)
	}
	switch x := v.(type) {
	case Int:
		return notMinusOne(x.Value() % hashModulus)
	case Bool:
		return boolToInt(bool(x))
	case *BigInt:
		return notMinusOne(int(new(big.Int).Rem(x.Value, big.NewInt(hashModulus)).Int64()))
	case Float:
		return hashFloat(x.Value())
	case Complex:
		return notMinusOne(hashFloat(real(x)) + 1000003*hashFloat(imag(x)))
	}
	hook := v.Type().Lookup(sHash)
	if hook == None {
		panic(Errorf(TypeError, "unhashable type: '%s'", TypeName(v)))
	}
	r := Unwrap(callBound(hook, v, nil, nil))
	if rank(r) != intRank {
		panic(Errorf(TypeError, "__hash__ method should return an integer"))
	}
	if wide, ok := r.(*BigInt); ok && !wide.Value.IsInt64() {
		return Hash(r)
	}
	return notMinusOne(AsInt(r))
}

func notMinusOne(hash int) int {
	if hash == -1 {
		return -2
	}
	return hash
}

// hashFloat reduces the exact value modulo 2**61-1, where multiplying by two is a rotation.
func hashFloat(f float64) int {
	switch {
	case math.IsNaN(f):
		return int(math.Float64bits(f) & (1<<48 - 1))
	case math.IsInf(f, 0):
		return int(math.Copysign(314159, f))
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa, shift := uint64(fraction*(1<<53)), ((exponent-53)%61+61)%61
	hash := int(mantissa<<shift&hashModulus | mantissa>>(61-shift))
	if f < 0 {
		return notMinusOne(-hash)
	}
	return hash
}

// hashItems is one lane of xxHash64.
func hashItems(items []V) int {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	sum := uint64(prime5)
	for _, item := range items {
		i, isInt := item.(Int)
		hash := i.Value()
		if !isInt || uint(hash) >= hashModulus {
			enter()
			hash = Hash(item)
			leave()
		}
		sum = bits.RotateLeft64(sum+uint64(hash)*prime2, 31) * prime1
	}
	if sum += uint64(len(items)) ^ (prime5 ^ 3527539); int(sum) == -1 {
		return 1546275796
	}
	return int(sum)
}

// hashSecret is none: a guest that collides its own keys slows only itself.
const hashSecret, otherHashSecret = 0x9e3779b97f4a7c15, 0xd1b54a32d192ed03

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// hashText has all 64 bits, since programs tell texts apart by their hashes.
func hashText(s string) int {
	if s == "" {
		return 0
	} else if isSeeded {
		return notMinusOne(int(sipHash(s)))
	}
	data, order := unsafe.Slice(unsafe.StringData(s), len(s)), binary.LittleEndian
	n, sum := len(data), uint64(otherHashSecret)
	var first, last uint64
	switch {
	case n < 4:
		first = uint64(data[0]) | uint64(data[n/2])<<8 | uint64(data[n-1])<<16
	case n < 8:
		first, last = uint64(order.Uint32(data)), uint64(order.Uint32(data[n-4:]))
	default:
		for rest := data; len(rest) > 16; rest = rest[16:] {
			sum = mix(order.Uint64(rest)^hashSecret, order.Uint64(rest[8:])^sum)
		}
		first, last = order.Uint64(data[max(n-16, 0):]), order.Uint64(data[n-8:])
	}
	return notMinusOne(int(mix(mix(first^hashSecret, last^sum)^otherHashSecret, uint64(n)^hashSecret)))
}
