package model

import (
	"fmt"
	"strconv"
	"strings"
)

// String formats a term for tests and debugging.
func (t *Term) String() string {
	switch t.Kind {
	case Zero:
		return "0"
	case Integer:
		return strconv.FormatInt(t.Number, 10)
	case Text:
		return strconv.Quote(t.Name)
	case Parameter:
		return fmt.Sprintf("$%d", t.Number)
	case Global:
		return t.Name
	case Selection:
		return t.Args[0].String() + "." + strings.TrimPrefix(t.Name, ".")
	case Object:
		return t.formatObject()
	case List:
		return "[" + join(t.Args, ", ") + "]"
	case Closure:
		return t.Func.Name + "(" + join(t.Args, ", ") + ")"
	case Boxed:
		return "<" + t.Args[0].String() + ">"
	case Choice:
		return "(" + join(t.Args, " | ") + ")"
	case Computed:
		return t.Name + "(" + join(t.Args, ", ") + ")"
	}
	return "?"
}

func (t *Term) formatObject() string {
	var parts []string
	for _, base := range t.Args {
		parts = append(parts, base.String()+"...")
	}
	for _, f := range t.Fields {
		parts = append(parts, strings.TrimPrefix(string(f.Key), ".")+": "+f.Value.String())
	}
	s := t.Name[strings.LastIndex(t.Name, "/")+1:] + "{" + strings.Join(parts, ", ") + "}"
	if t.Origin != nil {
		s += "@" + t.Origin.String()
	}
	return s
}

var markNames = []string{
	"request", "context", "deferred", "looped", "recovers", "swallowed", "on-error", "after-done", "after-write", "wired",
	"own-context", "cancelled", "interruptible", "kept", "extended", "conditional", "fatal",
}

func (m Mark) String() string {
	var names []string
	for i, name := range markNames {
		if m&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// String formats an effect as its calls and guards, then its operation.
func (e *Effect) String() string {
	var b strings.Builder
	for f := range e.Path.All() {
		for _, g := range f.Guards {
			fmt.Fprintf(&b, "%s > ", g)
		}
		b.WriteString(f.Callee)
		if f.Marks != 0 {
			fmt.Fprintf(&b, "[%s]", f.Marks)
		}
		b.WriteString(" > ")
	}
	return b.String() + e.Op.String()
}

// String formats a summary, with a line for each result, update and effect.
func (fn *Func) String() string {
	var lines []string
	for i, r := range fn.Results {
		if r.Kind != Unknown {
			lines = append(lines, fmt.Sprintf("result %d is %s", i, r))
		}
	}
	for _, u := range fn.Updates {
		lines = append(lines, fmt.Sprintf("$%d becomes %s", u.Param, u.Value))
	}
	for _, e := range fn.Effects {
		lines = append(lines, "does "+e.String())
	}
	return strings.Join(lines, "\n")
}

func join(terms []*Term, separator string) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		parts[i] = t.String()
	}
	return strings.Join(parts, separator)
}
