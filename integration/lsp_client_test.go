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

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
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

// A message comes from the server.
type message struct {
	Method                string
	Params, Result, Error json.RawMessage
}

func (e *editor) receive() message {
	e.t.Helper()
	header, err := e.from.ReadMIMEHeader()
	if err != nil {
		e.t.Fatal(err)
	}
	size, _ := strconv.Atoi(header.Get("Content-Length")) // if not, the body fails to decode
	body := make([]byte, size)
	if _, err := io.ReadFull(e.from.R, body); err != nil {
		e.t.Fatal(err)
	}
	var m message
	e.decode(body, &m)
	return m
}

func (e *editor) decode(data []byte, to any) {
	e.t.Helper()
	if err := json.Unmarshal(data, to); err != nil {
		e.t.Fatalf("%v in %s", err, data)
	}
}

// call sends a request and waits for its result, passing over the server's notifications.
func (e *editor) call(method string, params object, result any) {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	reply := e.receive()
	for reply.Method != "" {
		reply = e.receive()
	}
	if reply.Error != nil {
		e.t.Fatalf("%s: %s", method, reply.Error)
	}
	e.decode(reply.Result, result)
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

// published waits until the server publishes some diagnostics, and returns them as they came.
func (e *editor) published() []json.RawMessage {
	e.t.Helper()
	var params struct{ Diagnostics []json.RawMessage }
	for len(params.Diagnostics) == 0 {
		if m := e.receive(); m.Method == "textDocument/publishDiagnostics" {
			e.decode(m.Params, &params)
		}
	}
	return params.Diagnostics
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
