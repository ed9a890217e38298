//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"
)

// A shape is a family of programs that grow in one direction.
type shape struct {
	name, title string
	usual       int
	// write returns the code of each package, by name. Each has a function
	// F0, which the prelude's handler calls.
	write func(n int) map[string]string
}

var shapes = []shape{
	{"packages", "Packages, each calling two others", 100, packages},
	{"depth", "Depth of a chain of calls", 200, depth},
	{"functions", "Functions in a package", 1000, functions},
	{"branches", "Branches in a function", 200, branches},
	{"cycle", "Functions in a recursive cycle", 200, cycle},
}

// prelude gives every package something for each pass to follow.
const prelude = `
var slots = make(chan struct{}, 8)

func fetch(ctx context.Context, url string) error {
	slots <- struct{}{}
	defer func() { <-slots }()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func retry(op func() error) (err error) {
	for range 3 {
		if err = op(); err == nil {
			break
		}
	}
	return err
}

func Handle(w http.ResponseWriter, r *http.Request) {
	if err := retry(func() error { return F0(r.Context(), len(r.URL.Path)) }); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}
`

func (s shape) program(n int) fs.FS {
	files := fstest.MapFS{"go.mod": {Data: []byte("module generated\n\ngo 1.24\n")}}
	for name, code := range s.write(n) {
		src := fmt.Sprintf("package %s\n\nimport (\n\t\"context\"\n\t\"net/http\"\n)\n%s%s", name, code, prelude)
		files[name+"/"+name+".go"] = &fstest.MapFile{Data: []byte(src)}
	}
	return files
}

// function returns the function Fi, which makes a request and then calls others.
func function(i int, callees ...string) string {
	var code strings.Builder
	fmt.Fprintf(&code, "\nfunc F%d(ctx context.Context, n int) error {\n", i)
	code.WriteString(branch(i))
	for _, callee := range callees {
		fmt.Fprintf(&code, "\tif err := %s(ctx, n-1); err != nil {\n\t\treturn err\n\t}\n", callee)
	}
	return code.String() + "\treturn nil\n}\n"
}

func branch(i int) string {
	return fmt.Sprintf("\tif n%%%d == 0 {\n\t\tif err := fetch(ctx, \"/%[1]d\"); err != nil {\n\t\t\treturn err\n\t\t}\n\t}\n", i+2)
}

func each(n int, code func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(code(i))
	}
	return all.String()
}

// named returns the names of those of the numbers that are below n.
func named(format string, n int, numbers ...int) (names []string) {
	for _, i := range numbers {
		if i < n {
			names = append(names, fmt.Sprintf(format, i))
		}
	}
	return names
}

func packages(n int) map[string]string {
	code := make(map[string]string)
	for i := range n {
		// The paths through the graph grow in number exponentially.
		imported := named("p%d", n, i+1, i+2)
		var imports strings.Builder
		for j, name := range imported {
			fmt.Fprintf(&imports, "import %q\n", "generated/"+name)
			imported[j] += ".F0"
		}
		code[fmt.Sprint("p", i)] = imports.String() + function(0, imported...) + each(9, func(j int) string { return function(j+1, "F0") })
	}
	return code
}

func depth(n int) map[string]string {
	return map[string]string{"p": each(n, func(i int) string { return function(i, named("F%d", n, i+1)...) })}
}

func functions(n int) map[string]string {
	return map[string]string{"p": each(n, func(i int) string { return function(i, named("F%d", n, 2*i+1, 2*i+2)...) })}
}

func branches(n int) map[string]string {
	return map[string]string{"p": "\nfunc F0(ctx context.Context, n int) error {\n" + each(n, branch) + "\treturn nil\n}\n"}
}

func cycle(n int) map[string]string {
	return map[string]string{"p": each(n, func(i int) string { return function(i, named("F%d", n, (i+1)%n, (i+n-1)%n)...) })}
}
