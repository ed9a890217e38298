package explain

import (
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/suite"
)

func explain(t *testing.T, names ...string) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, output.Screen{Width: 80}, names); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryRuleIsListedAndDescribed(t *testing.T) {
	all := explain(t)
	for f, r := range suite.Families.All() {
		id := f.ID(r)
		if !strings.Contains(all, id) || !strings.Contains(explain(t, f.Name), id) {
			t.Errorf("%s is not listed", id)
		}
		text := explain(t, id)
		if !strings.HasPrefix(text, id) || !strings.Contains(text, "\nHARM\n") || !strings.Contains(text, "\n    package example\n") {
			t.Errorf("%s is described as:\n%s", id, text)
		}
		// This also holds the rules' names to be unique across passes.
		if explain(t, strings.ToUpper(r.Name)) != text {
			t.Errorf("%s does not name %s", r.Name, id)
		}
	}
}

func TestUnknownName(t *testing.T) {
	var out strings.Builder
	err := Write(&out, output.Screen{}, []string{"retrybuget"})
	if err == nil || !strings.Contains(err.Error(), `did you mean "retrybudget"`) || out.Len() > 0 {
		t.Errorf("have %q and error %v", &out, err)
	}
}
