package cli

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
)

const usage = `Resillint finds the bugs that turn one slow dependency into an outage.

  resillint [flags] [packages]    check packages, by default ./...
  resillint explain [RULE]        list the rules, or describe one
  resillint map [packages]        show each endpoint's calls, guards and worst
                                  case; takes -C, -tags, -format text|json|html
  resillint gopls [-o file]       build a gopls with the passes in it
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
  -v                     print long lists of places and functions in full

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
