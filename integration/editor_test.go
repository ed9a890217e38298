package integration

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/testtree"
)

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

	raw := e.published()
	var d diagnostic
	e.decode(raw[0], &d)
	if len(raw) != 1 || d.Source != "deadlinectx" || d.Code != "background" || d.Range.Start.Line != 9 || !strings.HasSuffix(d.CodeDescription.Href, "/deadlinectx/background.md") {
		t.Fatalf("want one finding in the unsaved buffer, have %s", raw)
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
	var report struct{ Items []diagnostic }
	if e.call("textDocument/diagnostic", object{"textDocument": document}, &report); len(report.Items) > 0 {
		t.Errorf("after the quick fix: %+v", report.Items)
	}
}
