package vet

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/resillint/resillint/internal/suite"
)

// printIdentity prints the line under which the go command caches our results.
func printIdentity(w io.Writer) error {
	ctx := context.Background()
	settings, err := suite.SettingsDigest(ctx)
	if err != nil {
		return err
	}
	hash := sha256.New()
	if err := hashExecutable(hash); err != nil {
		return err
	}
	fmt.Fprintf(hash, "%s %q", settings, invocation(ctx))
	_, err = fmt.Fprintf(w, "resillint version devel buildID=%x\n", hash.Sum(nil))
	return err
}

func hashExecutable(hash io.Writer) error {
	name, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(hash, file)
	return err
}

// invocation stands for the set of packages that the user named.
//
// The go command's cache does not tell a package that was checked from one
// that only gave facts, so "go vet ./app" would hide the findings in app's
// imports from a later "go vet ./...". It does not tell the tool what was
// named either, but its folder and command line do. Where those cannot be
// read, no two runs share results.
func invocation(ctx context.Context) []string {
	dir, err := os.Getwd()
	args := parentArgs(ctx)
	// Under -toolexec, the parent is not the go command.
	if err != nil || !slices.Contains(args, "vet") && !slices.Contains(args, "fix") {
		return []string{rand.Text()}
	}
	return append(args, dir)
}

// parentArgs returns the command line of the process that started this one, or nothing.
func parentArgs(ctx context.Context) []string {
	pid := strconv.Itoa(os.Getppid())
	switch runtime.GOOS {
	case "linux":
		line, _ := os.ReadFile("/proc/" + pid + "/cmdline")
		return strings.Split(string(line), "\x00")
	case "windows":
		return nil
	}
	line, _ := exec.CommandContext(ctx, "ps", "-ww", "-o", "args=", "-p", pid).Output()
	return strings.Fields(string(line))
}
