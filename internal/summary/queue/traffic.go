package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Traffic is who sends on a package's channels and who receives. It goes by
// the text of labels, since a variable and the parameter that it is passed for tend to share a name.
type Traffic struct {
	Senders, receivers map[string][]Use
	// passed are the sends on a channel that is handed around, and not read from where it is kept.
	passed []Use
}

// A Use is a send or a receive.
type Use struct {
	*ssa.SelectState
	Function *body.Function
	Instr    ssa.Instruction
}

// Channel returns the term of the channel.
func (u Use) Channel() *model.Term { return channelTerm(u.Function, u.Chan, u.Instr) }

// TrafficOf returns the traffic in f's package.
func TrafficOf(f *body.Function) *Traffic { return survey(f, findTraffic) }

func findTraffic(functions []*body.Function) *Traffic {
	t := &Traffic{Senders: make(map[string][]Use), receivers: make(map[string][]Use)}
	for _, f := range functions {
		for _, use := range scanOf(f).uses {
			name := labelOf(f, use.Chan).String()
			if use.Dir == types.RecvOnly {
				t.receivers[name] = append(t.receivers[name], use)
				continue
			}
			t.Senders[name] = append(t.Senders[name], use)
			if _, kept := holder(use.Chan).(*ssa.FieldAddr); !kept {
				t.passed = append(t.passed, use)
			}
		}
	}
	delete(t.receivers, "")
	return t
}

// polls reports whether a channel operation is a select with a default.
func polls(instr ssa.Instruction) bool {
	sel, ok := instr.(*ssa.Select)
	return ok && !sel.Blocking
}

// isShed reports whether a producer is seen to give up when a channel is full. One
// that is not sent on where it is kept goes by the type of its items.
func isShed(f *body.Function, made *ssa.MakeChan, item types.Type) bool {
	traffic := TrafficOf(f)
	for _, ref := range *made.Referrers() {
		if store, ok := ref.(*ssa.Store); ok {
			if name := labelOf(f, store.Addr).String(); name != "" && traffic.Senders[name] != nil {
				return slices.ContainsFunc(traffic.Senders[name], func(send Use) bool { return polls(send.Instr) })
			}
		}
	}
	return slices.ContainsFunc(traffic.passed, func(send Use) bool { return polls(send.Instr) && types.Identical(send.Send.Type(), item) })
}
