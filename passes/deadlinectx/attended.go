package deadlinectx

import (
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// isAttended reports whether an operation holds up only a test, which has a
// time limit, or a person who has run a command and can interrupt it.
func isAttended(p *rule.Pass, o *orphan) bool {
	if o.inRequest {
		return false
	}
	// A service's package may have a few helpers for tests too, so its loops and goroutines still count.
	return bool(rule.Shared(p, findOneShot)) || !o.apart && o.marks&model.Looped == 0 && p.HasTestKit()
}

// oneShot says that the package is a command that does its job and exits: a tool
// that reads flags, or a script or example in a folder of its module.
type oneShot bool

func findOneShot(p *rule.Pass) oneShot {
	return oneShot((isAuxiliary(p) || p.Pkg.Name() == "main" && importsAny(p, catalog.FlagParsers...)) && !slices.ContainsFunc(p.Summary.Effects(), keepsRunning))
}

// isAuxiliary reports whether the package is a command in a folder of a larger module.
// Outside a request, its contexts come from its main function, and end at most with the process.
func isAuxiliary(p *rule.Pass) bool {
	return p.Pkg.Name() == "main" && p.Module != nil && p.Module.Path != "" && p.Module.Path != p.Pkg.Path()
}

// keepsRunning reports whether an effect is one of a program that serves, consumes or polls.
func keepsRunning(e *model.Effect) bool {
	_, timed := e.Op.Delay()
	switch {
	case e.Path.Site.InTest():
		return false
	case e.Path.AllMarks&model.InRequest != 0, e.Path.Detached(), e.Op.Class() == model.Serve, e.Op.Get(model.Receives).IsTrue():
		return true
	}
	return e.Path.AllMarks&model.Looped != 0 && (timed || e.Op.Waits() != nil || e.Op.Class() == model.Read)
}
