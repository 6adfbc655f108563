package graph

import (
	"cmp"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line gives another seed.
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

type letter byte

func (l letter) Index() int { return int(l - 'a') }

// An arrow's weight is its weakness.
type arrow struct {
	from, to letter
	weight   int
}

func (a arrow) Ends() (from, to letter) { return a.from, a.to }

func stronger(a, b arrow) int {
	return cmp.Or(a.weight-b.weight, int(a.from)-int(b.from), int(a.to)-int(b.to))
}

// parse reads "ab bc" as a to b and b to c, the later one weaker.
func parse(s string) []arrow {
	var arrows []arrow
	for i, pair := range strings.Fields(s) {
		arrows = append(arrows, arrow{letter(pair[0]), letter(pair[1]), i})
	}
	return arrows
}

const nodes = "abcdefghij"

var anyArrows = rapid.SliceOfDistinct(rapid.Custom(func(t *rapid.T) arrow {
	node := rapid.SampledFrom([]letter(nodes))
	return arrow{node.Draw(t, "from"), node.Draw(t, "to"), rapid.IntRange(0, 3).Draw(t, "weight")}
}), func(a arrow) [2]letter { return [2]letter{a.from, a.to} })

func reduced(arrows []arrow, through func(letter) bool) []arrow {
	implied := Of[letter](arrows).Implied(through)
	return slices.DeleteFunc(slices.Clone(arrows), func(a arrow) bool { return implied(a.Ends()) })
}

func always(letter) bool { return true }

func TestBreakCyclesLeavesNoCycleAndDropsOnlyTheWeakest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		arrows := anyArrows.Draw(t, "arrows")
		kept, dropped := BreakCycles[letter](arrows, stronger)
		g := Of[letter](kept)
		for _, a := range kept {
			if g.Path(a.to, a.from) != nil {
				t.Fatalf("%v is on a cycle", a)
			}
		}
		for _, weak := range dropped {
			rest := slices.DeleteFunc(slices.Clone(kept), func(a arrow) bool { return stronger(a, weak) > 0 })
			if Of[letter](rest).Path(weak.to, weak.from) == nil {
				t.Fatalf("%v is not the weakest of any cycle", weak)
			}
		}
		if (Of[letter](arrows).Cycle() == nil) != (len(dropped) == 0) || len(kept)+len(dropped) != len(arrows) {
			t.Fatalf("kept %v and dropped %v", kept, dropped)
		}
	})
}

func TestReductionKeepsReachabilityAndNothingSpare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		arrows, _ := BreakCycles[letter](anyArrows.Draw(t, "arrows"), stronger)
		few := reduced(arrows, always)
		full, reaches := Of[letter](arrows), Of[letter](few).Reaches()
		for _, from := range []letter(nodes) {
			for _, to := range []letter(nodes) {
				if want := from != to && full.Path(from, to) != nil; reaches(from, to) != want {
					t.Fatalf("%c reaches %c: want %t", from, to, want)
				}
			}
		}
		for i, a := range few {
			if Of[letter](slices.Delete(slices.Clone(few), i, i+1)).Path(a.Ends()) != nil {
				t.Fatalf("%v is spare", a)
			}
		}
	})
}

func TestOrderOfInputNeverMatters(t *testing.T) {
	type outcome struct{ kept, cycle, waves string }
	outcomeOf := func(arrows []arrow) (o outcome) {
		kept, _ := BreakCycles[letter](arrows, stronger)
		for _, a := range slices.SortedFunc(slices.Values(reduced(kept, always)), stronger) {
			o.kept += string([]letter{a.from, a.to, ' '})
		}
		wave := Of[letter](kept).Waves()
		for _, n := range []letter(nodes) {
			o.waves += strconv.Itoa(wave(n))
		}
		o.cycle = string(Of[letter](arrows).Cycle())
		return o
	}
	rapid.Check(t, func(t *rapid.T) {
		arrows := anyArrows.Draw(t, "arrows")
		if a, b := outcomeOf(arrows), outcomeOf(rapid.Permutation(arrows).Draw(t, "shuffled")); a != b {
			t.Fatalf("%+v became %+v", a, b)
		}
	})
}

func TestDescendantsAndAncestorsAreAllThatAPathReaches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := Of[letter](anyArrows.Draw(t, "arrows"))
		below, above := g.Descendants('a'), g.Ancestors('a')
		for _, n := range []letter(nodes) {
			if below.Has(n) != (g.Path('a', n) != nil) || above.Has(n) != (g.Path(n, 'a') != nil) {
				t.Fatalf("wrong about %c", n)
			}
		}
	})
}

func TestCycleLeavesOutWhatOnlyLeadsIn(t *testing.T) {
	if got := string(Of[letter](parse("ab bc cd db de")).Cycle()); got != "bcdb" {
		t.Errorf("want bcdb, got %s", got)
	}
}

func TestWaveIsOneMoreThanTheHighestUser(t *testing.T) {
	wave := Of[letter](parse("ab bc ac dc")).Waves()
	if got := []int{wave('a'), wave('b'), wave('c'), wave('d'), wave('z')}; !slices.Equal(got, []int{0, 1, 2, 0, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestChainThroughARejectedNodeImpliesNothing(t *testing.T) {
	arrows := parse("ab bc cd ac ad")
	if got := reduced(arrows, func(n letter) bool { return n != 'b' }); !slices.Equal(got, arrows[:4]) {
		t.Errorf("got %v", got)
	}
}

func TestSetKeepsItsMembersAsItGrows(t *testing.T) {
	var s Set[letter]
	for last := letter('a'); last <= 'z'; last++ {
		s.Add(last)
		s.Add('a')
		for n := letter('a'); n <= 'z'; n++ {
			if s.Has(n) != (n <= last) || len(s.Members()) != last.Index()+1 {
				t.Fatalf("after %c: wrong about %c, with members %c", last, n, s.Members())
			}
		}
	}
}
