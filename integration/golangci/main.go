// Golangci is golangci-lint with the resillint plugin, as "golangci-lint custom" would build it.
// It is a module of its own because golangci-lint is under the GPL and has hundreds of dependencies.
package main

import (
	"fmt"
	"os"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/resillint/resillint/plugin"
)

func main() {
	// With no version, golangci-lint keys its cache on the binary.
	if err := commands.Execute(commands.BuildInfo{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
