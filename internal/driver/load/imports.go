package load

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"sync"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/outline"
	"github.com/resillint/resillint/internal/driver/store"
)

// imported is a package as its importers see it.
type imported struct {
	types  *types.Package // nil if it did not load
	flawed bool           // some declaration that it leads to may have an invalid type
}

// Origin returns the package of which pkg is the API, or nil.
func (l *Loader) Origin(pkg *types.Package) *golist.Package {
	origin, _ := l.origins.Load(pkg)
	p, _ := origin.(*golist.Package)
	return p
}

// TypesDigest stands for all the types that an importer of p can see.
func (l *Loader) TypesDigest(p *golist.Package) store.Digest { return l.packages[p].typesDigest() }

func (l *Loader) hashTypes(p *golist.Package) store.Digest {
	key := new(store.Key).Add(p.ID, p.Name)
	if !p.FirstParty() {
		// It seldom changes, so the cheap digest is better than the exact one.
		key.AddDigest(l.ContentDigest(p))
		for _, q := range p.Imports {
			key.AddDigest(l.TypesDigest(q))
		}
		return key.Sum()
	}
	api := l.packages[p].api()
	for _, file := range api.Files {
		key.AddDigest(sha256.Sum256(file))
	}
	for _, path := range api.Imports {
		if q := p.Import(path); q != nil {
			key.AddDigest(l.TypesDigest(q))
		}
	}
	return key.Sum()
}

func (l *Loader) extractAPI(p *golist.Package) *outline.API {
	key := new(store.Key).Add("api").AddDigest(l.ContentDigest(p))
	for _, q := range p.Imports {
		key.Add(q.Name)
	}
	if api := store.Get[outline.API](l.store, key.Sum()); api != nil {
		return api
	}
	files, failure := l.packages[p].goFiles()

	l.cpus <- struct{}{}
	defer func() { <-l.cpus }()
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	b := outline.Builder{PackageName: p.ImportName}
	for _, name := range files {
		src, err := l.readFile(p, name, buf)
		failure = errors.Join(failure, err)
		b.Add(src)
	}
	// What is missing from an API is reported where it is used.
	api := b.API()
	if failure == nil {
		store.Put(l.store, key.Sum(), &api)
	}
	return &api
}

func (l *Loader) checkAPI(p *golist.Package) imported {
	if p.ID == "unsafe" {
		return imported{types: types.Unsafe}
	}
	if p.Name == "" {
		return imported{flawed: true}
	}
	api := l.packages[p].api()
	result := imported{types: types.NewPackage(p.Path(), p.Name), flawed: l.preload(p, api.Imports)}

	l.cpus <- struct{}{}
	defer func() { <-l.cpus }()
	files := make([]*ast.File, len(api.Files))
	for i, src := range api.Files {
		var err error
		files[i], err = parser.ParseFile(l.Fset, "", src, parser.SkipObjectResolution)
		result.flawed = result.flawed || err != nil
	}
	conf := l.config(p, func(types.Error) { result.flawed = true })
	conf.IgnoreFuncBodies = true
	conf.GoVersion = "" // a build constraint may have raised it for some file
	_ = types.NewChecker(conf, l.Fset, result.types, nil).Files(files)
	releaseSignatures(result.types)
	l.origins.Store(result.types, p)
	return result
}

// preload loads imports of p in parallel, and reports whether any is flawed.
func (l *Loader) preload(p *golist.Package, paths []string) (flawed bool) {
	var wg sync.WaitGroup
	for _, path := range paths {
		wg.Go(func() { l.importOf(p, path) })
	}
	wg.Wait()
	for _, path := range paths {
		flawed = flawed || l.importOf(p, path).flawed
	}
	return flawed
}

func (l *Loader) importOf(p *golist.Package, path string) imported {
	if q := p.Import(path); q != nil {
		return l.packages[q].types()
	}
	return imported{flawed: true}
}

// config returns the type checker's settings for p.
func (l *Loader) config(p *golist.Package, report func(types.Error)) *types.Config {
	conf := &types.Config{
		Importer: importer{l, p},
		Sizes:    l.Sizes,
		Error: func(err error) {
			e, _ := errors.AsType[types.Error](err) // as it always is
			report(e)
		},
	}
	if p.Module != nil {
		conf.GoVersion = p.Module.Language()
	}
	return conf
}

type importer struct {
	*Loader
	from *golist.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.importOf(i.from, path).types; pkg != nil {
		return pkg, nil
	}
	return nil, errNotLoaded
}

var errNotLoaded = errors.New("it did not load")
