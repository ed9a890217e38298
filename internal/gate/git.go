package gate

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

func git(ctx context.Context, dir, input string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = errors.New(strings.TrimSpace(stderr.String()))
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return string(out), nil
}

// gitList runs a command that ends each item of its output with a NUL.
func gitList(ctx context.Context, dir string, args ...string) ([]string, error) {
	out, err := git(ctx, dir, "", args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// gitBlobs returns the contents of objects. None is nil.
func gitBlobs(ctx context.Context, dir string, objects []string) ([][]byte, error) {
	out, err := git(ctx, dir, strings.Join(objects, "\n"), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	var blobs [][]byte
	for range objects {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cat-file: %s", header)
		}
		blobs, out = append(blobs, []byte(rest[:size])), rest[size+1:]
	}
	return blobs, nil
}
