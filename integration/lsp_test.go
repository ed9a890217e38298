package integration

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/resillint/resillint/internal/testtree"
)

// An editor is the client's end of an LSP session.
type editor struct {
	t      *testing.T
	to     io.Writer
	from   *textproto.Reader
	lastID int
}

type object = map[string]any

func startEditor(t *testing.T, server, dir string) *editor {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	cmd := exec.CommandContext(ctx, server)
	to, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	from, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it was killed
	})
	e := &editor{t: t, to: to, from: textproto.NewReader(bufio.NewReader(from))}
	e.call("initialize", object{
		"rootUri":               uri(dir),
		"initializationOptions": object{"pullDiagnostics": true},
		"capabilities":          object{"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}}},
	}, new(object))
	e.notify("initialized", object{})
	return e
}

func uri(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func (e *editor) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err == nil {
		_, err = fmt.Fprintf(e.to, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) notify(method string, params object) {
	e.send(object{"method": method, "params": params})
}

// call sends a request and waits for its result, passing over the server's notifications.
func (e *editor) call(method string, params object, result any) {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	for {
		header, err := e.from.ReadMIMEHeader()
		if err != nil {
			e.t.Fatalf("%s: %v", method, err)
		}
		size, _ := strconv.Atoi(header.Get("Content-Length")) // if not, the body fails to decode
		body := make([]byte, size)
		var reply struct {
			Method        string
			Result, Error json.RawMessage
		}
		if _, err := io.ReadFull(e.from.R, body); err != nil || json.Unmarshal(body, &reply) != nil {
			e.t.Fatalf("%s: reading %q: %v", method, body, err)
		}
		if reply.Method != "" {
			continue
		}
		if reply.Error != nil || json.Unmarshal(reply.Result, result) != nil {
			e.t.Fatalf("%s: %s", method, body)
		}
		return
	}
}

type (
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range                 span
		Source, Code, Message string
		CodeDescription       struct{ Href string }
		RelatedInformation    []struct{ Location struct{ URI string } }
	}
	textEdit struct {
		Range   span
		NewText string
	}
)

// diagnostics returns those from one analyzer, decoded and as they came.
func (e *editor) diagnostics(document object, source string) (decoded []diagnostic, raw []json.RawMessage) {
	e.t.Helper()
	var report struct{ Items []json.RawMessage }
	e.call("textDocument/diagnostic", object{"textDocument": document}, &report)
	for _, item := range report.Items {
		var d diagnostic
		if err := json.Unmarshal(item, &d); err != nil {
			e.t.Fatal(err)
		}
		if d.Source == "compiler" {
			e.t.Fatalf("the buffer does not compile: %s", d.Message)
		}
		if d.Source == source {
			decoded, raw = append(decoded, d), append(raw, item)
		}
	}
	return decoded, raw
}

// apply applies edits to ASCII text.
func apply(text string, edits []textEdit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p position) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offset(a.Range.Start) - offset(b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}

const unsaved = `package api

import (
	"context"

	"example.com/service/stock"
)

func Reserve(ctx context.Context) error {
	return stock.Fetch(context.Background())
}
`

func TestEditorSession(t *testing.T) {
	dir := testtree.New(t, `
-- go.mod --
module example.com/service

go 1.24
-- api/api.go --
package api
-- stock/stock.go --
package stock

import (
	"context"
	"net/http"
)

func Fetch(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, "GET", "http://stock.invalid", nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
`)
	e := startEditor(t, gopls(t), dir)
	name := uri(filepath.Join(dir, "api", "api.go"))
	document := object{"uri": name}
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": name, "languageId": "go", "version": 1, "text": unsaved}})

	found, raw := e.diagnostics(document, "deadlinectx")
	if len(found) != 1 {
		t.Fatalf("want one finding in the unsaved buffer, have %s", raw)
	}
	d := found[0]
	if d.Code != "background" || d.Range.Start.Line != 9 || !strings.HasSuffix(d.CodeDescription.Href, "/deadlinectx/background.md") {
		t.Errorf("have %s", raw[0])
	}
	if trace := d.RelatedInformation; len(trace) == 0 || trace[len(trace)-1].Location.URI != uri(filepath.Join(dir, "stock", "stock.go")) {
		t.Errorf("want a trace that ends in the other package, have %s", raw[0])
	}

	var actions []struct {
		Edit struct{ DocumentChanges []struct{ Edits []textEdit } }
	}
	e.call("textDocument/codeAction", object{"textDocument": document, "range": d.Range, "context": object{"diagnostics": raw, "only": []string{"quickfix"}}}, &actions)
	if len(actions) != 1 || len(actions[0].Edit.DocumentChanges) != 1 {
		t.Fatalf("want one quick fix, have %+v", actions)
	}
	fixed := apply(unsaved, actions[0].Edit.DocumentChanges[0].Edits)
	if !strings.Contains(fixed, "stock.Fetch(ctx)") {
		t.Errorf("the quick fix gives:\n%s", fixed)
	}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": name, "version": 2}, "contentChanges": []object{{"text": fixed}}})
	if _, raw := e.diagnostics(document, "deadlinectx"); len(raw) > 0 {
		t.Errorf("after the quick fix: %s", raw)
	}
}
