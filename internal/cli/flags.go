package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/spelling"
)

const usage = `Resillint finds the bugs that turn one slow dependency into an outage.

  resillint [flags] [packages]    check packages, by default ./...
  resillint explain [RULE]        list the rules, or describe one
  resillint map [packages]        show each endpoint's calls, guards and worst
                                  case; takes -C, -tags, -format text|json|html
  resillint gopls                 build a gopls with the passes in it
  resillint -version
  go vet -vettool=$(which resillint) ./...

  -C dir, -tags list     as for the go command
  -test                  report in test files too
  -strict                turn on the strict rules
  -enable, -disable list turn passes or rules on or off
  -fix [-unsafe]         apply the safe fixes, or those that pick a policy too
  -diff                  print the fixes as a patch, and change nothing
  -format name           text, json, sarif or github; -json is -format json
  -new-from-rev rev      report only what is new since the merge base with rev
  -baseline file         report only what file does not list
  -write-baseline file   list today's findings in file

Exit 0: clean. Exit 1: findings. Exit 2: bad usage, or code was not analysed.
Settings are in .resillint.yaml. To suppress: //resillint:ignore RULE reason
`

func (c *console) help() error {
	_, err := io.WriteString(c.stdout, usage)
	return err
}

func (c *console) printVersion() error {
	_, err := fmt.Fprintf(c.stdout, "resillint %s %s %s/%s\n", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// release returns the version that the go command stamped on this binary.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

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
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); ok && len(names) > 0 {
		err = fmt.Errorf("unknown flag -%s; the nearest is -%s", name, spelling.Nearest(name, names))
	}
	return fmt.Errorf("%w (see resillint -h)", err)
}
