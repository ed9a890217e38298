package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"go/types"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/resillint/resillint/internal/model"
)

// A Description is the contents of one package's file.
type Description struct {
	Include   string                     `yaml:"include"`
	Types     map[string]TypeDescription `yaml:"types"`
	Variables map[string]string          `yaml:"variables"`
	Functions map[string]FuncDescription `yaml:"functions"`
}

// A TypeDescription is an entry under "types".
type TypeDescription struct {
	Zero    string `yaml:"zero"`
	Given   string `yaml:"given"`
	Request bool   `yaml:"request"`
	Context string `yaml:"context"`
	Spelled string `yaml:"spelled"`
	Role    Role   `yaml:"role"`
}

// A FuncDescription is an entry under "functions".
type FuncDescription struct {
	Returns []string          `yaml:"returns"`
	Updates map[string]string `yaml:"updates"`
	Does    []string          `yaml:"does"`
	Under   []string          `yaml:"under"`
	Same    string            `yaml:"same"`
	Serves  bool              `yaml:"serves"`
	Errors  string            `yaml:"errors"`
	Exits   bool              `yaml:"exits"`
	Only    string            `yaml:"only"`
}

// A Library is a compiled Description.
type Library struct {
	Path      string
	Types     map[string]*Type
	Variables map[string]*model.Term
	Functions map[string][]*Entry // by "Name" or "Type.Name"; several if versions differ

	described Description // with what it includes
	own       Description
}

// A Type is what the catalog knows of a named type.
type Type struct {
	Zero    *model.Term // nil if a new value has no properties
	Request bool
	// Spelled is the Go expression for the context that a value x carries, or "".
	Spelled string
	Role    Role

	context, given *model.Func
}

// A Role is what a parameter or result of some type says of its function.
// Generated code is known only by that. The class of a remote operation is a
// role too: the function performs that operation.
type Role string

const (
	Served     Role = "served"     // its context parameter ends with the reply
	Unending   Role = "unending"   // the context of its request does not end when the client leaves
	Registrar  Role = "registrar"  // its other parameter is the interface of a service
	Client     Role = "client"     // it decides how long requests may take
	Connection Role = "connection" // what it reads from that parameter comes from the network
)

// Role returns the role of a named type or a pointer to one, or "".
func (c Catalog) Role(t types.Type) Role {
	if entry := c.Type(t); entry != nil {
		return entry.Role
	}
	return ""
}

// Context returns the context that value carries, or nil if the type carries none.
func (t *Type) Context(value *model.Term) *model.Term {
	if t == nil || t.context == nil {
		return nil
	}
	return (&model.Call{Func: t.context, Args: []*model.Term{value}}).Result(0)
}

// Given returns what is known of a value, of which only the type is.
func (t *Type) Given(value *model.Term) *model.Term {
	if t == nil || t.given == nil {
		return value
	}
	return (&model.Call{Func: t.given, Args: []*model.Term{value}}).Result(0).FoundIn(value, nil)
}

// An Entry is what the catalog knows of a function.
type Entry struct {
	FuncDescription
	Name    string
	Params  []string // the receiver first
	Partial bool     // the function may have more parameters

	key     string
	summary *model.Func
}

// Parse compiles the YAML description of the package at path.
func Parse(path string, data []byte) (*Library, error) {
	d, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Compile(path, d)
}

func decode(data []byte) (Description, error) {
	var d Description
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&d); err != nil && !errors.Is(err, io.EOF) {
		return d, err
	}
	return d, nil
}

// Compile compiles the description of the package at path.
func Compile(path string, d Description) (*Library, error) {
	l := &Library{Path: path, Types: map[string]*Type{}, Variables: map[string]*model.Term{}, Functions: map[string][]*Entry{}, own: d}
	if err := l.declare(d); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := l.compile(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// declare enters the names of d, and then those of an included file that d lacks.
func (l *Library) declare(d Description) error {
	l.described.Types = withDefaults(l.described.Types, d.Types)
	l.described.Variables = withDefaults(l.described.Variables, d.Variables)
	functions := make(map[string][]*Entry)
	for _, key := range slices.Sorted(maps.Keys(d.Functions)) {
		entries, err := parseKey(key, d.Functions[key])
		if err != nil {
			return err
		}
		for _, e := range entries {
			functions[e.Name] = append(functions[e.Name], e)
		}
	}
	l.Functions = withDefaults(l.Functions, functions)
	if d.Include == "" {
		return nil
	}
	data, err := files.ReadFile(fileOf(d.Include))
	if err != nil {
		return fmt.Errorf("include: the catalog has no package %q", d.Include)
	}
	included, err := decode(data)
	if err != nil {
		return err
	}
	return l.declare(included)
}

func withDefaults[V any](own, defaults map[string]V) map[string]V {
	all := make(map[string]V)
	maps.Copy(all, defaults)
	maps.Copy(all, own)
	return all
}

var (
	keyPattern   = regexp.MustCompile(`^([^()]+)\(([^()]*)\)$`)
	namePattern  = regexp.MustCompile(`^([\pL_][\pL\pN_]*\.)?([\pL_][\pL\pN_]*|\*)$`)
	paramPattern = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
)

// parseKey reads a key such as "Client.Get, Client.Head(c, url)".
func parseKey(key string, d FuncDescription) ([]*Entry, error) {
	parts := keyPattern.FindStringSubmatch(strings.TrimSpace(key))
	if parts == nil {
		return nil, fmt.Errorf("%q is not of the form Name(parameters) or Type.Name(receiver, parameters)", key)
	}
	words := func(s string) []string { return strings.Fields(strings.ReplaceAll(s, ",", " ")) }
	params, partial := words(parts[2]), false
	if n := len(params); n > 0 && params[n-1] == "..." {
		params, partial = params[:n-1], true
	}
	for _, p := range params {
		if !paramPattern.MatchString(p) {
			return nil, fmt.Errorf("%q: %q is not a parameter name", key, p)
		}
	}
	var entries []*Entry
	for _, name := range words(parts[1]) {
		if !namePattern.MatchString(name) {
			return nil, fmt.Errorf("%q: %q is not a function name", key, name)
		}
		entries = append(entries, &Entry{FuncDescription: d, Name: name, Params: params, Partial: partial, key: key})
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%q names no function", key)
	}
	return entries, nil
}
