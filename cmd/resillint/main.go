// Resillint finds the bugs that turn one slow dependency into an outage.
// Run "resillint -h" for its flags and subcommands.
package main

import (
	"os"

	"github.com/resillint/resillint/internal/cli"
)

func main() { os.Exit(cli.Main()) }
