package gate

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// A tree gives the declarations of each file, one on a line.
type tree map[string]string

// analyze writes files, and reports each "bug(...)" in them, with its arguments as the message.
func analyze(t *testing.T, dir string, files tree) *driver.Result {
	t.Helper()
	result := &driver.Result{Files: map[string][sha256.Size]byte{}}
	for _, base := range slices.Sorted(maps.Keys(files)) {
		name, text := filepath.Join(dir, base), "package p\n"+files[base]
		must(t, os.WriteFile(name, []byte(text), 0o666))
		result.Files[name] = sha256.Sum256([]byte(text))
		for i, line := range strings.Split(text, "\n") {
			function, _, _ := strings.Cut(strings.TrimPrefix(line, "func "), "(")
			parts := strings.Split(line, "bug(")
			column := 1 + len(parts[0])
			for _, part := range parts[1:] {
				args, _, _ := strings.Cut(part, ")")
				result.Findings = append(result.Findings, finding.Finding{
					Pass: "pass", Rule: "rule", Function: function, Message: args,
					Start: finding.Position{File: name, Line: i + 1, Column: column},
					End:   finding.Position{File: name, Line: i + 1, Column: column + len("bug()") + len(args)},
				})
				column += len("bug(") + len(part)
			}
		}
	}
	return result
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKnows(t *testing.T) {
	const old = "func f() { use(bug(x, y), 1) }"
	tests := []struct {
		name  string
		after tree
		fresh string // the functions with new findings
	}{
		{"unchanged", tree{"a.go": old}, ""},
		{"lines moved", tree{"a.go": "\n\nfunc e() {}\n" + old}, ""},
		{"reformatted", tree{"a.go": "func f() { use( bug(x,/* and */y),\r\n1,\r\n) }"}, ""},
		{"statement edited", tree{"a.go": "func f() { use(bug(x, y), 2) }"}, ""},
		{"function renamed", tree{"a.go": "func g() { use(bug(x, y), 1) }"}, ""},
		{"function moved", tree{"a.go": "", "b.go": old}, ""},
		{"copy in the function", tree{"a.go": "func f() { use(bug(x, y), 1); use(bug(x, y), 1) }"}, "f"},
		{"copy above", tree{"a.go": "func e() { use(bug(x, y), 1) }\n" + old}, "e"},
		{"copy while the original is not analysed", tree{"b.go": old}, "f"},
		{"one cured, another added", tree{"a.go": "func f() { use(bug(z), 1) }"}, "f"},
		{"one cured, a like one added elsewhere", tree{"a.go": "func g() { other(bug(x, y)) }"}, "g"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			name := filepath.Join(dir, "baseline")
			must(t, Write(name, analyze(t, dir, tree{"a.go": old}), finding.NewSources(nil)))
			baseline, err := Read(name)
			must(t, err)
			result, fresh := analyze(t, dir, test.after), ""
			for i, known := range baseline.Knows(result, finding.NewSources(nil)) {
				if !known {
					fresh += result.Findings[i].Function
				}
			}
			if fresh != test.fresh {
				t.Errorf("new findings in %q, want %q", fresh, test.fresh)
			}
		})
	}
}

func TestGrownBugIsNew(t *testing.T) {
	dir := t.TempDir()
	result := analyze(t, dir, tree{"a.go": "func f() { bug() }"})
	result.Findings[0].Message = "3 × 3 = 9 attempts"
	baseline := NewBaseline(dir, result.Findings, finding.NewSources(nil))
	for message, want := range map[string]bool{
		"3 × 3 × 3 = 27 attempts":       false,
		"2 × 4 = 8 attempts":            true,
		"reworded: sha256 runs 9 times": true,
	} {
		result.Findings[0].Message = message
		if got := baseline.Knows(result, finding.NewSources(nil))[0]; got != want {
			t.Errorf("Knows(%q) = %v", message, got)
		}
	}
}

func TestNewCauseIsNew(t *testing.T) {
	dir := t.TempDir()
	causedBy := func(helper string) *driver.Result {
		result := analyze(t, dir, tree{"a.go": "func f() { bug() }\n" + helper})
		result.Findings[0].Cause = finding.Position{File: filepath.Join(dir, "a.go"), Line: 3, Column: len("func g() { ") + 1}
		return result
	}
	baseline := NewBaseline(dir, causedBy("func g() { retry(a) }").Findings, finding.NewSources(nil))
	for helper, want := range map[string]bool{
		"func g() { retry(b) }": true,
		"func h() { retry(a) }": true,
		"func h() { retry(b) }": false,
	} {
		if got := baseline.Knows(causedBy(helper), finding.NewSources(nil))[0]; got != want {
			t.Errorf("with the cause in %q, Knows = %v", helper, got)
		}
	}
}

// version1 must be read, and mean the same, in every release.
const version1 = `{"resillint-baseline":1}
{"file":"a.go","function":"f","rule":"pass/rule","code":"bug(27)","statement":"2c058d012074","size":27}
{"file":"b.go","function":"g","rule":"pass/rule","code":"bug(<-c)","statement":"b964daf8b1dd"}
`

func TestWrite(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "baseline")
	record := func(files tree) string {
		must(t, Write(name, analyze(t, dir, files), finding.NewSources(nil)))
		data, err := os.ReadFile(name)
		must(t, err)
		return string(data)
	}
	if got := record(tree{"a.go": "func f() { _ = bug(27) }", "b.go": "func g() { bug(<-c) }"}); got != version1 {
		t.Errorf("got\n%swant\n%s", got, version1)
	}
	lines := strings.SplitAfter(version1, "\n")
	if got, want := record(tree{"a.go": ""}), lines[0]+lines[2]; got != want {
		t.Errorf("after a run on a.go alone, got\n%swant\n%s", got, want)
	}
	source := filepath.Join(dir, "b.go")
	if err := Write(source, &driver.Result{}, nil); err == nil {
		t.Error("Write replaced a file that is not a baseline")
	}
}

func TestDecode(t *testing.T) {
	want, _, err := decode([]byte(version1))
	must(t, err)
	saved := "\uFEFF\r\n" + strings.ReplaceAll(version1, "\n", " \r\n\r\n")
	if got, _, err := decode([]byte(saved)); err != nil || !slices.Equal(got, want) {
		t.Errorf("as Windows saves it: %v, %v", got, err)
	}

	for _, test := range []struct {
		text, err string
		line      int
	}{
		{"", "not a baseline", 1},
		{`{"pkg": {}}`, "not a baseline", 1},
		{`{"resillint-baseline":2,"more":1}`, "needs a newer resillint", 1},
		{version1 + "\n<<<<<<< HEAD\n", "merge conflict", 5},
		{version1 + `{"file":"a.go"}`, "an entry needs", 4},
		{version1 + `{"fil":"a.go"}`, `unknown field "fil"`, 4},
		{version1 + "{\"file\":\"\xe9.go\"}", "not UTF-8", 4},
		{version1[:len(version1)-5], "unexpected EOF", 3},
	} {
		if _, line, err := decode([]byte(test.text)); err == nil || !strings.Contains(err.Error(), test.err) || line != test.line {
			t.Errorf("decode(%q): line %d, %v; want line %d, %s", test.text, line, err, test.line, test.err)
		}
	}
}

// FuzzDecode checks that whatever is read can be written, and read back the same.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(version1))
	f.Add([]byte("\uFEFF" + version1 + "<<<<<<<"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, line, err := decode(data)
		if err != nil {
			if line < 1 || line > 1+bytes.Count(data, []byte("\n")) {
				t.Fatalf("error %q on line %d", err, line)
			}
			return
		}
		written, err := encode(entries)
		must(t, err)
		again, _, err := decode(written)
		must(t, err)
		if slices.SortFunc(entries, compare); !slices.Equal(entries, again) {
			t.Errorf("read %v, then %v", entries, again)
		}
	})
}
