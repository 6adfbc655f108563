package graph

import "sort"

// A span is a run of numbers, with both its ends.
type span struct{ first, last int }

// spans are a set of numbers, as runs in ascending order. They are shared, so a
// finished set is never changed.
type spans []span

func spansOf(ascending []int) spans {
	var s spans
	for _, n := range ascending {
		s = s.extended(span{n, n})
	}
	return s
}

// extended adds a span that starts no earlier than the last one.
func (s spans) extended(next span) spans {
	if len(s) == 0 || next.first > s[len(s)-1].last+1 {
		return append(s, next)
	}
	s[len(s)-1].last = max(s[len(s)-1].last, next.last)
	return s
}

func (s spans) union(other spans) spans {
	if len(s) == 0 {
		return other
	}
	var both spans
	for len(s)+len(other) > 0 {
		if len(s) == 0 || len(other) > 0 && other[0].first < s[0].first {
			s, other = other, s
		}
		both, s = both.extended(s[0]), s[1:]
	}
	return both
}

// unionOf works by halves, so that no span is copied once for each set.
func unionOf(sets []spans) spans {
	if len(sets) < 2 {
		return row(sets, 0)
	}
	return unionOf(sets[:len(sets)/2]).union(unionOf(sets[len(sets)/2:]))
}

func (s spans) has(n int) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].last >= n })
	return i < len(s) && s[i].first <= n
}
