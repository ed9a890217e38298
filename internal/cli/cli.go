// Package cli is the resillint command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/resillint/resillint/internal/explain"
	"github.com/resillint/resillint/internal/gopls"
	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/vet"
)

// Exit codes.
const (
	exitClean       = 0
	exitFindings    = 1
	exitTrouble     = 2   // bad usage, or something could not be analysed
	exitInterrupted = 130 // as shells report Ctrl-C
)

// These errors set the exit code. What they stand for is already printed.
var (
	errFindings   = errors.New("there are findings")
	errIncomplete = errors.New("the run is incomplete")
)

// Main runs the command that the process was started with, and returns its exit code.
func Main() int {
	if vet.Invoked(os.Args[1:]) {
		vet.Main()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills the process
	return Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
}

// Run runs the command with the given arguments, and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := &console{stdout, stderr}
	switch err := c.dispatch(ctx, args); {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errIncomplete):
		return exitTrouble
	case ctx.Err() != nil:
		c.notef("interrupted")
		return exitInterrupted
	default:
		c.notef("%v", err)
		return exitTrouble
	}
}

// A console is where a command writes: results to stdout, all else to stderr.
type console struct{ stdout, stderr io.Writer }

func (c *console) dispatch(ctx context.Context, args []string) error {
	if len(args) > 0 {
		switch args[0] {
		case "explain":
			return c.explain(args[1:])
		case "map":
			return c.drawMap(ctx, args[1:])
		case "gopls":
			return gopls.Main(ctx, args[1:], c.stdout, c.stderr)
		case "help":
			return c.help()
		case "version":
			return c.printVersion()
		}
	}
	return c.lint(ctx, args)
}

func (c *console) explain(args []string) error {
	names, err := c.parse(flag.NewFlagSet("explain", flag.ContinueOnError), args)
	if err != nil {
		return err
	}
	return explain.Write(c.stdout, names)
}

// notef tells the user something that is not a result. Lines after the first
// are indented, so that none can pass for a line of our own.
func (c *console) notef(format string, args ...any) {
	lines := strings.Split(strings.TrimSpace(fmt.Sprintf(format, args...)), "\n")
	for i, line := range lines {
		lines[i] = output.Plain(line)
	}
	fmt.Fprintln(c.stderr, "resillint:", strings.Join(lines, "\n\t| "))
}
