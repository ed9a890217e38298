package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/natefinch/atomic"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// A baseline file is in JSON Lines: a header, then an entry on each line, in
// order. Adding or removing a finding thus changes one line.
type header struct {
	Version int `json:"resillint-baseline"`
}

const (
	version     = 1
	largestFile = 64 << 20
)

// Read reads a baseline file. Its paths are relative to its own folder.
func Read(name string) (*Baseline, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > largestFile {
		return nil, fmt.Errorf("%s: a baseline has at most %d MiB", name, largestFile>>20)
	}
	entries, line, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	return &Baseline{filepath.Dir(name), entries}, nil
}

// decode returns the entries in data, or an error and its line.
func decode(data []byte) (entries []entry, line int, err error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	dec := json.NewDecoder(bytes.NewReader(data))
	var h header
	if err := dec.Decode(&h); err != nil || h.Version < 1 {
		return nil, 1, fmt.Errorf(`not a baseline, which is UTF-8 text that begins {"resillint-baseline":%d}`, version)
	}
	if h.Version > version {
		return nil, 1, fmt.Errorf("baseline version %d needs a newer resillint", h.Version)
	}
	dec.DisallowUnknownFields()
	for {
		rest := bytes.TrimLeft(data[dec.InputOffset():], " \t\r\n")
		if len(rest) == 0 {
			return entries, 0, nil
		}
		var e entry
		err := dec.Decode(&e)
		switch {
		case !utf8.Valid(data[len(data)-len(rest) : max(int(dec.InputOffset()), len(data)-len(rest))]):
			err = errors.New("not UTF-8 text")
		case bytes.HasPrefix(rest, []byte("<<<<<<<")):
			err = errors.New("unresolved merge conflict")
		case err == nil && (e.File == "" || e.Rule == "" || e.Statement == ""):
			err = errors.New(`an entry needs "file", "rule" and "statement"`)
		}
		if err != nil {
			return nil, 1 + bytes.Count(data[:len(data)-len(rest)], []byte("\n")), err
		}
		entries = append(entries, e)
	}
}

func encode(entries []entry) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	err := enc.Encode(header{version})
	for _, e := range slices.SortedFunc(slices.Values(entries), compare) {
		err = errors.Join(err, enc.Encode(e))
	}
	return out.Bytes(), err
}

func compare(a, b entry) int {
	return cmp.Or(
		strings.Compare(a.File, b.File),
		strings.Compare(a.Function, b.Function),
		strings.Compare(a.Rule, b.Rule),
		strings.Compare(a.Code, b.Code),
		strings.Compare(a.Statement, b.Statement),
		cmp.Compare(a.Size, b.Size),
	)
}

// Write records the findings of a run in a baseline file. If the file exists
// it must be a baseline, and what it says of files outside the run stays.
func Write(name string, result *driver.Result, sources *finding.Sources) error {
	b := NewBaseline(filepath.Dir(name), result.Findings, sources)
	info, err := os.Stat(name)
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		old, err := Read(name)
		if err != nil {
			return fmt.Errorf("%w; delete the file to start afresh", err)
		}
		rewritten := map[string]bool{} // includes files that only a //line directive names
		for _, e := range b.entries {
			rewritten[e.File] = true
		}
		for _, e := range old.entries {
			if !rewritten[e.File] && !old.vacated(e, result.Files) {
				b.entries = append(b.entries, e)
			}
		}
	}
	data, encodeErr := encode(b.entries)
	switch {
	case encodeErr != nil:
		return encodeErr
	case errors.Is(err, fs.ErrNotExist), err == nil && !info.Mode().IsRegular():
		return os.WriteFile(name, data, 0o666) // there is nothing to lose
	}
	if name, err = filepath.EvalSymlinks(name); err != nil {
		return err
	}
	return atomic.WriteFile(name, bytes.NewReader(data))
}
