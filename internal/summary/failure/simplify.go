package failure

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// returns gives the courses of the paths that return.
func returns(paths []Path) []model.Course {
	var courses []model.Course
	for _, p := range paths {
		if _, ok := p.Last.(*ssa.Return); ok {
			courses = append(courses, p.Course)
		}
	}
	return Simplify(courses)
}

// Simplify returns courses without repeats, and without the tests that make no difference.
func Simplify(courses []model.Course) []model.Course {
	var simple []model.Course
	for _, r := range courses {
		r.When = slices.Clone(r.When)
		for i := 0; i < len(simple); i++ {
			if merged, ok := merge(simple[i], r); ok {
				simple, r, i = slices.Delete(simple, i, i+1), merged, -1
			}
		}
		simple = append(simple, r)
	}
	return simple
}

// merge returns the one course that stands for two, if there is one.
func merge(a, b model.Course) (model.Course, bool) {
	if a.End != b.End {
		return a, false
	}
	switch onlyA, onlyB := testsOnlyOf(a, b), testsOnlyOf(b, a); {
	case len(onlyA) == 0:
		return a, true
	case len(onlyB) == 0:
		return b, true
	case len(onlyA) == 1 && len(onlyB) == 1 && onlyA[0] == onlyB[0].Negated():
		return model.Course{When: testsOnlyOf(a, model.Course{When: onlyA}), End: a.End}, true
	}
	return a, false
}

// withDoubts returns a predicate's courses, with no verdict where the same tests lead to both.
func withDoubts(courses []model.Course) []model.Course {
	doubted := slices.Clone(courses)
	for i, c := range courses {
		if slices.ContainsFunc(courses, func(other model.Course) bool {
			return other.End.Flag != c.End.Flag && len(testsOnlyOf(other, c)) == 0
		}) {
			doubted[i].End.Flag = model.Maybe
		}
	}
	return Simplify(doubted)
}

func testsOnlyOf(c, other model.Course) []model.Test {
	return slices.DeleteFunc(slices.Clone(c.When), func(t model.Test) bool { return slices.Contains(other.When, t) })
}
