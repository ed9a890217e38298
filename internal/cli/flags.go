package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/spelling"
)

// A format is what -format and -json choose.
type format struct {
	name string
	json bool
}

func (f *format) register(flags *flag.FlagSet) {
	flags.StringVar(&f.name, "format", "", "")
	flags.BoolVar(&f.json, "json", false, "")
}

// resolve settles the name among choices, of which the first is the default.
func (f *format) resolve(choices ...string) error {
	if f.json {
		f.name = cmp.Or(f.name, "json")
	}
	f.name = cmp.Or(strings.ToLower(f.name), choices[0])
	switch {
	case !slices.Contains(choices, f.name):
		return fmt.Errorf("unknown format %q; choose from %s", f.name, strings.Join(choices, ", "))
	case f.json && f.name != "json":
		return fmt.Errorf("-json contradicts -format %s", f.name)
	}
	return nil
}

// parse sets flags and returns the other arguments. Flags may follow them,
// up to "--". On -h it prints the help and returns flag.ErrHelp.
func (c *console) parse(flags *flag.FlagSet, args []string) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, errors.Join(err, c.help())
		} else if err != nil {
			return nil, usageError(flags, err)
		}
		if flags.NArg() == 0 {
			return append(operands, literal...), nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

func usageError(flags *flag.FlagSet, err error) error {
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); ok {
		err = fmt.Errorf("unknown flag -%s", name)
		if nearest, similar := spelling.Nearest(name, names); similar {
			err = fmt.Errorf("unknown flag -%s; the nearest is -%s", name, nearest)
		}
	}
	return fmt.Errorf("%w (see resillint -h)", err)
}
