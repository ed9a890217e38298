package body

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// stores indexes, for a package that is analysed whole, who writes to each
// field and package variable. An unexported field with one writer holds what
// that writer put there, so methods know their receiver without being wired up.
type stores struct {
	indexed   bool
	fields    map[*types.Var][]fieldWriter
	variables map[*ssa.Global][]*Function
	changing  map[classField]bool
	made      map[model.Class]int
	values    map[types.Object]*model.Term
	found     map[foundKey]*model.Term
}

type fieldWriter struct {
	function *Function
	field    place
}

type classField struct {
	class model.Class
	key   model.Key
}

type foundKey struct {
	field  *types.Var
	origin uint64
}

func (p *Package) index() *stores {
	s := &p.stores
	if s.indexed {
		return s
	}
	s.indexed = true
	for _, f := range p.Functions {
		if f.Summary.Site.InTest() {
			continue
		}
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				p.indexInstruction(f, instr)
			}
		}
	}
	return s
}

func (p *Package) indexInstruction(f *Function, instr ssa.Instruction) {
	s := &p.stores
	switch instr := instr.(type) {
	case *ssa.Alloc:
		if instr.Comment == "complit" || instr.Comment == "new" {
			class := ClassOf(instr.Type())
			remember(&s.made, class, s.made[class]+1)
		}
	case *ssa.Store:
		target := placeOf(instr.Addr)
		s.add(f, target)
		if addr, ok := instr.Addr.(*ssa.FieldAddr); ok && f.SSA.Signature.Recv() != nil && !isLocal(target.root) {
			remember(&s.changing, classField{ClassOf(addr.X.Type()), target.path[len(target.path)-1].key}, true)
		}
	case *ssa.MapUpdate:
		s.add(f, placeOf(instr.Map))
	case *ssa.Call:
		for i, arg := range Operands(&instr.Call) {
			if target, ok := handleOf(arg); ok && (f.overwrites(instr, i) || p.libraryUpdates(&instr.Call, i)) {
				s.add(f, target)
			}
		}
	}
}

func isLocal(root ssa.Value) bool {
	_, ok := root.(*ssa.Alloc)
	return ok
}

func (p *Package) libraryUpdates(call *ssa.CallCommon, i int) bool {
	if callee := Callee(call); callee != nil {
		if fn := p.Catalog.Entry(callee).Summary(); fn != nil {
			return slices.ContainsFunc(fn.Updates, func(u model.Update) bool { return u.Param == i })
		}
	}
	return false
}

// add records that f writes to target. It thereby writes to the field or
// variable that holds the target, unless that belongs to a type of this
// package, whose own fields are accounted for apart.
func (s *stores) add(f *Function, target place) {
	for i, h := range slices.Backward(target.path) {
		if h.field == nil || h.field.Pkg() != f.Package.Types {
			continue
		}
		writer := fieldWriter{f, place{target.root, target.path[:i+1]}}
		if writers := s.fields[h.field]; len(writers) < 2 && !slices.ContainsFunc(writers, writer.equal) {
			remember(&s.fields, h.field, append(writers, writer))
		}
		if !h.field.Exported() && !isLocal(target.root) && !f.isInitializer() {
			return
		}
	}
	if g, ok := target.root.(*ssa.Global); ok && !slices.Contains(s.variables[g], f) {
		remember(&s.variables, g, append(s.variables[g], f))
	}
}

func (w fieldWriter) equal(other fieldWriter) bool {
	return w.function == other.function && w.field.equal(other.field)
}

// Changing reports whether a method of this package assigns a field after construction.
func (p *Package) Changing(class model.Class, key model.Key) bool {
	return p.index().changing[classField{class, key}]
}

// selected returns a field or element of t, with what the package knows of that field.
func (p *Package) selected(t *model.Term, h hop) *model.Term {
	part := t.Get(h.key)
	if h.field == nil || h.field.Exported() || part.Kind != model.Selection && part.Kind != model.Unknown || t.Has(h.key) && part.Kind == model.Unknown {
		return part
	}
	value := p.fieldValue(h.field)
	if value.Kind == model.Unknown {
		return part
	}
	key := foundKey{h.field, part.Identity()}
	found := p.stores.found[key]
	if found == nil {
		found = value.FoundIn(part, p.Changing)
		remember(&p.stores.found, key, found)
	}
	return found
}

func (p *Package) fieldValue(field *types.Var) *model.Term {
	writers := p.index().fields[field]
	if len(writers) == 0 && p.Functions != nil && field.Pkg() == p.Types {
		return cmp.Or(p.libraryZero(field.Type()), model.Anything)
	}
	if len(writers) != 1 {
		return model.Anything
	}
	return p.once(field, model.Anything, func() *model.Term {
		w := writers[0]
		if is[*types.Basic](field.Type()) {
			// A number is zero wherever it was not set, so it must be set in the only literal.
			owner := ClassOf(w.field.root.Type())
			if !isLocal(w.field.root) || len(w.field.path) != 1 || p.stores.made[owner] != 1 {
				return model.Anything
			}
		}
		value := within(w.function.state(w.field.root, nil), w.field.path)
		if value.Kind == model.Choice && !is[*types.Basic](field.Type()) {
			value = model.Either(slices.DeleteFunc(slices.Clone(value.Args), func(t *model.Term) bool {
				return t.IsZero() || t.Kind == model.Selection && t.Name == field.Name()
			})...)
		}
		if value.IsZero() || value.Kind == model.Choice && !value.Fresh {
			return model.Anything
		}
		return value
	})
}

// once computes the value of obj one time. Meanwhile it is interim.
func (p *Package) once(obj types.Object, interim *model.Term, compute func() *model.Term) *model.Term {
	if p.stores.values[obj] == nil {
		remember(&p.stores.values, obj, interim)
		p.stores.values[obj] = compute()
	}
	return p.stores.values[obj]
}

// libraryZero returns the zero value of a library's struct type, or nil if the catalog gives none.
func (p *Package) libraryZero(t types.Type) *model.Term {
	if entry := p.Catalog.Type(t); entry != nil && is[*types.Struct](t) {
		return entry.Zero
	}
	return nil
}
