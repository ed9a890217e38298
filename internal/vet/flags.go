package vet

import (
	"encoding/json"
	"flag"
	"io"
	"strconv"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
)

// modes are the flags that unitchecker acts on.
var modes = map[string]string{
	"json": "print the findings as JSON",
	"fix":  "apply the fixes",
	"diff": "with -fix, print a diff instead",
}

// flags are those of the standalone command that choose rules, and the modes.
type flags struct {
	set     *flag.FlagSet
	options rule.Options
}

func newFlags() *flags {
	f := &flags{flag.NewFlagSet("resillint", flag.ContinueOnError), rule.Options{AcrossFiles: true}}
	f.options.Register(f.set)
	for name, usage := range modes {
		f.set.Bool(name, false, usage)
	}
	for _, family := range suite.Families {
		f.set.BoolFunc(family.Name, family.Summary, func(value string) error { return f.choose(family, value) })
	}
	return f
}

// choose follows go vet: -PASS runs only the passes so named, and -PASS=false all the others.
func (f *flags) choose(family *rule.Family, value string) error {
	on, err := strconv.ParseBool(value)
	if on {
		f.options.Disable = append(f.options.Disable, "all")
		f.options.Enable = append(f.options.Enable, family.Name)
	} else {
		f.options.Disable = append(f.options.Disable, family.Name)
	}
	return err
}

// describe tells the go command which flags to pass on.
func (f *flags) describe(w io.Writer) error {
	type description struct {
		Name, Usage string
		Bool        bool
	}
	var all []description
	f.set.VisitAll(func(each *flag.Flag) {
		if each.Name == "fix" {
			return // the go command adds it
		}
		_, isBool := each.Value.(interface{ IsBoolFlag() bool })
		all = append(all, description{each.Name, each.Usage, isBool})
	})
	return json.NewEncoder(w).Encode(all)
}
