package graph

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// A set of up to this many nodes is searched. Bits take space for the whole
// graph, which is too much when there is a small set for each node.
const smallSet = 16

// A Set is a set of nodes. The zero Set is empty.
type Set[N Node] struct {
	members []N
	// bits is empty while the set is small.
	bits bitset.BitSet
}

// Add adds a node.
func (s *Set[N]) Add(n N) {
	if s.Has(n) {
		return
	}
	if len(s.members) == smallSet {
		for _, member := range s.members {
			s.bits.Set(bit(member.Index()))
		}
	}
	if s.members = append(s.members, n); len(s.members) > smallSet {
		s.bits.Set(bit(n.Index()))
	}
}

// Has reports whether the node is in the set.
func (s *Set[N]) Has(n N) bool {
	index := n.Index()
	if len(s.members) > smallSet {
		return s.bits.Test(bit(index))
	}
	return slices.ContainsFunc(s.members, func(member N) bool { return member.Index() == index })
}

// Members returns the nodes in the set.
func (s *Set[N]) Members() []N { return s.members }

// SetOf returns the set of some nodes.
func SetOf[N Node](nodes ...N) *Set[N] {
	s := &Set[N]{}
	for _, n := range nodes {
		s.Add(n)
	}
	return s
}
