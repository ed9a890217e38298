package queue

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A feed is a loop that takes its work from an endless source.
type feed struct {
	loop  *body.Loop
	guard *model.Term
	// item is what the source yields. It is nil for a connection, where
	// everything in the loop happens because something was read.
	item ssa.Value
	// server is a stream on which f is the client. One that is answered on
	// the stream sends its next item only then.
	server ssa.Value
}

type feedList []feed

func feedsOf(f *body.Function) feedList { return body.Of(f, findFeeds) }

func findFeeds(f *body.Function) (feeds feedList) {
	for _, loop := range f.Loops() {
		if !isFinite(f, loop) {
			feeds = append(feeds, sourcesOf(f, loop)...)
		}
	}
	return feeds
}

// feedAt returns the innermost feed that drives a step, or nil.
func feedAt(f *body.Function, s *body.Step) *feed {
	if s.Marks&model.Looped == 0 {
		return nil
	}
	for _, fd := range slices.Backward(feedsOf(f)) {
		if fd.loop.Contains(s.Instr.Block()) && fd.drives(s.Instr) {
			return &fd
		}
	}
	return nil
}

// drives reports whether an instruction in the loop runs for each item.
func (fd feed) drives(instr ssa.Instruction) bool {
	if fd.item == nil {
		return fd.server == nil || instr.Pos() == fd.guard.Site.Pos || !uses(instr, fd.server)
	}
	// What is many conditions away from the source is for a few of its items.
	const mostConditions = 5
	return len(conditions(instr.Block(), fd.loop.Header)) <= mostConditions && uses(instr, fd.item)
}

// conditions returns the tests that decide whether b runs once from has, or its function if from is nil.
func conditions(b, from *ssa.BasicBlock) (tests []ssa.Value) {
	for ; b != from && b.Idom() != nil; b = b.Idom() {
		if branch, ok := body.Last(b.Idom()).(*ssa.If); ok && len(b.Preds) == 1 && chosenCase(branch.Cond) == nil {
			tests = append(tests, branch.Cond)
		}
	}
	return tests
}

// feedOf returns the loop of feedAt, or nil.
func feedOf(f *body.Function, s *body.Step) *body.Loop {
	if fd := feedAt(f, s); fd != nil {
		return fd.loop
	}
	return nil
}

// feedsBoth reports whether two instructions are in one feed.
func feedsBoth(f *body.Function, a, b ssa.Instruction) bool {
	return slices.ContainsFunc(feedsOf(f), func(fd feed) bool { return fd.loop.Contains(a.Block()) && fd.loop.Contains(b.Block()) })
}

// isFinite reports whether a loop counts its turns or walks a collection.
func isFinite(f *body.Function, loop *body.Loop) bool {
	return slices.ContainsFunc(exits(loop), func(exit *ssa.If) bool {
		switch cond := exit.Cond.(type) {
		case *ssa.Extract:
			_, ranges := cond.Tuple.(*ssa.Next)
			return ranges
		case *ssa.BinOp:
			return f.LoopOf(exit.Block()) == loop && (isLoopIndex(cond.X) || isLoopIndex(cond.Y))
		}
		return false
	})
}

// markFeeds puts the steps that an endless source drives under a Feed.
func markFeeds(f *body.Function) {
	for _, s := range f.Steps {
		settleFeeds(f, s)
		addTaskStall(f, s)
		if s.Marks&model.Looped == 0 || !mayPileUp(s) {
			continue
		}
		if guard := iteratorFeed(f, s); guard != nil {
			f.Guard(s, guard, s.Instr)
			continue
		}
		fd := feedAt(f, s)
		if fd == nil {
			continue
		}
		f.Guard(s, fd.guard, fd.loop.Header.Instrs[0])
		regard(s, model.Goroutine, func(g *model.Term) *model.Term {
			// What waits for its goroutines when an iterator runs out is a fan-out over finite input.
			if g.Get(model.Joined).IsTrue() && (fd.guard.Get(model.Iterates).IsTrue() || !joinedAfter(f, g, fd.loop)) {
				return g
			}
			return g.With(model.Overlaps, model.True)
		})
	}
}

// iteratorFeed returns the Feed inside the iterator that a range statement runs, or nil.
func iteratorFeed(f *body.Function, s *body.Step) *model.Term {
	call, ok := s.Instr.(*ssa.Call)
	if !ok || len(call.Call.Args) != 1 {
		return nil
	}
	if loopBody, ok := call.Call.Args[0].(*ssa.MakeClosure); !ok || loopBody.Fn.(*ssa.Function).Synthetic == "" {
		return nil
	}
	calls, _ := model.Resolve(f.Term(call.Call.Value, call), "", []*model.Term{model.Param(0)}, s.Site)
	for _, iterator := range calls {
		for _, e := range iterator.Effects() {
			if feed, ok := e.Path.Layer(model.Feed); ok && e.Op.Has(model.Callee) {
				return feed.Term
			}
		}
	}
	return nil
}

// Precedes reports whether s runs before each run of a later step: for each item, if that is in a feed.
func Precedes(f *body.Function, s, later *body.Step) bool {
	feed := feedOf(f, later)
	return s.Marks&model.Deferred == 0 && f.Dominates(s.Instr, later.Instr) && (feed == nil || feed.Contains(s.Instr.Block()))
}

// Repeats reports whether a step is in a loop that is not known to end.
func Repeats(f *body.Function, s *body.Step) bool {
	loop := f.LoopOf(s.Instr.Block())
	return loop != nil && (len(exits(loop)) == 0 || feedAt(f, s) != nil)
}

// InOpenLoop reports whether some loop around a step neither counts its turns nor walks a collection.
func InOpenLoop(f *body.Function, s *body.Step) bool {
	loop := f.LoopOf(s.Instr.Block())
	for loop != nil && isFinite(f, loop) {
		loop = loop.Outer
	}
	return loop != nil
}

// joinedAfter reports whether the wait for a goroutine is in f but not in the loop.
func joinedAfter(f *body.Function, goroutine *model.Term, loop *body.Loop) bool {
	wait := goroutine.Get(model.JoinedAt).Site
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool { return s.Site.Is(wait) && !loop.Contains(s.Instr.Block()) })
}

// settleFeeds tells the Feeds of a callee what kind of source f passes to them.
func settleFeeds(f *body.Function, s *body.Step) {
	if s.Call() == nil {
		return
	}
	regard(s, model.Feed, func(g *model.Term) *model.Term {
		if isBatch(f, g.Get(model.On)) {
			return g.With(model.Batch, model.True)
		}
		if g.Has(model.Reader) && slices.ContainsFunc(body.Operands(s.Call()), func(v ssa.Value) bool {
			return model.Same(f.Term(v, s.Instr), g.Get(model.Reader)) && readsStream(f, v)
		}) {
			return g.With(model.Reader, model.Nothing)
		}
		return g
	})
}

// regard changes the guards of a class that a step's effects are under.
func regard(s *body.Step, class model.Class, change func(*model.Term) *model.Term) {
	for i, e := range s.Effects {
		for l := range e.Path.Layers() {
			if l.Class() != class {
				continue
			}
			if changed := change(l.Term); changed != l.Term {
				s.Effects[i] = s.Effects[i].Regard(func(other model.Layer) *model.Term {
					if other.Term == l.Term {
						return changed
					}
					return other.Term
				})
			}
		}
	}
}

// Endless reports whether a Feed is known to have an endless source.
func Endless(feed *model.Term) bool {
	if !feed.Has(model.Reader) {
		return true
	}
	reader := feed.Get(model.Reader)
	return reader.IsZero() || reader.Get(model.Socket).IsTrue()
}
