// The guest benchmarks' work. Each prints a checksum, which must be the same confined and unconfined.
package main

import (
	"fmt"
	"os"
	"slices"
)

func compute() (sum int) {
	values, counts, state := make([]int, 1<<19), map[int]int{}, uint64(1)
	for range 10 {
		for i := range values {
			state = state*6364136223846793005 + 1442695040888963407
			values[i] = int(state >> 40)
			counts[values[i]&0xffff]++
		}
		slices.Sort(values)
		sum += values[len(values)/2] + counts[7]
	}
	return sum
}

type tree struct{ left, right *tree }

func grow(depth int) *tree {
	if depth == 0 {
		return &tree{}
	}
	return &tree{grow(depth - 1), grow(depth - 1)}
}

func (t *tree) size() int {
	if t.left == nil {
		return 1
	}
	return 1 + t.left.size() + t.right.size()
}

func collect() (sum int) {
	kept := grow(18)
	for range 400 {
		sum += grow(14).size()
	}
	return sum + kept.size()
}

func communicate() (sum int) {
	first := make(chan int)
	last := first
	for range 8 {
		in, out := last, make(chan int)
		go func() {
			for n := range in {
				out <- n + 1
			}
		}()
		last = out
	}
	for n := range 500_000 {
		first <- n
		sum += <-last
	}
	return sum
}

func main() {
	fmt.Println(map[string]func() int{"cpu": compute, "gc": collect, "channels": communicate}[os.Args[1]]())
}
