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
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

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
	command, rest := cutCommand(args)
	switch command {
	case "explain":
		return c.explain(rest)
	case "map":
		return c.drawMap(ctx, rest)
	case "gopls":
		return c.installGopls(ctx, rest)
	case "help":
		return c.help()
	case "version":
		return c.printVersion()
	}
	return c.lint(ctx, args)
}

// cutCommand cuts out the argument that may name a command: the first or, as
// for the go command, the first after -C.
func cutCommand(args []string) (command string, rest []string) {
	i := 0
	if len(args) > 0 && args[0] == "-C" {
		i = 2
	} else if len(args) > 0 && strings.HasPrefix(args[0], "-C=") {
		i = 1
	}
	if i >= len(args) {
		return "", args
	}
	return args[i], slices.Concat(args[:i], args[i+1:])
}

func (c *console) explain(args []string) error {
	flags := flag.NewFlagSet("explain", flag.ContinueOnError)
	flags.String("C", "", "") // the rules are the same everywhere
	names, err := c.parse(flags, args)
	if err != nil {
		return err
	}
	screen, _ := screenOf(c.stdout)
	return explain.Write(c.stdout, screen, names)
}

func (c *console) installGopls(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("gopls", flag.ContinueOnError)
	file := flags.String("o", "", "")
	operands, err := c.parse(flags, args)
	if err != nil {
		return err
	}
	if len(operands) > 0 {
		return fmt.Errorf("unexpected argument %q; usage: resillint gopls [-o file]", operands[0])
	}
	return gopls.Install(ctx, *file, c.stdout, c.stderr)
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

// screenOf describes w, and reports whether it is a terminal.
func screenOf(w io.Writer) (screen output.Screen, terminal bool) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return screen, false
	}
	screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if width, _, err := term.GetSize(int(file.Fd())); err == nil {
		screen.Width = width
	}
	return screen, true
}
