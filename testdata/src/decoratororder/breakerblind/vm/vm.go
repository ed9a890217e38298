// Package vm is the stack of an interpreter. It reads, counts and resets, but it is no breaker.
package vm

type Stack struct {
	values [64]int
	top    int
}

func (s *Stack) Pop() int {
	value := s.values[s.top]
	s.top--
	return value
}

func (s *Stack) Push(value int) {
	s.top++
	s.values[s.top] = value
}
