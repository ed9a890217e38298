package edit

import (
	"fmt"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"time"
)

// qualified matches a name in a type that was printed with its package in backquotes.
var qualified = regexp.MustCompile("`([^` ]+) ([^` ]+)`\\.([\\pL\\pN_]+)")

// Type returns how to write t at pos, and abandons the fix if it cannot be
// named there.
func (e *Editor) Type(pos token.Pos, t types.Type) string {
	text := types.TypeString(types.Default(t), func(pkg *types.Package) string {
		return "`" + pkg.Path() + " " + pkg.Name() + "`"
	})
	return qualified.ReplaceAllStringFunc(text, func(match string) string {
		parts := qualified.FindStringSubmatch(match)
		importPath, name, member := parts[1], parts[2], parts[3]
		if importPath == e.pass.Pkg.Path() {
			if _, ok := e.lookup(pos, member).(*types.TypeName); !ok {
				e.Abandon()
			}
			return member
		}
		if !token.IsExported(member) || !mayImport(e.pass.Pkg.Path(), importPath) {
			e.Abandon()
		}
		return strings.TrimPrefix(e.qualifier(pos, importPath, name, member)+"."+member, ".")
	})
}

// mayImport applies the go command's rule for internal packages.
func mayImport(from, to string) bool {
	i := strings.LastIndex("/"+to+"/", "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix(from+"/", to[:i])
}

// Zero returns the zero value of t.
func (e *Editor) Zero(pos token.Pos, t types.Type) string {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*" + e.Builtin(pos, "new") + "(" + e.Type(pos, t) + ")"
	}
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return e.Type(pos, t) + "{}"
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return e.Builtin(pos, "false")
		case u.Info()&types.IsNumeric != 0:
			return "0"
		case u.Info()&types.IsString != 0:
			return `""`
		}
	}
	return e.Builtin(pos, "nil")
}

var units = []struct {
	size time.Duration
	name string
}{
	{time.Hour, "Hour"},
	{time.Minute, "Minute"},
	{time.Second, "Second"},
	{time.Millisecond, "Millisecond"},
	{time.Microsecond, "Microsecond"},
	{time.Nanosecond, "Nanosecond"},
}

// Duration returns d in the largest unit that divides it: "30 * time.Second".
func (e *Editor) Duration(pos token.Pos, d time.Duration) string {
	for _, unit := range units {
		switch {
		case d == unit.size:
			return e.Qualify(pos, "time", unit.name)
		case d != 0 && d%unit.size == 0:
			return fmt.Sprintf("%d * %s", int64(d/unit.size), e.Qualify(pos, "time", unit.name))
		}
	}
	return "0"
}
