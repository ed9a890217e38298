package load

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/store"
)

// content identifies the source of a package.
type content struct {
	digest store.Digest
	files  map[string]store.Digest // by absolute path; nil for files that cannot change
}

// ContentDigest stands for the source of p. It does not depend on where p is.
func (l *Loader) ContentDigest(p *golist.Package) store.Digest { return l.packages[p].content().digest }

// FileDigests returns the SHA-256 of each file of p, a first-party package, by absolute path.
func (l *Loader) FileDigests(p *golist.Package) map[string]store.Digest {
	return l.packages[p].content().files
}

func (l *Loader) hashFiles(p *golist.Package) content {
	key := new(store.Key).Add(p.ID)
	if m := p.Module; m != nil {
		key.Add(m.Path, m.Version, m.GoVersion)
	}
	if release := l.env.Release(p.Dir); release != "" && !p.FirstParty() {
		return content{digest: key.Add(release).Add(p.GoFiles...).Add(p.CgoFiles...).Sum()}
	}
	files := make(map[string]store.Digest)
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	for _, name := range p.Files() {
		// An unreadable file is reported by whatever needs its text.
		if src, err := l.read(name, buf); err == nil {
			files[name] = sha256.Sum256(src)
		}
		key.Add(filepath.Base(name)).AddDigest(files[name])
	}
	for _, name := range p.HFiles { // cgo reads them
		src, _ := l.read(filepath.Join(p.Dir, name), buf)
		key.Add(name).AddDigest(sha256.Sum256(src))
	}
	return content{key.Sum(), files}
}

// ReadFile returns the text of a file for the analysis of p. It fails if the
// text is no longer the one that p's digests stand for.
func (l *Loader) ReadFile(p *golist.Package, name string) ([]byte, error) {
	return l.readFile(p, name, new(bytes.Buffer))
}

// readFile is ReadFile with a result that lasts until buf is used again.
func (l *Loader) readFile(p *golist.Package, name string, buf *bytes.Buffer) ([]byte, error) {
	src, err := l.read(name, buf)
	if want, ok := l.FileDigests(p)[name]; ok && err == nil && sha256.Sum256(src) != want {
		return nil, fmt.Errorf("%s changed during the run", name)
	}
	return src, err
}

func (l *Loader) read(name string, buf *bytes.Buffer) ([]byte, error) {
	buf.Reset()
	if src, ok := l.query.Overlay[name]; ok {
		if src == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		buf.Write(src)
		return buf.Bytes(), nil
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if buf.Cap() == 0 {
		if info, err := f.Stat(); err == nil {
			buf.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	_, err = buf.ReadFrom(f)
	return buf.Bytes(), err
}

// runCgo returns the files that the compiler would be given for p. If cgo
// fails it returns the error along with the files as they are written.
func (l *Loader) runCgo(ctx context.Context, p *golist.Package) ([]string, error) {
	// No type in the API of the standard library comes from C.
	if len(p.CgoFiles) == 0 || p.Module == nil && !p.FirstParty() {
		return p.Files(), nil
	}
	files, err := golist.Cgo(ctx, l.query, p)
	if err != nil {
		return p.Files(), fmt.Errorf("running cgo: %w", err)
	}
	return files, nil
}

// buffers spare the collector the text of the thousands of files that are only skimmed.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
